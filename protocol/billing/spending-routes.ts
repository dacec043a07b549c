import * as z from 'zod/mini';
import { route } from '../route.ts';
import { ok, timestamp } from '../schemas.ts';

const id = z.string().check(z.maxLength(200));
const consent = z.literal(true, 'must be given');

export const reUpThreshold = z.int().check(z.gte(1), z.lte(1000));
export const MAX_EXCLUSION_DAYS = 5 * 365;

/** Amounts are dollars. */
export const spending = z.extend(ok, {
  limits: z.object({
    daily_limit: z.nullable(z.number()),
    site_limit: z.number(),
    /** A higher limit, or none, that has been asked for. */
    raise: z.nullable(z.object({ to: z.nullable(z.number()), at: timestamp })),
    spent_today: z.number(),
    excluded_until: z.nullable(timestamp),
  }),
  postpay: z.object({
    isOffered: z.boolean(),
    state: z.enum(['off', 'open', 'charging', 'failed']),
    isOn: z.boolean(),
    owed: z.number(),
    cap: z.number(),
  }),
  reUp: z.object({
    state: z.enum(['off', 'armed', 'due', 'charging', 'resting', 'paused']),
    plan: z.nullable(z.object({ tokens: z.number(), amount: z.number(), threshold: z.number() })),
  }),
});
export type Spending = z.output<typeof spending>;

const change = { access: 'member', limit: 'write', response: ok } as const;

export const spendingRoutes = {
  overview: route({
    method: 'GET',
    path: '/billing/spending',
    summary: "The caller's limits, post-pay and auto re-up.",
    access: 'member',
    limit: 'read',
    response: spending,
  }),
  dailyLimit: route({
    method: 'GET',
    path: '/payment/daily-limit',
    summary: 'The dollars left for today. On post-pay, it is the credit that can still be drawn.',
    access: 'member',
    limit: 'read',
    response: z.extend(ok, { avail: z.number() }),
  }),
  exclude: route({
    ...change,
    method: 'POST',
    path: '/billing/self-exclusion',
    summary: 'Stops all buying and spending for some days. It can be lengthened, never shortened.',
    body: z.object({ days: z.int().check(z.gte(1), z.lte(MAX_EXCLUSION_DAYS)) }),
  }),
  startPostPay: route({
    ...change,
    method: 'POST',
    path: '/billing/postpay',
    summary: 'Opts in to post-pay. It needs a verified card.',
    body: z.object({ consent }),
  }),
  stopPostPay: route({
    ...change,
    method: 'DELETE',
    path: '/billing/postpay',
    summary: 'Switches post-pay off, and charges what is owed.',
  }),
  settlePostPay: route({
    ...change,
    method: 'POST',
    path: '/billing/postpay/settle',
    summary: 'Charges what is owed now.',
  }),
  declinePostPay: route({
    method: 'GET',
    path: '/billing/postpay_decline',
    summary: 'Records that the caller will not verify a card for post-pay, and redirects home.',
    access: 'member',
    limit: 'write',
    response: 'text/plain',
  }),
  startReUp: route({
    ...change,
    method: 'POST',
    path: '/billing/re-up',
    summary: 'Agrees to buy a pack whenever the balance falls below a threshold.',
    body: z.object({
      internal_id: id,
      expected_price: z.optional(z.number()),
      threshold: reUpThreshold,
      cardId: z.optional(id),
      consent,
    }),
  }),
  stopReUp: route({
    ...change,
    method: 'DELETE',
    path: '/billing/re-up',
    summary: 'Switches auto re-up off, and stops suggesting it.',
  }),
};
