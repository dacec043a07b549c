import { fromCallback, fromPromise } from 'xstate';
import type { App } from '#actors/shell/app.ts';
import { broadcastMachine, type BroadcastEvent } from '#machines/stream/broadcast.machine.ts';
import { broadcastRoutes } from '#protocol/stream/routes.ts';
import { releaseOn } from './connection.ts';
import { interceptLeaving, keepScreenAwake } from './guard-page.ts';
import { publishActivity } from './publish.ts';
import type { ConsoleActor } from './console.ts';

/** `desk` is the running `console` chart, whose reports say whether we are live. */
export function bindBroadcast(app: App, desk: ConsoleActor): typeof broadcastMachine {
  const maxBitsPerSecond = (): number =>
    // The rest is left for sound, resent packets and the encoder's overshoot.
    (desk.getSnapshot().context.settings?.max_bitrate_kbps ?? Infinity) * 700;

  return broadcastMachine.provide({
    actors: {
      publish: publishActivity(app.api, maxBitsPerSecond),
      attend: fromCallback(({ sendBack }) => {
        const send: (event: BroadcastEvent) => void = sendBack;
        const onAir = new AbortController();
        const reports = desk.on('broadcast.reported', ({ state }) =>
          send({ type: 'server.reported', state, atMs: Date.now() }),
        );
        releaseOn(onAir.signal, () => reports.unsubscribe());
        releaseOn(onAir.signal, app.holdPage());
        keepScreenAwake(onAir.signal);
        interceptLeaving(onAir.signal, (path) => send({ type: 'leave.request', path }));
        return () => onAir.abort();
      }),
      check: fromPromise(async ({ signal }) => {
        const { broadcast } = await app.api(broadcastRoutes.state, { signal });
        return { state: broadcast, atMs: Date.now() };
      }),
      stop: fromPromise(async ({ input: { streamName } }) => {
        // Without a name, the call would end a broadcast that is not ours.
        if (streamName === null) return;
        await app.api(broadcastRoutes.stop, { body: { stream_name: streamName }, keepalive: true });
      }),
    },
    actions: {
      // Once this step is over, when nothing intercepts the move any more.
      navigate: (_, path) => queueMicrotask(() => app.navigate(path ?? '/')),
    },
  });
}
