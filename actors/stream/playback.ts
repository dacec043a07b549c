import { fromCallback, fromPromise, sendParent } from 'xstate';
import * as z from 'zod/mini';
import type { App } from '#actors/shell/app.ts';
import { deliveryMachine, type DeliveryReport } from '#machines/stream/delivery.machine.ts';
import { playbackMachine, type PlaybackEvent } from '#machines/stream/playback.machine.ts';
import { playRoutes } from '#protocol/stream/routes.ts';
import { connectionActivity } from './connection.ts';
import { loadHls, playHls } from './play-hls.ts';
import { playWebRtc } from './play-webrtc.ts';
import { remembered } from './remembered.ts';
import type { Stage } from './stage.ts';
import { warmUpWebRtc } from './webrtc.ts';

export const lastPreference = remembered('transport', z.enum(['auto', 'webrtc', 'hls']), 'auto');

export const warmUpPlayback = (): Promise<unknown> => Promise.all([warmUpWebRtc(), loadHls()]);

export function bindPlayback(app: App, stage: Stage): typeof playbackMachine {
  return playbackMachine.provide({
    actors: {
      requestToken: fromPromise(({ input: { username, token }, signal }) =>
        app.api(playRoutes.play, { params: { username }, body: { token }, signal }),
      ),
      delivery: deliveryMachine.provide({
        actors: {
          webrtc: connectionActivity(stage, 'webrtc', (connection) =>
            playWebRtc(app.api, connection),
          ),
          hls: connectionActivity(stage, 'hls', playHls),
        },
        actions: { report: sendParent((_, report: DeliveryReport) => report) },
      }),
      watchBrowser: fromCallback(({ sendBack }) => {
        const send: (event: PlaybackEvent) => void = sendBack;
        const stops = [
          app.onIdentity(() => send({ type: 'facts.changed' })),
          stage.onBlocked('video', () => send({ type: 'autoplay.blocked' })),
        ];
        return () => stops.forEach((stop) => stop());
      }),
    },
    actions: {
      rememberPreference: (_, preference) => lastPreference.write(preference),
      show: (_, transport) => stage.show(transport),
      resume: stage.resume,
      blank: stage.blank,
    },
  });
}
