import * as z from 'zod/mini';
import { balance } from '../billing/events.ts';
import { route } from '../route.ts';
import { usernameParams } from '../schemas.ts';
import {
  accessType,
  bundle,
  idParams,
  mediaItem,
  openedMedia,
  pageNumber,
  playlist,
  rankedSeller,
  seller,
} from './records.ts';
import { LIBRARY_TABS, MEDIA_NAME_LENGTH, MEDIA_SORTS } from './rules.ts';

const browse = { method: 'GET', access: 'anyone', limit: 'read' } as const;
const change = { access: 'member', limit: 'write' } as const;
const spend = { method: 'POST', access: 'member', limit: 'spend', idempotent: true } as const;

const text = z.optional(z.string().check(z.maxLength(100)));
/** An order that we do not know is the default one, so that old links keep working. */
const sort = z.catch(z.enum(MEDIA_SORTS), 'newest');
const mediaList = z.array(mediaItem);
const paged = { count_total: z.number(), page: z.number(), per_page: z.number() };
const mediaPage = z.object({ mediaList, ...paged, tags: z.array(z.string()) });
const sellerPage = z.object({ models: z.array(rankedSeller), ...paged });
const done = z.object({ status: z.boolean() });

const bought = z.extend(done, { message: z.string(), media_ids: z.array(z.number()), balance });
const purchase = z.nullish(
  z.object({
    source: z.nullish(z.union([z.string().check(z.maxLength(100)), z.number()])),
    expected_price: z.nullish(z.number()),
  }),
);

export const mediaRoutes = {
  ofModel: route({
    ...browse,
    path: '/user/:username/media',
    summary: "A model's media, newest first, and the price of all that the caller lacks.",
    params: usernameParams,
    response: z.object({ model: seller, mediaList, buyAll: z.nullable(bundle) }),
  }),
  get: route({
    ...browse,
    path: '/media/get/:id',
    summary: "One item, with the caller's own short-lived addresses. `result` is false for none.",
    params: idParams,
    response: z.object({
      result: z.boolean(),
      access_type: z.nullable(accessType),
      media: z.nullable(openedMedia),
    }),
  }),
  list: route({
    ...browse,
    path: '/media/list/:type',
    summary: 'The gallery of `pictures` or `videos`. A page past the end is a 404.',
    params: z.object({ type: z.enum(['pictures', 'videos', 'picture', 'video']) }),
    query: z.object({ page: pageNumber, sort_by: sort, tag: text }),
    response: z.extend(mediaPage, { media: mediaList }),
  }),
  topOfMonth: route({
    ...browse,
    path: '/media/top_model/month',
    summary: 'The models whose media was bought most often in the last 30 days.',
    response: sellerPage,
  }),
  top: route({
    ...browse,
    path: '/media/top_model/list',
    summary: 'Every model with media, by how often it was bought.',
    query: z.object({ page: pageNumber }),
    response: sellerPage,
  }),
  buy: route({
    ...spend,
    path: '/media/purchase/:id',
    summary: 'Buys an item, once. A refusal has `status: false` and a `message`.',
    params: idParams,
    body: purchase,
    response: bought,
  }),
  buyAll: route({
    ...spend,
    path: '/media/purchase-all/:username',
    summary: "Buys all of a model's media that the caller cannot open yet, for one total.",
    params: usernameParams,
    body: purchase,
    response: bought,
  }),
};

const playlistBody = z.object({
  name: z.string().check(z.trim(), z.minLength(1), z.maxLength(MEDIA_NAME_LENGTH)),
  media_ids: z._default(z.array(z.int()).check(z.maxLength(500)), []),
});

export const libraryRoutes = {
  index: route({
    ...browse,
    access: 'member',
    path: '/media/index/:tab/:page',
    summary: "One tab of the caller's library. `filters` matches names and models.",
    params: z.object({ tab: z.enum(LIBRARY_TABS), page: pageNumber }),
    query: z.object({ filters: text }),
    response: z.object({ items: mediaList, total: z.number(), per_page: z.number() }),
  }),
  playlists: route({
    ...browse,
    access: 'member',
    path: '/media/user/playlist',
    summary: "The caller's playlists (`items`), what they hold, and the size of each tab.",
    response: z.object({
      counts: z.record(z.enum(LIBRARY_TABS), z.number()),
      items: z.array(playlist),
      media: mediaList,
    }),
  }),
  hide: route({
    ...change,
    method: 'DELETE',
    path: '/media/purchase/:id',
    summary: 'Hides a purchase, without a refund.',
    params: idParams,
    response: done,
  }),
  restore: route({
    ...change,
    method: 'POST',
    path: '/media/purchase/restore/:id',
    summary: 'Brings a hidden purchase back.',
    params: idParams,
    response: done,
  }),
  addPlaylist: route({
    ...change,
    method: 'POST',
    path: '/media/user/playlist',
    summary: 'Makes a playlist of items that the caller can open.',
    body: playlistBody,
    response: playlist,
  }),
  changePlaylist: route({
    ...change,
    method: 'POST',
    path: '/media/user/playlist/:id',
    summary: "Replaces a playlist's name, items and order.",
    params: idParams,
    body: playlistBody,
    response: playlist,
  }),
  deletePlaylist: route({
    ...change,
    method: 'DELETE',
    path: '/media/user/playlist/:id',
    summary: 'Deletes a playlist, and none of its media.',
    params: idParams,
    response: done,
  }),
};

const related = z.object({
  perPage: z._default(z.pipe(z.coerce.number(), z.int().check(z.gte(1), z.lte(300))), 30),
});
const freeVideo = z.object({ video: openedMedia, model: seller, related: mediaList });

export const freeVideoRoutes = {
  list: route({
    ...browse,
    path: '/free-porn',
    summary: 'Free videos, by order (`o`), page (`p`), tag and search (`q`).',
    query: z.object({ o: sort, p: pageNumber, tag: text, q: text }),
    response: mediaPage,
  }),
  models: route({
    ...browse,
    path: '/free-porn/model',
    summary: 'The models who have free videos.',
    query: z.object({ p: pageNumber }),
    response: sellerPage,
  }),
  ofModel: route({
    ...browse,
    path: '/free-porn/model/:username',
    summary: "One model's free videos.",
    params: usernameParams,
    query: z.object({ p: pageNumber }),
    response: z.extend(mediaPage, { model: seller }),
  }),
  bySlug: route({
    ...browse,
    path: '/free-porn/video/:slug',
    summary: 'A free video, and others like it.',
    params: z.object({ slug: z.string().check(z.maxLength(200)) }),
    query: related,
    response: freeVideo,
  }),
  byId: route({
    ...browse,
    path: '/free-porn/video-by-id/:id',
    summary: 'A free video, and others like it.',
    params: idParams,
    query: related,
    response: freeVideo,
  }),
  exclusive: route({
    ...browse,
    path: '/exclusive-videos/list',
    summary: 'Videos that their models publish nowhere else.',
    query: z.object({ page: pageNumber, sort_by: sort, tag: text }),
    response: mediaPage,
  }),
};
