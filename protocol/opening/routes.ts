import * as z from 'zod/mini';
import { identity } from '../account/user.ts';
import { REQUIRED_LEGAL } from '../pages/articles.ts';
import { route } from '../route.ts';
import { ok } from '../schemas.ts';

/** What a site needs before it opens, in the order in which the guide shows it. */
export const OPENING_STEPS = ['mail', 'biller', 'ageRules', 'legal', 'custodian', 'packs'] as const;
export type OpeningStep = (typeof OPENING_STEPS)[number];

/** These come with defaults, so they are done when an admin says so. */
export const REVIEWED_STEPS = ['ageRules', 'packs'] as const;
export type ReviewedStep = (typeof REVIEWED_STEPS)[number];

export const ADVICE = ['secondApprover', 'ownAgreements', 'encryptionKeys'] as const;
export type Advice = (typeof ADVICE)[number];

const steps = z.array(z.enum(OPENING_STEPS));
const text = z.string().check(z.maxLength(1000));

const progress = z.object({
  isOpen: z.boolean(),
  blockers: steps,
  /** Worth doing, but no reason to stay closed. */
  advice: z.array(z.enum(ADVICE)),
  /** Its host alone, without the login. */
  mailServer: z.nullable(z.string()),
  billers: z.array(z.string()),
  hasAgeProvider: z.boolean(),
  missingLegal: z.array(z.enum(REQUIRED_LEGAL)),
  custodian: z.nullable(z.object({ name: z.string(), address: z.string() })),
  /** Packs on sale to everyone, at a price that a biller takes. */
  packsOnSale: z.number(),
});
export type Progress = z.output<typeof progress>;

const doing = { method: 'POST', access: 'admin', limit: 'write', response: ok } as const;

export const openingRoutes = {
  createFirstAdmin: route({
    method: 'POST',
    path: '/auth/first-admin',
    summary: 'Creates and logs in the first admin, with the token that `footlight serve` printed.',
    access: 'anyone',
    limit: 'write',
    body: z.object({ token: text, username: text, email: text, password: text }),
    response: z.extend(identity, ok.shape),
  }),
  progress: route({
    method: 'GET',
    path: '/admin/opening',
    summary: 'Whether the site is open, and what blocks opening it.',
    access: 'admin',
    limit: 'read',
    response: z.extend(progress, ok.shape),
  }),
  testMail: route({
    ...doing,
    path: '/admin/opening/test-mail',
    summary: 'Mails the caller at once, and says why if the mail server does not take it.',
  }),
  review: route({
    ...doing,
    path: '/admin/opening/review',
    summary: 'Records that the caller has gone through the age rules or the packs.',
    body: z.object({ step: z.enum(REVIEWED_STEPS) }),
  }),
  open: route({
    ...doing,
    path: '/admin/opening/open',
    summary: 'Lets people sign up. `despite` must name every step that is not done.',
    body: z.object({ despite: z._default(steps.check(z.maxLength(OPENING_STEPS.length)), []) }),
  }),
};
