import type { Actor } from 'xstate';
import * as z from 'zod/mini';
import type { broadcastMachine } from '#machines/stream/broadcast.machine.ts';
import { cameraMachine, QUALITIES } from '#machines/stream/camera.machine.ts';
import { capture, watchDevices } from './capture.ts';
import { remembered } from './remembered.ts';

export type BroadcastActor = Actor<typeof broadcastMachine>;
export type CameraActor = Actor<typeof cameraMachine>;

export const lastChoice = remembered(
  'camera',
  z.object({
    cameraId: z.nullable(z.string()),
    microphoneId: z.nullable(z.string()),
    facing: z.enum(['user', 'environment']),
    quality: z.enum(QUALITIES),
  }),
  { cameraId: null, microphoneId: null, facing: 'user', quality: '720p' },
);

export function bindCamera(broadcast: BroadcastActor): typeof cameraMachine {
  return cameraMachine.provide({
    actors: { capture, watchDevices },
    actions: {
      applyMute(_, { capture: held, isMuted }) {
        for (const track of held?.stream.getAudioTracks() ?? []) track.enabled = !isMuted;
      },
      rememberChoice: (_, choice) => lastChoice.write(choice),
      announce: (_, held) =>
        broadcast.send(held ? { type: 'camera.ready', capture: held } : { type: 'camera.lost' }),
    },
  });
}
