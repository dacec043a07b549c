import * as z from 'zod/mini';
import { event } from '../event.ts';
import { defineRefusals } from '../refusal.ts';
import { route } from '../route.ts';
import { ok, timestamp, usernameParams } from '../schemas.ts';

export const MAX_RECORDING_MINUTES = 60;

const running = z.object({ id: z.number(), ends_at: timestamp });
export type RunningRecording = z.output<typeof running>;

export const recordingRefusals = defineRefusals({
  public_recording_unavailable: [409, 'This room cannot be recorded right now.'],
  already_recording: [409, 'You are already recording this room.'],
});

export const recordingEnded = event(
  'v3.recording.end',
  "To the buyer's lobby sockets: their recording of a public show has stopped.",
  z.object({ id: z.number(), tokens: z.number(), has_video: z.boolean() }),
);

export const recordingRoutes = {
  start: route({
    method: 'POST',
    path: '/recording/:username/start',
    summary: 'Records the public show for the caller, billed by the tick for what is recorded.',
    access: 'member',
    limit: 'spend',
    params: usernameParams,
    body: z.object({
      minutes: z.int().check(z.minimum(1), z.maximum(MAX_RECORDING_MINUTES)),
      /** The price that the viewer was shown. */
      price_per_minute: z.number(),
    }),
    response: z.extend(ok, { recording: running }),
  }),
  stop: route({
    method: 'POST',
    path: '/recording/:username/stop',
    summary: "Stops the caller's recording early. Stopping twice is harmless.",
    access: 'member',
    limit: 'write',
    params: usernameParams,
    response: ok,
  }),
  mine: route({
    method: 'GET',
    path: '/recording/:username',
    summary: "The caller's running recording of that room.",
    access: 'member',
    limit: 'read',
    params: usernameParams,
    response: z.extend(ok, { recording: z.nullable(running) }),
  }),
};
