import * as z from 'zod/mini';
import { route } from '../route.ts';
import { ok, usernameParams } from '../schemas.ts';
import { shareMode } from './rules.ts';

export const sharedCamera = z.object({
  id: z.number(),
  /** The viewer's. */
  username: z.string(),
  mode: shareMode,
  price_per_minute: z.number(),
  /** Its picture has reached the server. */
  is_ready: z.boolean(),
});
export type SharedCamera = z.output<typeof sharedCamera>;

export const cam2camRoutes = {
  start: route({
    method: 'POST',
    path: '/cam2cam/:username/start',
    summary:
      "Offers the caller's camera to a model, in place of any that they were sharing. Send it over the link `cam2cam` with this id.",
    access: 'member',
    limit: 'write',
    params: usernameParams,
    /** The price that the viewer was shown. */
    body: z.object({ mode: shareMode, price_per_minute: z.number() }),
    response: z.extend(ok, { camera: sharedCamera }),
  }),
  stop: route({
    method: 'POST',
    path: '/cam2cam/stop',
    summary: 'Ends a shared camera, as its viewer or as the model. Stopping twice is harmless.',
    access: 'member',
    limit: 'write',
    body: z.object({ id: z.int().check(z.minimum(1)) }),
    response: ok,
  }),
  list: route({
    method: 'GET',
    path: '/cam2cam',
    summary: 'The cameras that are being shared with the model.',
    access: 'model',
    limit: 'read',
    response: z.extend(ok, { cameras: z.array(sharedCamera) }),
  }),
};
