import * as z from 'zod/mini';
import { route } from '../route.ts';
import { ok, timestamp } from '../schemas.ts';
import { capacity, decision, DETAILS_LENGTH, outcome, reportKind, reportReason } from './cases.ts';
import { idParams, optionalText, text } from './schemas.ts';

export const MAX_LOCATIONS = 20;

const receipt = z.extend(ok, { receipt: z.string() });
const decisions = z.extend(ok, { decisions: z.array(decision) });

const takedown = z
  .object({
    reason: reportReason,
    capacity,
    /** Where the content is. Staff look for what is not an address on this site. */
    locations: z
      .array(text(500))
      .check(
        z.minLength(1, 'must name at least one place'),
        z.maxLength(MAX_LOCATIONS, `must name at most ${MAX_LOCATIONS} places`),
      ),
    details: text(DETAILS_LENGTH),
    name: text(200),
    email: z.email('must be an e-mail address').check(z.maxLength(254)),
    work: optionalText(DETAILS_LENGTH),
    postal_address: optionalText(500),
    good_faith: z.literal(true, 'must be confirmed'),
    /** That the notice is accurate and authorised, under penalty of perjury. */
    sworn: z._default(z.boolean(), false),
    signature: text(200),
  })
  .check(
    ...(['work', 'postal_address', 'sworn'] as const).map((field) =>
      z.refine<Record<string, unknown>>((body) => body.reason !== 'copyright' || !!body[field], {
        path: [field],
        error: 'is needed in a copyright notice',
      }),
    ),
  );

export const reportRoutes = {
  report: route({
    method: 'POST',
    path: '/reports',
    summary: 'Reports something that the caller can see. It is copied as evidence at once.',
    access: 'anyone',
    limit: 'write',
    body: z.object({
      kind: reportKind,
      id: text(100),
      reason: reportReason,
      details: optionalText(DETAILS_LENGTH),
    }),
    response: receipt,
  }),
  takedown: route({
    method: 'POST',
    path: '/takedowns',
    summary: 'A signed request to remove content, or a copyright notice. It needs no account.',
    access: 'anyone',
    limit: 'mail',
    body: takedown,
    response: receipt,
  }),
  receipt: route({
    method: 'GET',
    path: '/takedowns/:receipt',
    summary: 'What has become of a request or a report, for whoever holds its receipt number.',
    access: 'anyone',
    limit: 'read',
    params: z.object({ receipt: text(100) }),
    response: z.extend(receipt, {
      items: z.array(
        z.object({
          location: z.string(),
          outcome,
          created_at: timestamp,
          deadline_at: z.nullable(timestamp),
        }),
      ),
    }),
  }),
  decisions: route({
    method: 'GET',
    path: '/moderation/decisions',
    summary: 'Sanctions against the caller, who may be suspended.',
    access: 'loggedIn',
    limit: 'read',
    response: decisions,
  }),
  appeal: route({
    method: 'POST',
    path: '/moderation/decisions/:id/appeal',
    summary: 'Appeals a sanction against the caller, who may be suspended.',
    access: 'loggedIn',
    limit: 'write',
    params: idParams,
    body: z.object({ statement: text(DETAILS_LENGTH) }),
    response: ok,
  }),
};
