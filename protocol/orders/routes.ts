import * as z from 'zod/mini';
import { balance } from '../billing/events.ts';
import { event } from '../event.ts';
import { mediaContents } from '../media/manager-routes.ts';
import { idParams, pageNumber, seller, uploadId } from '../media/records.ts';
import { route } from '../route.ts';
import { ok, timestamp, usernameParams } from '../schemas.ts';
import {
  MAX_ORDER_PRICE,
  OPEN_ORDER_STATUSES,
  ORDER_KINDS,
  ORDER_TEXT_LENGTH,
  RETURN_REASONS,
  SNAPCHAT_DURATIONS,
  TOP_SCORE,
} from './rules.ts';

export const heldOrderStatus = z.enum([...OPEN_ORDER_STATUSES, 'delivered', 'returned']);
export type HeldOrderStatus = z.output<typeof heldOrderStatus>;

/** An order, as its buyer or its model sees it. */
export const heldOrder = z.object({
  id: z.number(),
  kind: z.enum(ORDER_KINDS),
  status: heldOrderStatus,
  return_reason: z.nullable(z.enum(RETURN_REASONS)),
  buyer: z.string(),
  model: z.string(),
  model_display_name: z.string(),
  tokens: z.number(),
  /** What was promised: minutes of custom media, or a snapchat duration. */
  terms: z.string(),
  request: z.string(),
  reply: z.string(),
  score: z.nullable(z.number()),
  /** The picture to be rated, while the caller may see it. */
  picture_url: z.nullable(z.string()),
  media_id: z.nullable(z.number()),
  /** The model's handle, from delivery until the access ends. */
  snapchat_username: z.nullable(z.string()),
  access_until: z.nullable(timestamp),
  deadline: z.nullable(timestamp),
  created_at: timestamp,
});
export type HeldOrder = z.output<typeof heldOrder>;

const PRICE = `expected a whole number of tokens from 1 to ${MAX_ORDER_PRICE}`;
const offer = {
  isEnabled: z.boolean(),
  priceInToken: z.int(PRICE).check(z.gte(1, PRICE), z.lte(MAX_ORDER_PRICE, PRICE)),
};

/** Under the names that they have in a room's `userSetting`. */
export const offers = z.object({
  sellCustomMedia: z.object({ ...offer, durationInMinute: z.int().check(z.gte(1), z.lte(120)) }),
  snapchat: z.object({ ...offer, duration: z.enum(SNAPCHAT_DURATIONS) }),
  dickratingMedia: z.object(offer),
});
export type Offers = z.output<typeof offers>;

const ownOffers = z.extend(offers, {
  snapchatUsername: z.string().check(z.trim(), z.maxLength(30)),
});
export type OwnOffers = z.output<typeof ownOffers>;

const text = z._default(z.string().check(z.trim(), z.maxLength(ORDER_TEXT_LENGTH)), '');
const read = { method: 'GET', limit: 'read' } as const;
const act = { method: 'POST', limit: 'write', params: idParams, response: ok } as const;
const orderPage = {
  query: z.object({ page: pageNumber }),
  response: z.object({ orders: z.array(heldOrder), total: z.number(), per_page: z.number() }),
};

export const orderRoutes = {
  offers: route({
    ...read,
    path: '/user/:username/offers',
    summary: 'What can be ordered from a model, and for how many days the tokens are held.',
    access: 'anyone',
    params: usernameParams,
    response: z.extend(offers, { holdDays: z.number() }),
  }),
  place: route({
    method: 'POST',
    path: '/user/:username/orders',
    summary:
      "Holds the price until the model delivers. For snapchat, `request` is the buyer's handle.",
    access: 'member',
    limit: 'spend',
    idempotent: true,
    params: usernameParams,
    body: z.object({
      kind: z.enum(ORDER_KINDS),
      request: text,
      /** For a rating: the picture, and the buyer's word that it is of themselves. */
      upload_id: z.optional(uploadId),
      attested: z.optional(z.boolean()),
      expected_price: z.nullish(z.number()),
    }),
    response: z.extend(ok, { id: z.number(), balance }),
  }),
  bought: route({
    ...read,
    ...orderPage,
    path: '/held-orders',
    summary: "The caller's own orders, open ones first.",
    access: 'member',
  }),
  cancel: route({
    ...act,
    path: '/held-orders/:id/cancel',
    summary: 'Takes back an order that the model has not accepted.',
    access: 'member',
  }),
  queue: route({
    ...read,
    ...orderPage,
    path: '/creator/orders',
    summary: 'The orders placed with the caller, open ones first.',
    access: 'model',
  }),
  accept: route({
    ...act,
    path: '/creator/orders/:id/accept',
    summary: 'Promises to deliver. The buyer can then no longer cancel.',
    access: 'model',
  }),
  decline: route({
    ...act,
    path: '/creator/orders/:id/decline',
    summary: 'Refuses an order, which returns its tokens.',
    access: 'model',
    body: z.object({ reply: text }),
  }),
  deliver: route({
    ...act,
    path: '/creator/orders/:id/deliver',
    summary:
      'Delivers. Custom media needs `contents` and is paid once approved. A rating needs `score`.',
    access: 'model',
    body: z.object({
      reply: text,
      score: z.optional(z.int().check(z.gte(1), z.lte(TOP_SCORE))),
      contents: z.optional(mediaContents),
    }),
  }),
  ownOffers: route({
    ...read,
    path: '/creator/offers',
    summary: 'What the caller offers.',
    access: 'model',
    response: z.extend(ownOffers, { mayOfferRatings: z.boolean() }),
  }),
  setOffers: route({
    method: 'POST',
    path: '/creator/offers',
    summary: 'Sets what the caller offers. Open orders keep their terms.',
    access: 'model',
    limit: 'write',
    body: ownOffers,
    response: ok,
  }),
};

export const rater = z.extend(seller, {
  bio: z.string(),
  pictureUrl: z.nullable(z.string()),
  dickratingMedia: z.object(offer),
  ratings_given: z.number(),
});
export type Rater = z.output<typeof rater>;

export const ratingRoutes = {
  models: route({
    ...read,
    path: '/dickratings/models',
    summary: 'The models who offer ratings, in an order that `seed` decides.',
    access: 'anyone',
    query: z.object({ page: pageNumber, seed: z._default(z.string().check(z.maxLength(40)), '') }),
    response: z.object({ models: z.array(rater), total: z.number(), per_page: z.number() }),
  }),
  model: route({
    ...read,
    path: '/dickratings/model/:username',
    summary: 'One model who offers ratings.',
    access: 'anyone',
    params: usernameParams,
    response: z.object({ model: rater }),
  }),
  openRequest: route({
    ...read,
    path: '/dickratings/open_request',
    summary: "The caller's newest open request for a rating, and where a guest logs in.",
    access: 'anyone',
    response: z.object({ camsoda_login_link: z.string(), data: z.nullable(heldOrder) }),
  }),
};

export const orderEvents = {
  update: event(
    'v3.order.update',
    'An order with held tokens changed. Its buyer and its model get this.',
    z.object({ id: z.number(), status: heldOrderStatus }),
  ),
};
