import * as z from 'zod/mini';
import { gender } from '../account/user.ts';
import type { MediaItem } from '../media/records.ts';
import { roomStatus } from '../room/status.ts';
import { route, type Route } from '../route.ts';
import { ok, timestamp } from '../schemas.ts';

const text = z.string();
const maybeText = z.nullable(text);
const maybeNumber = z.nullable(z.number());
/** The media area describes these. Its schema stays out of the home page's script. */
const mediaList = z.array(z.unknown()) as unknown as z.ZodMiniType<MediaItem[], MediaItem[]>;

export const listedRoom = z.object({
  id: z.number(),
  username: text,
  displayName: text,
  gender: z.nullable(gender),
  status: roomStatus,
  subjectText: text,
  viewers: z.number(),
  tagList: z.array(text),
  lastOnlineAt: z.nullable(timestamp),
  avatarUrl: maybeText,
  /** From the camera. Like the offline picture, it is null for a caller who may not see it. */
  thumbUrl: maybeText,
  /** The card keeps its offline picture, whatever thumbnail a status update offers. */
  isStill: z.optional(z.boolean()),
  offlinePictureUrl: maybeText,
  /** Any of `new`, `cam2cam`, `toy`, `versus` and `voyeur`. */
  flagList: z.array(text),
  /** In tokens. Null is not on offer. */
  prices: z.object({ private: maybeNumber, spy: maybeNumber, ticket: maybeNumber }),
  /** The share of good ratings, from 0 to 100. */
  rating: maybeNumber,
  /** In this list, from 1. */
  position: z.number(),
  /** On the top page. */
  mediaList: z.optional(mediaList),
  /** On the top page, for admins: arrivals from other sites. */
  referrerCount: z.optional(z.number()),
});
export type ListedRoom = z.output<typeof listedRoom>;
const rooms = z.array(listedRoom);

const link = z.object({ label: text, path: text });
export type PageLink = z.output<typeof link>;

const seo = z.object({
  metaTitle: text,
  metaDescription: text,
  h1: text,
  description: text,
  /** Sanitised. */
  footerHtml: text,
  breadcrumbList: z.array(link),
  canonicalPath: text,
});
export type Seo = z.output<typeof seo>;

export const listingPage = z.object({
  userList: rooms,
  mediaList,
  /** Across all pages. Above 500, it may be ten seconds old. */
  totalCount: z.number(),
  perPageCount: z.number(),
  /** `rooms` has the live ones first. The other layouts have an order of their own. */
  layout: z.enum(['rooms', 'ordered', 'leaderboard', 'top']),
  seo,
  tabList: z.array(link),
  /** Where this list has moved to. `responseCode` is then 301. */
  redirect: maybeText,
  responseCode: z.number(),
  term: text,
  isSearchEmpty: z.boolean(),
  /** Why a search was not run. */
  refusal: maybeText,
  /** Approved tags, with the first page. */
  popularSearchList: z.array(text),
  /** These three come with the first page of a search, and of a list with nobody live. */
  popularModelsSearchList: rooms,
  alternativeUserList: rooms,
  topModelList: rooms,
  /** For the multi-filter: by group and value, how many rooms that choice would give. */
  count: z.optional(z.record(text, z.record(text, z.number()))),
  fetchUrl: text,
  hiddenGenderList: z.array(text),
  lastDataFetchedAt: z.number(),
});
export type ListingPage = z.output<typeof listingPage>;

export const count = z.optional(
  text.check(z.regex(/^[1-9]\d{0,5}$/, 'must be a whole number from 1 to 999999')),
);
export const genderHide = z.optional(
  text.check(z.regex(/^([fmct](,[fmct]){0,3})?$/, 'must list f, m, c or t, as in m,t')),
);
const option = z.optional(text);

const listQuery = z.object({
  p: count,
  perPage: count,
  'gender-hide': genderHide,
  /** Lists with commas. A room needs every tag, and one value of each other group. */
  tag: option,
  lang: option,
  region: option,
  rate: option,
  chRate: option,
  new_sort: option,
  /** `multi-filter` adds `count`. */
  source: option,
  /** Only these rooms, in this order. */
  ids: option,
  /** These three are on when `1`. */
  live: option,
  appendMedia: option,
  sortByConnection: option,
  /** The caller's test variant. It may change the pictures, but never the order. */
  ab: option,
});
export type ListQuery = z.output<typeof listQuery>;

const list = { method: 'GET', access: 'anyone', limit: 'read' } as const;

const featuredShow = z.object({
  id: z.number(),
  title: text,
  startsAt: timestamp,
  endsAt: timestamp,
  room: listedRoom,
});
export type FeaturedShow = z.output<typeof featuredShow>;

export const browseRoutes = {
  home: route({
    ...list,
    path: '/browse/react',
    summary: 'Every room that the caller may see, the live ones first.',
    query: listQuery,
    response: listingPage,
  }),
  list: route({
    ...list,
    path: '/browse/react/*',
    summary: 'The list at a page’s address, such as `/girls/new` or `/v2/search/{term}`.',
    query: listQuery,
    response: listingPage,
  }),
  featured: route({
    ...list,
    path: '/user/model_shows',
    summary: 'The show that is featured now, and those to come.',
    query: z.object({ type: option, 'gender-hide': genderHide }),
    response: z.extend(ok, { show: z.nullable(featuredShow), upcoming: z.array(featuredShow) }),
  }),
};

/** The call for the list at a page's address, which is already encoded. */
export const listAt = (
  path: string,
): Omit<typeof browseRoutes.list, 'path'> & Pick<Route, 'path'> => ({
  ...browseRoutes.list,
  path: browseRoutes.home.path + path.replace(/:/g, '%3A').replace(/\/$/, ''),
});
