import * as z from 'zod/mini';
import { route } from '../route.ts';
import { ok, timestamp, usernameParams } from '../schemas.ts';
import { fanLevel } from './rules.ts';

export const POSTS_PER_PAGE = 20;
export const FANS_PER_PAGE = 50;
export const POST_LENGTH = 2000;

const price = z.int().check(z.gte(1), z.lte(100_000));
const page = z._default(z.coerce.number().check(z.int(), z.gte(1), z.lte(100_000)), 1);
const postParams = z.object({ id: z.coerce.number().check(z.int()) });

export const clubSettings = z.object({
  enabled: z.boolean(),
  description: z.string().check(z.trim(), z.maxLength(1000)),
  prices: z.record(fanLevel, price),
  showsFans: z.boolean(),
});
export type ClubSettings = z.output<typeof clubSettings>;

const person = { username: z.string(), displayName: z.string(), avatarUrl: z.nullable(z.string()) };

export const fanMembership = z.object({
  model: z.object(person),
  level: fanLevel,
  /** What each renewal costs this fan. A later rise in price does not touch it. */
  price: z.number(),
  paidUntil: timestamp,
  isRenewing: z.boolean(),
  isListed: z.boolean(),
});
export type FanMembership = z.output<typeof fanMembership>;

export const fanPost = z.object({
  id: z.number(),
  level: fanLevel,
  /** Null for anyone whose level does not open it. */
  text: z.nullable(z.string()),
  thumbs: z.number(),
  isThumbed: z.boolean(),
  created_at: timestamp,
});
export type FanPost = z.output<typeof fanPost>;

export const clubPage = z.extend(ok, {
  model: z.object({ ...person, pictureUrl: z.nullable(z.string()) }),
  club: clubSettings,
  fanCount: z.number(),
  membership: z.nullable(fanMembership),
  /** What the caller would pay now for each level that they can move up to. */
  dueNow: z.partialRecord(fanLevel, z.number()),
});
export type ClubPage = z.output<typeof clubPage>;

export const fan = z.object({ ...person, level: fanLevel, since: timestamp });
export type Fan = z.output<typeof fan>;

const reading = { method: 'GET', access: 'anyone', limit: 'read' } as const;
const writing = { method: 'POST', access: 'member', limit: 'write' } as const;

export const fanclubRoutes = {
  page: route({
    ...reading,
    path: '/fanclub/:username',
    summary: 'A model’s fan club, and the caller’s place in it.',
    params: usernameParams,
    response: clubPage,
  }),
  posts: route({
    ...reading,
    path: '/fanclub/:username/posts',
    summary: 'A club’s posts, newest first.',
    params: usernameParams,
    query: z.object({ page }),
    response: z.extend(ok, { posts: z.array(fanPost), total: z.number() }),
  }),
  fans: route({
    ...reading,
    path: '/chat/:username/fans',
    summary: 'A model’s fans. The model sees all, and others those who agreed to be listed.',
    params: usernameParams,
    query: z.object({ page, profile: z.optional(z.string()) }),
    response: z.extend(ok, { fans: z.array(fan), total: z.number() }),
  }),
  join: route({
    ...writing,
    path: '/fanclub/:username/join',
    summary: 'Joins a club, or moves up a level for the rest of the month.',
    limit: 'spend',
    idempotent: true,
    params: usernameParams,
    body: z.object({
      level: fanLevel,
      /** Agreement to a charge each month. It is stored. */
      consent: z.literal(true, 'Agree to the monthly renewal to join.'),
      expected_price: z.optional(z.int()),
      expected_monthly_price: z.optional(z.int()),
      isListed: z.optional(z.boolean()),
    }),
    response: z.extend(ok, { membership: fanMembership, charged: z.number() }),
  }),
  change: route({
    ...writing,
    path: '/fanclub/:username/membership',
    summary: 'Cancels or resumes the renewal, or changes whether the fan is listed.',
    params: usernameParams,
    body: z.partial(z.object({ isRenewing: z.boolean(), isListed: z.boolean() })),
    response: z.extend(ok, { membership: fanMembership }),
  }),
  mine: route({
    ...reading,
    access: 'member',
    path: '/user/fanclubs',
    summary: 'The caller’s memberships.',
    response: z.extend(ok, { memberships: z.array(fanMembership) }),
  }),
  thumb: route({
    ...writing,
    path: '/fan-posts/:id/thumb',
    summary: 'Gives a post a thumb up, or takes it back.',
    params: postParams,
    body: z.object({ isThumbed: z.boolean() }),
    response: z.extend(ok, { thumbs: z.number() }),
  }),
  settings: route({
    ...reading,
    access: 'model',
    path: '/creator/fanclub',
    summary: 'The caller’s own club.',
    response: z.extend(ok, { club: clubSettings }),
  }),
  save: route({
    ...writing,
    access: 'model',
    path: '/creator/fanclub',
    summary: 'Opens, changes or closes the caller’s club.',
    body: clubSettings,
    response: z.extend(ok, { club: clubSettings }),
  }),
  publish: route({
    ...writing,
    access: 'model',
    path: '/fan-posts',
    summary: 'Posts to the fans of a level and above.',
    idempotent: true,
    body: z.object({
      level: fanLevel,
      text: z.string().check(z.trim(), z.minLength(1), z.maxLength(POST_LENGTH)),
    }),
    response: z.extend(ok, { id: z.number() }),
  }),
  removePost: route({
    ...writing,
    method: 'DELETE',
    access: 'model',
    path: '/fan-posts/:id',
    summary: 'Removes one of the caller’s posts.',
    params: postParams,
    response: ok,
  }),
};
