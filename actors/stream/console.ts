import { fromCallback, fromPromise, type Actor } from 'xstate';
import type { Command } from '#actors/shell/action.ts';
import type { App } from '#actors/shell/app.ts';
import { consoleMachine, type ConsoleEvent } from '#machines/stream/console.machine.ts';
import { streamEvents } from '#protocol/stream/events.ts';
import { broadcastRoutes } from '#protocol/stream/routes.ts';
import { streamingTech } from '#protocol/stream/video.ts';
import { remembered } from './remembered.ts';

export type ConsoleActor = Actor<typeof consoleMachine>;

/** Kept by browser, as a model may use OBS at the desk and the camera on a phone. */
export const lastSource = remembered('source', streamingTech, 'webrtc');

export const holdPicture: Command<boolean> = (app, isHeld) =>
  app.api(isHeld ? broadcastRoutes.takeBreak : broadcastRoutes.backToPublic, {});

export function bindConsole(app: App): typeof consoleMachine {
  return consoleMachine.provide({
    actors: {
      fetchSettings: fromPromise(({ signal }) => app.api(broadcastRoutes.settings, { signal })),
      rotateKey: fromPromise(() => app.api(broadcastRoutes.rotateKey, {})),
      stopRemote: fromPromise<unknown, void>(() => app.api(broadcastRoutes.stop, { body: {} })),
      hearIngest: fromCallback(({ sendBack }) =>
        app.onLobbyEvent(streamEvents.ingestInfo, () =>
          sendBack({ type: 'ingest.changed' } satisfies ConsoleEvent),
        ),
      ),
    },
    actions: {
      rememberSource(_, source) {
        lastSource.write(source);
        app
          .api(broadcastRoutes.saveSettings, { body: { streaming_tech: source } })
          .catch(app.toastFailure);
      },
      toastFailure: (_, { error }) => app.toastFailure(error),
      toastRotated: () =>
        app.toast({ appearance: 'success', text: { key: 'broadcast:obs.rotated' } }),
    },
  });
}
