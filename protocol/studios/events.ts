import * as z from 'zod/mini';
import { event } from '../event.ts';

export const studioEvents = {
  models: event(
    'v3.stream.ingest_info.studio_models',
    "To a studio's owner and the model's managers: a broadcast has changed. It never has a key.",
    z.object({ studio_models: z.array(z.object({ username: z.string(), status: z.string() })) }),
  ),
};
