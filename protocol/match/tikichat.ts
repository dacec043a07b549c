import * as z from 'zod/mini';
import { event } from '../event.ts';
import { route } from '../route.ts';
import { ok } from '../schemas.ts';
import { calling, match, reportRouteOf } from './common.ts';

export const SIDES = ['m', 'f'] as const;
export type Side = (typeof SIDES)[number];

/** For matching only. It never changes a profile. */
export const sideOf = (gender: string | null | undefined): Side => (gender === 'f' ? 'f' : 'm');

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
  report: reportRouteOf('tikichat'),
};
