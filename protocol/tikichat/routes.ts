import * as z from 'zod/mini';
import { event } from '../event.ts';
import { reportReason } from '../moderation/cases.ts';
import { defineRefusals } from '../refusal.ts';
import { route } from '../route.ts';
import { ok } from '../schemas.ts';

export const TIKICHAT_LINK = 'tikichat';
export const SIDES = ['m', 'f'] as const;
export type Side = (typeof SIDES)[number];

/** For matching only. It never changes a profile. */
export const sideOf = (gender: string | null | undefined): Side => (gender === 'f' ? 'f' : 'm');

/** A tab asks this often where it stands, and loses its place if it stops. */
export const HEARTBEAT_MS = 4000;
const STILL_BYTES = 1_000_000;

export const tikichatRefusals = defineRefusals({
  BANNED: [403, 'You are banned from Tikichat. You can appeal under Your account.'],
  match_not_found: [404, 'You have had no such chat in the last hour.'],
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

export const standing = z.extend(ok, { match: z.nullable(match), isWaiting: z.boolean() });
export type Standing = z.output<typeof standing>;

export const tikichatEvents = {
  matched: event(
    'tikichat.next-request',
    'Someone was found. Both now send their cameras.',
    z.object({ match }),
  ),
  arrived: event(
    'tikichat.next-accepted',
    'The other person’s picture can be received.',
    z.object({ match }),
  ),
  stopped: event('tikichat.stop', 'The chat is over.', z.object({ id: z.number() })),
};

const calling = { method: 'POST', access: 'member', limit: 'write' } as const;
const matchId = z.union([
  z.int(),
  z.pipe(
    z.object({ id: z.int() }),
    z.transform(({ id }) => id),
  ),
]);

export const tikichatRoutes = {
  next: route({
    ...calling,
    path: '/tikichat/next',
    summary:
      'Ends the caller’s chat, if any, and looks for another. The server picks the media server.',
    body: z.object({
      gender: z.nullish(z.string().check(z.maxLength(20))),
      filterGenderList: z._default(z.array(z.enum(SIDES)).check(z.minLength(1), z.maxLength(2)), [
        ...SIDES,
      ]),
      /** Never meet the person of the ended chat again. */
      block: z.optional(z.boolean()),
    }),
    response: standing,
  }),
  data: route({
    ...calling,
    path: '/tikichat/data',
    summary: 'Where the caller stands. It keeps their place in the queue.',
    limit: 'read',
    response: standing,
  }),
  stop: route({
    ...calling,
    path: '/tikichat/stop',
    summary: 'Leaves the queue and ends any chat.',
    response: ok,
  }),
  report: route({
    ...calling,
    path: '/tikichat/report',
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
  }),
};
