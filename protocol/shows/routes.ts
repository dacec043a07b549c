import * as z from 'zod/mini';
import { route } from '../route.ts';
import { ok, usernameParams } from '../schemas.ts';
import { showPrices, splitTerms, ticketTerms } from './prices.ts';
import { privateTerms, rating, receipt, showSummary, standing } from './records.ts';

const expected = { expected_price: z.optional(z.int()) };
/** Names what was on the screen, so that a late click cannot fall on its successor. */
const which = { id: z.optional(z.int()) };
const withStanding = z.extend(ok, { standing });

const inRoom = {
  method: 'POST',
  access: 'member',
  limit: 'write',
  params: usernameParams,
  response: ok,
} as const;
const buying = { ...inRoom, limit: 'spend', idempotent: true, response: withStanding } as const;
const own = { method: 'POST', access: 'model', limit: 'write', response: ok } as const;
const reading = { method: 'GET', limit: 'read' } as const;

export const privateRoutes = {
  request: route({
    ...buying,
    path: '/private/:username/request',
    summary: 'Asks for a private at the present prices. Nothing is charged before it is accepted.',
    body: z.nullish(
      z.object({
        ...expected,
        exclusive: z.optional(z.boolean()),
        /** Everything that was shown. Any difference is refused with `price_changed`. */
        expected_terms: z.optional(privateTerms),
      }),
    ),
  }),
  accept: route({
    ...own,
    path: '/private/:username/accept',
    summary: 'Accepts the waiting request. The name is the caller’s own, or the viewer’s.',
    params: usernameParams,
    body: z.nullish(z.object(which)),
  }),
  decline: route({
    ...own,
    path: '/private/:username/decline',
    summary: 'Declines the waiting request. The name is the caller’s own, or the viewer’s.',
    params: usernameParams,
    body: z.nullish(z.object(which)),
  }),
  end: route({
    ...inRoom,
    path: '/private/:username/end',
    summary: 'Ends the caller’s private in that room, or withdraws the request. Twice is harmless.',
  }),
  pause: route({
    ...inRoom,
    path: '/private/:username/pause',
    summary:
      'Stops the caller’s picture and billing in a private or spy show, for up to 2 minutes.',
  }),
  resume: route({
    ...inRoom,
    path: '/private/:username/resume',
    summary: 'Goes on with a private or spy show that was paused for a checkout.',
  }),
};

export const spyQuote = z.object({
  /** Of free preview. */
  seconds: z.number(),
  cost_per_minute: z.number(),
  startup_tip: z.number(),
});
export type SpyQuote = z.output<typeof spyQuote>;

export const spyRoutes = {
  quote: route({
    ...reading,
    path: '/video/spy/:username/preview-duration',
    summary: 'The seconds of free preview, and what spying would cost the caller.',
    access: 'anyone',
    params: usernameParams,
    response: z.extend(spyQuote, ok.shape),
  }),
  start: route({
    ...buying,
    path: '/video/spy/:username',
    summary: 'Starts spying on the room’s private. A refusal has its text in `message` too.',
    body: z.nullish(z.object({ ...expected, expected_tip: z.optional(z.int()) })),
    response: z.extend(withStanding, { message: z.string(), cost_per_minute: z.number() }),
  }),
  end: route({
    ...inRoom,
    path: '/video/spyend/:username',
    summary: 'Stops spying. Twice is harmless.',
  }),
};

export const limitedRoutes = {
  ticket: route({
    ...buying,
    path: '/limited/:username/ticket',
    summary: 'Buys a ticket. Its price is held until the show is over.',
    body: z.nullish(z.object({ ...expected, ...which })),
  }),
  recording: route({
    ...buying,
    path: '/limited/:username/recording',
    summary: 'Buys the running show’s recording. Its price is held until it has been made.',
    body: z.nullish(z.object({ ...expected, ...which })),
  }),
  open: route({
    ...own,
    path: '/shows/limited',
    summary: 'Puts tickets on sale in the caller’s room.',
    body: ticketTerms,
  }),
  start: route({ ...own, path: '/shows/limited/start', summary: 'Starts the ticket show.' }),
  end: route({
    ...own,
    path: '/shows/limited/end',
    summary: 'Ends the ticket show, or calls it off and refunds every ticket.',
  }),
};

export const splitRoutes = {
  propose: route({
    ...buying,
    path: '/tip-split/:username',
    summary: 'Proposes a shared tip, and holds the caller’s share.',
    body: splitTerms,
  }),
  join: route({
    ...buying,
    path: '/tip-split/:username/join',
    summary: 'Holds the caller’s share. The last one pays the tip.',
    body: z.nullish(z.object({ ...expected, ...which })),
  }),
};

export const ratingMode = z.enum(['user', 'private', 'limited']);
export type RatingMode = z.output<typeof ratingMode>;

const standby = { standby_enabled: z.boolean(), standby_notifications_enabled: z.boolean() };
const page = z.object({
  page: z.optional(z.coerce.number().check(z.int(), z.minimum(1), z.maximum(100_000))),
});
export const HISTORY_PAGE_SIZE = 20;

export const showRoutes = {
  rate: route({
    ...inRoom,
    path: '/rating/:username',
    summary: 'Rates the room, once a day, or the caller’s last show there, once.',
    body: z.object({ rating: z.enum(rating.options.slice(0, 2)), mode: z.optional(ratingMode) }),
  }),
  unlock: route({
    ...inRoom,
    path: '/chat/:username/password',
    summary: 'Unlocks a room until its password changes.',
    access: 'anyone',
    body: z.object({ password: z.string().check(z.maxLength(200)) }),
  }),
  setUp: route({
    ...reading,
    path: '/shows/settings',
    summary: 'The caller’s prices and standby.',
    access: 'model',
    response: z.extend(ok, { prices: showPrices, standby_allowed: z.boolean(), ...standby }),
  }),
  setPrices: route({
    ...own,
    path: '/shows/prices',
    summary: 'Changes some of the caller’s prices.',
    body: z.partial(showPrices),
    response: z.extend(ok, { prices: showPrices }),
  }),
  setStandby: route({
    ...own,
    path: '/shows/standby',
    summary: 'Lets the room take private requests without video.',
    body: z.object(standby),
  }),
  audience: route({
    ...reading,
    path: '/shows/audience',
    summary: 'Who has a seat in the caller’s present show.',
    access: 'model',
    response: z.extend(ok, {
      seats: z.array(z.object({ kind: receipt.shape.kind, username: z.string() })),
      /** Of a ticket show's video. */
      seconds: z.number(),
    }),
  }),
  history: route({
    ...reading,
    path: '/shows/history',
    summary: 'The caller’s past shows, newest first.',
    access: 'model',
    query: page,
    response: z.extend(ok, { shows: z.array(showSummary), total: z.number() }),
  }),
  receipts: route({
    ...reading,
    path: '/shows/receipts',
    summary: 'What the caller paid for shows, newest first.',
    access: 'member',
    query: page,
    response: z.extend(ok, { receipts: z.array(receipt), total: z.number() }),
  }),
};
