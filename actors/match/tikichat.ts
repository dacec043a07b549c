import { fromCallback, fromPromise, type EventObject } from 'xstate';
import type { App } from '#actors/shell/app.ts';
import { sendOverLink } from '#actors/stream/links.ts';
import { viewerCamera } from '#actors/stream/viewer-camera.ts';
import { tikichatMachine, type TikichatEvent } from '#machines/match/tikichat.machine.ts';
import { tikichatEvents, tikichatRoutes } from '#protocol/match/tikichat.ts';
import { follow, keepPlace } from './activities.ts';

export function bindTikichat(app: App): typeof tikichatMachine {
  return tikichatMachine.provide({
    actors: {
      camera: viewerCamera,
      keepPlace: keepPlace(app, () => app.api(tikichatRoutes.stop, { keepalive: true })),
      askForNext: fromPromise(({ input: body, signal }) =>
        app.api(tikichatRoutes.next, { body, signal }),
      ),
      follow: follow(app, tikichatEvents, (signal) => app.api(tikichatRoutes.data, { signal })),
      sendCamera: fromCallback<EventObject, { link: string; stream: MediaStream }>(
        ({ input, sendBack }) => {
          const fail = (): void => sendBack({ type: 'link.failed' } satisfies TikichatEvent);
          const wanted = new AbortController();
          const link = { kind: 'tikichat', id: input.link };
          sendOverLink({ api: app.api, link, signal: wanted.signal, fail }, input.stream).catch(
            fail,
          );
          return () => wanted.abort();
        },
      ),
    },
  });
}
