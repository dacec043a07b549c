import * as z from 'zod/mini';
import { reportReason } from '../moderation/cases.ts';
import { defineRefusals } from '../refusal.ts';
import { route } from '../route.ts';
import { ok } from '../schemas.ts';

/** Each is also the kind of its camera links. */
export const MATCH_KINDS = ['tikichat', 'speed-date'] as const;
export type MatchKind = (typeof MATCH_KINDS)[number];

/** A tab asks this often where it stands, and loses its place if it stops. */
export const HEARTBEAT_MS = 4000;
const STILL_BYTES = 1_000_000;

export const matchRefusals = defineRefusals({
  BANNED: [403, 'You are banned from Tikichat and speed dates. You can appeal under Your account.'],
  match_not_found: [404, 'You have had no such chat in the last hour.'],
  matching_elsewhere: [409, 'Tikichat or a speed date is running in another tab. Stop it first.'],
  still_invalid: [400, 'The picture must be a JPEG, PNG or WebP of at most 1 MB.'],
});

export const match = z.object({
  id: z.number(),
  /** The other person. */
  username: z.string(),
  /** The ids of the two camera links. The second is null until its picture has arrived. */
  sendLink: z.string(),
  receiveLink: z.nullable(z.string()),
});
export type Match = z.output<typeof match>;

export const calling = { method: 'POST', access: 'member', limit: 'write' } as const;

const matchId = z.union([
  z.int(),
  z.pipe(
    z.object({ id: z.int() }),
    z.transform(({ id }) => id),
  ),
]);

export const reportRouteOf = (kind: MatchKind) =>
  route({
    ...calling,
    path: `/${kind}/report`,
    summary: 'Reports one of the caller’s own recent chats, ends it and blocks the other person.',
    bodyLimitKb: 1400,
    body: z.object({
      match: matchId,
      stillBase64: z.nullish(
        z
          .string()
          .check(z.maxLength(Math.ceil((STILL_BYTES * 4) / 3) + 40, 'expected at most 1 MB')),
      ),
      reason: z._default(reportReason, 'other'),
    }),
    response: ok,
  });
export type ReportRoute = ReturnType<typeof reportRouteOf>;
