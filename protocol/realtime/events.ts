import * as z from 'zod/mini';
import { event } from '../event.ts';

export const LOBBY_PATH = '/ws';

/**
 * How far a client has read each numbered feed: `user` and `site` on the lobby socket, `room` on
 * a room socket.
 */
export const cursors = z.record(z.string(), z.number());
export type Cursors = z.output<typeof cursors>;

/** What the server adds to the payload of every stored event. */
export interface Position {
  feed: string;
  /** Rises within the feed. Events meant for others leave gaps. */
  seq: number;
}

const nothing = z.object({});
const cause = { errorType: z.string(), error: z.string() };

/** What the server says on either socket. */
export const socketEvents = {
  version: event(
    'v3.client.version',
    'The first frame: the client build that this server serves.',
    z.object({ version: z.string() }),
  ),
  templates: event(
    'v3.templates',
    'The numeric identifier and ordered fields of each event, for a client that asked for compact frames.',
    z.object({
      templates: z.record(z.string(), z.object({ id: z.number(), fields: z.array(z.string()) })),
    }),
  ),
  authorized: event(
    'v3.authorize.success',
    'The socket has joined. What it missed, or a snapshot, follows.',
    z.object({
      success: z.literal(true),
      /** In a room, the visitor's whole chat record. */
      user: z.looseObject({ username: z.string(), is_guest: z.boolean(), socket_id: z.string() }),
      /** Every cursor was known, so nothing was lost. */
      resumed: z.boolean(),
    }),
  ),
  caughtUp: event(
    'v3.authorize.caught_up',
    'The replay or the snapshot is complete, and each feed goes on from here.',
    z.object({ cursors }),
  ),
  authorizeFailed: event(
    'v3.authorize.failed',
    'The token is no good (`invalid_token`), or access is denied or has been lost.',
    z.object({ success: z.literal(false), ...cause }),
  ),
  pong: event('v3.pong', 'Answers `v3.ping`.', nothing),
  refused: event(
    'v3.error',
    'A frame was refused. It names the event, and echoes its `client_id`.',
    z.looseObject({ ...cause, event: z.nullable(z.string()), client_id: z.optional(z.string()) }),
  ),
};

/** What the server says on the lobby socket only. */
export const lobbyEvents = {
  discovered: event(
    'v3.lobby.discovered',
    "The absolute address of a room's socket.",
    z.object({ room: z.string(), url: z.string() }),
  ),
  toUser: event(
    'v3.lobby.to_user',
    'A message from the site to this user.',
    z.object({ message: z.string() }),
  ),
  restarting: event('v3.lobby.restarting', 'This server is about to close the socket.', nothing),
  refresh: event('v3.refresh', 'The page should reload.', nothing),
  statusStarted: event(
    'v3.lobby.status_update.started',
    'Status updates go on from `cursor`. Unless `resumed`, earlier ones are lost.',
    z.object({ cursor: z.number(), resumed: z.boolean() }),
  ),
};
