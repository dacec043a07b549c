import { fromCallback, fromPromise, type EventObject } from 'xstate';
import type { App } from '#actors/shell/app.ts';
import { sendOverLink } from '#actors/stream/links.ts';
import { viewerCamera } from '#actors/stream/viewer-camera.ts';
import { speedDateMachine, type SpeedDateEvent } from '#machines/match/speed-date.machine.ts';
import {
  speedDateEvents,
  speedDateRefusals,
  speedDateRoutes as routes,
  type DateStanding,
} from '#protocol/match/speed-date.ts';
import { follow, keepPlace } from './activities.ts';

const streamOut = ({ api }: App) =>
  fromCallback<EventObject, { stream: MediaStream }>(({ input, sendBack }) => {
    const send: (event: SpeedDateEvent) => void = sendBack;
    const fail = (): void => send({ type: 'link.failed' });
    const wanted = new AbortController();
    const { signal } = wanted;
    api(routes.video, { signal }).then(
      ({ broadcastUsername, c2cServer, videoPlayToken: id }) =>
        broadcastUsername && c2cServer && id
          ? sendOverLink(
              { api, link: { kind: 'speed-date', id }, signal, fail },
              input.stream,
            ).catch(fail)
          : send({ type: 'streamOut.failed', fault: 'incomplete' }),
      (error: unknown) =>
        speedDateRefusals.date_over.is(error)
          ? fail()
          : send({ type: 'streamOut.failed', fault: 'unavailable' }),
    );
    return () => wanted.abort();
  });

export function bindSpeedDate(app: App): typeof speedDateMachine {
  const { api } = app;
  let toBroadcastUsername: string | undefined;
  function noted(standing: DateStanding): DateStanding {
    toBroadcastUsername = standing.match?.broadcastUsername;
    return standing;
  }

  return speedDateMachine.provide({
    actors: {
      camera: viewerCamera,
      keepPlace: keepPlace(app, () =>
        api(routes.stop, { body: { block: false, toBroadcastUsername }, keepalive: true }),
      ),
      requestMatch: fromPromise(async ({ input: { genders, blocked }, signal }) => {
        // Without the signal, so that pressing Stop straight after Block still blocks.
        if (blocked)
          await api(routes.stop, { body: { block: true, toBroadcastUsername: blocked } });
        return noted(await api(routes.request, { body: { streamActive: true, genders }, signal }));
      }),
      follow: follow(app, speedDateEvents, (signal) =>
        api(routes.update, { body: { streamActive: true }, signal }).then(noted),
      ),
      streamOut: streamOut(app),
      acceptPrivate: fromPromise(({ input: { model, key }, signal }) =>
        api(routes.accept, { body: { broadcastUsername: model }, idempotencyKey: key, signal }),
      ),
    },
    actions: {
      enterPrivate(_, { match }) {
        if (match?.offer) app.navigate(`/${match.username}`);
      },
    },
  });
}
