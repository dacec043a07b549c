import * as z from 'zod/mini';
import { event } from '../event.ts';
import { timestamp } from '../schemas.ts';
import { markChange } from './room.ts';

export const moderationEvents = {
  moderate: event(
    'v3.chat.moderate',
    "A state was set or cleared. Only moderators and the user learn who: others read 'A user'.",
    markChange,
  ),
  banned: event(
    'v3.chat.banned',
    "To a banned or kicked user, on the lobby socket and as the room's socket closes.",
    z.object({ room: z.string(), kicked: z.boolean() }),
  ),
  clearUser: event(
    'v3.chat.history-clear-username',
    "Removes one user's lines from the chat.",
    z.object({ username: z.string() }),
  ),
  autosilenced: event(
    'v3.autosilenced',
    'On the lobby socket: this user may write in no room until then. Null when it is over.',
    z.object({ until: z.nullable(timestamp) }),
  ),
};

export const moderationRequests = {
  moderate: event('v3.chat.moderate', 'Sets or clears a state of a user in this room.', markChange),
};
