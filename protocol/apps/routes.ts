import * as z from 'zod/mini';
import { route } from '../route.ts';
import { ok, timestamp, usernameParams } from '../schemas.ts';
import { appPanels, king } from './events.ts';

const idParams = z.object({ id: z.coerce.number().check(z.int()) });
const own = { access: 'model', limit: 'write' } as const;

export const appRoutes = {
  panels: route({
    method: 'GET',
    path: '/chat/:username/apps',
    summary: 'The apps that a room runs. `v3.chat.app_panels` keeps it current.',
    access: 'anyone',
    limit: 'read',
    params: usernameParams,
    response: appPanels,
  }),
  games: route({
    method: 'GET',
    path: '/games',
    summary: 'The live rooms that run a game, busiest first.',
    access: 'anyone',
    limit: 'read',
    response: z.extend(ok, {
      rooms: z.array(
        z.object({
          username: z.string(),
          displayName: z.string(),
          thumbUrl: z.nullable(z.string()),
          viewers: z.number(),
          appId: z.number(),
        }),
      ),
    }),
  }),
  mine: route({
    ...own,
    method: 'GET',
    path: '/creator/apps',
    summary: 'The apps that the caller has ever set up, with their settings.',
    limit: 'read',
    response: z.extend(ok, {
      apps: z.array(z.object({ id: z.number(), settings: z.unknown(), isRunning: z.boolean() })),
    }),
  }),
  start: route({
    ...own,
    method: 'POST',
    path: '/creator/apps/:id',
    summary:
      'Starts an app afresh with these settings. A goal or game takes the place of the last.',
    params: idParams,
    body: z.object({ settings: z.unknown() }),
    response: ok,
  }),
  stop: route({
    ...own,
    method: 'DELETE',
    path: '/creator/apps/:id',
    summary: 'Stops an app, and keeps its settings.',
    params: idParams,
    response: ok,
  }),
};

export const feedScope = z.enum(['overlay', 'events']);
export type FeedScope = z.output<typeof feedScope>;

export const feedTip = z.object({
  id: z.number(),
  type: z.literal('tip'),
  /** Empty for a member who tips unseen. */
  username: z.string(),
  tokens: z.number(),
  comment: z.string(),
  app_data: z.unknown(),
  created_at: timestamp,
});

export const overlay = z.object({
  tips: z.array(feedTip),
  panel: appPanels.shape.app_panel,
  king: z.nullable(king),
});
export type Overlay = z.output<typeof overlay>;

const fed = { method: 'GET', access: 'signed', limit: 'read' } as const;
const token = z.optional(z.string().check(z.maxLength(200)));

export const feedRoutes = {
  events: route({
    ...fed,
    path: '/feed/events',
    summary:
      'A model’s tips after `cursor`, waiting up to `wait` seconds for one. Send a bearer token.',
    query: z.object({
      token,
      cursor: z.optional(z.coerce.number().check(z.int(), z.gte(0))),
      wait: z._default(z.coerce.number().check(z.gte(0), z.lte(25)), 25),
    }),
    response: z.extend(ok, { events: z.array(feedTip), cursor: z.number() }),
  }),
  overlay: route({
    ...fed,
    path: '/feed/overlay',
    summary: 'What a model’s overlay shows now.',
    query: z.object({ token }),
    response: overlay,
  }),
  tokens: route({
    ...own,
    method: 'GET',
    path: '/creator/feed-tokens',
    summary: 'The caller’s tokens for overlays and tools.',
    limit: 'read',
    response: z.extend(ok, {
      tokens: z.array(z.object({ id: z.number(), scope: feedScope, created_at: timestamp })),
    }),
  }),
  issue: route({
    ...own,
    method: 'POST',
    path: '/creator/feed-tokens',
    summary: 'Makes a token, which is shown only this once.',
    body: z.object({ scope: feedScope }),
    response: z.extend(ok, { token: z.string() }),
  }),
  revoke: route({
    ...own,
    method: 'DELETE',
    path: '/creator/feed-tokens/:id',
    summary: 'Revokes a token.',
    params: idParams,
    response: ok,
  }),
};
