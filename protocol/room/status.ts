import * as z from 'zod/mini';
import { event } from '../event.ts';

/** `connected` means that the model is in the room without video. */
export const roomStatus = z.enum([
  'online',
  'standby',
  'offline',
  'connected',
  'limited',
  'private',
  'online_ai',
  'reconnecting',
]);
export type RoomStatus = z.output<typeof roomStatus>;

/** Apart from the room's other events, so that the home page loads only this one. */
export const statusUpdate = event(
  'v3.lobby.status_update',
  "To lobby sockets that asked for updates: a room's status or subject changed.",
  z.object({
    id: z.number(),
    username: z.string(),
    status: roomStatus,
    subject: z.string(),
    viewers: z.number(),
    thumb_small: z.nullable(z.string()),
  }),
);
export type StatusUpdate = z.output<typeof statusUpdate.payload>;
