import * as z from 'zod/mini';
import { event } from '../event.ts';

export const houseEvents = {
  status: event(
    'v3.voyeurcam.status',
    'To the room: whether the residents let this camera be on.',
    z.object({ isAllowed: z.boolean() }),
  ),
  changed: event(
    'v3.voyeurcam.house_changed',
    'To the lobby sockets of a house’s residents and owner: read the house again.',
    z.object({}),
  ),
};
