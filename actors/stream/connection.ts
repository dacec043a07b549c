import { fromCallback, type CallbackActorLogic, type EventObject } from 'xstate';
import type { DeliveryEvent, Transport, Viewing } from '#machines/stream/delivery.machine.ts';
import type { Screen, Stage } from './stage.ts';
import { watchFrames } from './watch-frames.ts';

export interface Connection {
  grant: Viewing;
  screen: Screen;
  /** Aborted when the connection is no longer wanted. */
  signal: AbortSignal;
  fail: () => void;
}

/** Runs `release` when the signal is aborted, or at once and with a throw if it already is. */
export function releaseOn(signal: AbortSignal, release: () => void): void {
  if (signal.aborted) release();
  signal.throwIfAborted();
  signal.addEventListener('abort', release);
}

/** Makes an activity of `connect`, which tells its chart when the picture starts and stops. */
export function connectionActivity(
  stage: Stage,
  transport: Transport,
  connect: (connection: Connection) => Promise<void>,
): CallbackActorLogic<EventObject, Viewing> {
  return fromCallback(({ input: grant, sendBack }) => {
    const send: (event: DeliveryEvent) => void = sendBack;
    const fail = (): void => send({ type: `${transport}.failed` });
    const wanted = new AbortController();
    const { signal } = wanted;
    const screen = stage.borrow(transport);
    const unwatch = watchFrames(screen.video, {
      onFirstFrame: () => send({ type: `${transport}.playing` }),
      onStall: fail,
    });
    screen.video.addEventListener('error', fail, { signal });
    // Live video has no pause, but browsers pause it in a hidden tab or for a phone call.
    document.addEventListener('visibilitychange', screen.play, { signal });
    connect({ grant, screen, signal, fail }).catch(fail);

    return () => {
      unwatch();
      // Before the connection closes and takes the last frame with it.
      screen.holdLastFrame();
      wanted.abort();
      screen.release();
    };
  });
}
