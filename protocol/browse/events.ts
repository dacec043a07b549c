import * as z from 'zod/mini';
import { event } from '../event.ts';

export const browseEvents = {
  newFollower: event(
    'v3.new_follower',
    "To a room, and to its model's lobby sockets: someone follows the model for the first time.",
    z.object({ username: z.string(), follower_count: z.number() }),
  ),
};
