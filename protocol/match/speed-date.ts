import * as z from 'zod/mini';
import { gender } from '../account/user.ts';
import { event } from '../event.ts';
import { defineRefusals } from '../refusal.ts';
import { route } from '../route.ts';
import { ok } from '../schemas.ts';
import { privateTerms } from '../shows/records.ts';
import { calling, match, reportRouteOf } from './common.ts';

export const FREE_SECONDS = 60;
/** How long the private stays on offer once the pictures have stopped. */
export const DECIDING_SECONDS = 20;

export const speedDateRefusals = defineRefusals({
  camera_needed: [400, 'A speed date needs your camera to be on.'],
  date_over: [409, 'This date is over.'],
  dates_off: [403, 'Switch on speed dates first, on the speed date page.'],
  dates_invited_only: [403, 'On this site, staff choose which models take speed dates.'],
  room_not_ready: [
    409,
    'Speed dates need your room to be live or on standby, with privates on and no show running.',
  ],
});

/** The private that a date can turn into, as it was priced when the two met. */
export const dateOffer = z.object({
  terms: privateTerms,
  tokensToStart: z.number(),
  allowsSpies: z.boolean(),
});
export type DateOffer = z.output<typeof dateOffer>;

export const dateMatch = z.extend(match, {
  /** The name that the other person's camera goes by, which is their username. */
  broadcastUsername: z.string(),
  displayName: z.string(),
  /** Null for the model. */
  offer: z.nullable(dateOffer),
  /** Of the free minute, or once `timerExpired`, of the time to decide. */
  secondsLeft: z.number(),
  timerExpired: z.boolean(),
  privateAccepted: z.boolean(),
});
export type DateMatch = z.output<typeof dateMatch>;

export const dateStanding = z.extend(ok, { match: z.nullable(dateMatch), isWaiting: z.boolean() });
export type DateStanding = z.output<typeof dateStanding>;

export const speedDateEvents = {
  changed: event(
    'v3.speed_date.changed',
    'A speed date has begun, moved on or ended. `/speed-date/v2/match/update` says how.',
    z.object({ id: z.number() }),
  ),
};

const username = z.string().check(z.maxLength(100));
const streamActive = z.boolean();

export const speedDateRoutes = {
  request: route({
    ...calling,
    path: '/speed-date/v2/match/request',
    summary: 'Ends the caller’s date, if any, and looks for another. Models meet members.',
    body: z.object({
      streamActive,
      /** The models whom a member wants to meet. */
      genders: z._default(z.array(gender).check(z.minLength(1), z.maxLength(4)), [
        ...gender.options,
      ]),
    }),
    response: dateStanding,
  }),
  update: route({
    ...calling,
    path: '/speed-date/v2/match/update',
    summary: 'Where the caller stands. It keeps their place, or without a camera gives it up.',
    limit: 'read',
    body: z.object({ streamActive }),
    response: dateStanding,
  }),
  video: route({
    ...calling,
    method: 'GET',
    path: '/speed-date/v2/video',
    summary: 'Where the caller’s camera goes. The token is the id of a `speed-date` camera link.',
    limit: 'read',
    response: z.extend(ok, {
      broadcastUsername: z.string(),
      c2cServer: z.string(),
      videoPlayToken: z.string(),
    }),
  }),
  accept: route({
    ...calling,
    path: '/speed-date/v2/match/accept',
    summary: 'Turns the member’s date into a private, on the terms of its offer.',
    limit: 'spend',
    idempotent: true,
    body: z.object({ broadcastUsername: username }),
    response: ok,
  }),
  stop: route({
    ...calling,
    path: '/speed-date/v2/stop',
    summary: 'Leaves the queue and ends any date. It can block someone met in the last hour.',
    body: z.object({ block: z.optional(z.boolean()), toBroadcastUsername: z.nullish(username) }),
    response: ok,
  }),
  report: reportRouteOf('speed-date'),
};
