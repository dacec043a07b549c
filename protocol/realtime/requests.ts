import * as z from 'zod/mini';
import { event } from '../event.ts';

const nothing = z.object({});
const cursor = z.int().check(z.gte(0));

/** What a client may say on either socket. */
export const socketRequests = {
  authorize: event(
    'v3.authorize',
    'Joins as the holder of a `node_token`, or as a guest without one.',
    z.object({
      token: z.nullish(z.string()),
      /** Any version is admitted: it is the client that compares. */
      version: z.optional(z.unknown()),
      /** Asks for compact frames and batches. */
      compact: z.optional(z.boolean()),
      /** Asks for everything after these, by feed. */
      cursors: z.optional(z.record(z.string(), cursor)),
    }),
  ),
  ping: event('v3.ping', 'Asks for `v3.pong`.', nothing),
  visibility: event(
    'v3.pagevisibility.change',
    'The tab was hidden or shown. A hidden tab gets no viewer counts until it is shown.',
    z.object({ hidden: z.boolean() }),
  ),
};

/** What a client may say on the lobby socket only. */
export const lobbyRequests = {
  discover: event(
    'v3.lobby.discover',
    "Asks for the address of a room's socket.",
    z.object({ room: z.string() }),
  ),
  startStatus: event(
    'v3.lobby.status_update.start',
    'Starts status updates of every room that the visitor may see, after `cursor` if given.',
    z.object({ cursor: z.optional(cursor) }),
  ),
  stopStatus: event('v3.lobby.status_update.stop', 'Stops status updates.', nothing),
  toUser: event(
    'v3.lobby.to_user',
    'Sends a message to every tab of one user. Only site moderators may.',
    z.object({ username: z.string(), message: z.string() }),
  ),
};
