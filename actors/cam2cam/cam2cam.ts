import { fromCallback, type EventObject } from 'xstate';
import { openRemedy } from '#actors/billing/remedy.ts';
import { onSocketEvent } from '#actors/realtime/events.ts';
import { stopAll, type RoomSocket } from '#actors/room/socket.ts';
import type { Command } from '#actors/shell/action.ts';
import type { App } from '#actors/shell/app.ts';
import type { Loader } from '#actors/shell/resource.ts';
import { releaseOn } from '#actors/stream/connection.ts';
import { sendOverLink } from '#actors/stream/links.ts';
import { viewerCamera } from '#actors/stream/viewer-camera.ts';
import {
  cam2camMachine,
  type Cam2camEvent,
  type ShareRequest,
} from '#machines/cam2cam/cam2cam.machine.ts';
import { cam2camEvents } from '#protocol/cam2cam/events.ts';
import { cam2camRoutes, type SharedCamera } from '#protocol/cam2cam/routes.ts';
import { CAM2CAM_LINK } from '#protocol/cam2cam/rules.ts';

type Send = (event: Cam2camEvent) => void;

export const loadSharedCameras: Loader<SharedCamera[]> = async (app, _, signal) =>
  (await app.api(cam2camRoutes.list, { signal })).cameras;

export const stopCamera: Command<number> = (app, id) =>
  app.api(cam2camRoutes.stop, { body: { id }, keepalive: true });

export function bindCam2cam(app: App, username: string, socket: RoomSocket): typeof cam2camMachine {
  async function share(request: ShareRequest, signal: AbortSignal, send: Send): Promise<void> {
    const body = { mode: request.mode, price_per_minute: request.pricePerMinute };
    // Not aborted on leaving: only its answer says which camera to stop.
    const { id } = (await app.api(cam2camRoutes.start, { params: { username }, body })).camera;
    // If this is lost, the closing connection ends it.
    releaseOn(signal, () => void stopCamera(app, id, '').catch(() => {}));
    releaseOn(signal, app.holdPage());
    send({ type: 'share.started', id });
    const link = { kind: CAM2CAM_LINK, id: String(id) };
    const fail = (): void => send({ type: 'share.failed', error: null });
    await sendOverLink({ api: app.api, link, signal, fail }, request.stream);
  }

  return cam2camMachine.provide({
    actors: {
      camera: viewerCamera,
      share: fromCallback<EventObject, ShareRequest>(({ input, sendBack }) => {
        const send: Send = sendBack;
        const wanted = new AbortController();
        share(input, wanted.signal, send).catch((error: unknown) =>
          send({ type: 'share.failed', error }),
        );
        return () => wanted.abort();
      }),
      hearServer: fromCallback<EventObject, void>(({ sendBack }) => {
        const send: Send = sendBack;
        return stopAll([
          onSocketEvent(socket, cam2camEvents.ready, ({ id }) => send({ type: 'share.ready', id })),
          onSocketEvent(socket, cam2camEvents.end, ({ id, reason, tokens }) => {
            send({ type: 'share.ended', id });
            const text = { key: `cam2cam:ended.${reason}`, values: { count: tokens } };
            app.toast({ appearance: 'info', text });
          }),
        ]);
      }),
    },
    actions: {
      offerRemedy: (_, { error }) => void openRemedy(app, error),
    },
  });
}
