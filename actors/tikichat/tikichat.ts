import { fromCallback, fromPromise, type EventObject } from 'xstate';
import type { App } from '#actors/shell/app.ts';
import { commandOf } from '#actors/shell/calls.ts';
import { sendOverLink } from '#actors/stream/links.ts';
import { viewerCamera } from '#actors/stream/viewer-camera.ts';
import { tikichatMachine, type TikichatEvent } from '#machines/tikichat/tikichat.machine.ts';
import { Refusal } from '#protocol/refusal.ts';
import {
  HEARTBEAT_MS,
  TIKICHAT_LINK,
  tikichatEvents,
  tikichatRoutes,
} from '#protocol/tikichat/routes.ts';

type Send = (event: TikichatEvent) => void;

export const reportMatch = commandOf(tikichatRoutes.report);

/** The picture on screen, for a report. */
export function stillOf(video: HTMLVideoElement | null | undefined): string | null {
  if (!video?.videoWidth) return null;
  const canvas = Object.assign(document.createElement('canvas'), {
    width: video.videoWidth,
    height: video.videoHeight,
  });
  canvas.getContext('2d')?.drawImage(video, 0, 0);
  return canvas.toDataURL('image/jpeg', 0.8);
}

export function bindTikichat(app: App): typeof tikichatMachine {
  return tikichatMachine.provide({
    actors: {
      camera: viewerCamera,
      keepPlace: fromCallback(() => {
        const release = app.holdPage();
        return () => {
          release();
          // If this is lost, the place lapses and the closing connection ends the chat.
          app.api(tikichatRoutes.stop, { keepalive: true }).catch(() => {});
        };
      }),
      askForNext: fromPromise(({ input: body, signal }) =>
        app.api(tikichatRoutes.next, { body, signal }),
      ),
      follow: fromCallback(({ sendBack }) => {
        const send: Send = sendBack;
        let asking = new AbortController();
        function ask(): void {
          asking.abort();
          asking = new AbortController();
          app.api(tikichatRoutes.data, { signal: asking.signal }).then(
            (standing) => send({ type: 'standing.heard', standing }),
            (error: unknown) => {
              // Asking for the next one then meets the same refusal, and shows it.
              if (error instanceof Refusal)
                send({
                  type: 'standing.heard',
                  standing: { status: 1, match: null, isWaiting: false },
                });
            },
          );
        }
        ask();
        const timer = setInterval(ask, HEARTBEAT_MS);
        const stops = Object.values(tikichatEvents).map((event) => app.onLobbyEvent(event, ask));
        return () => {
          clearInterval(timer);
          asking.abort();
          stops.forEach((stop) => stop());
        };
      }),
      sendCamera: fromCallback<EventObject, { link: string; stream: MediaStream }>(
        ({ input, sendBack }) => {
          const fail = (): void => sendBack({ type: 'link.failed' } satisfies TikichatEvent);
          const wanted = new AbortController();
          const link = { kind: TIKICHAT_LINK, id: input.link };
          sendOverLink({ api: app.api, link, signal: wanted.signal, fail }, input.stream).catch(
            fail,
          );
          return () => wanted.abort();
        },
      ),
    },
  });
}
