import * as z from 'zod/mini';
import { event } from '../event.ts';
import { showEnd } from '../shows/ticks.ts';
import { sharedCamera } from './routes.ts';

/** All three go to the room sockets of the viewer and the model, and to nobody else. */
export const cam2camEvents = {
  start: event('v3.cam2cam.start', 'A viewer has begun to share their camera.', sharedCamera),
  ready: event('v3.cam2cam.ready', 'The model can now receive that camera.', sharedCamera),
  end: event(
    'v3.cam2cam.end',
    'A shared camera has ended, and `tokens` is all that it cost.',
    z.extend(sharedCamera, { reason: showEnd, tokens: z.number() }),
  ),
};
