import type { Gesture } from '#machines/toys/toy-console.machine.ts';
import type { Device } from '#protocol/toys/records.ts';
import { HEARTBEAT_MS, PATTERN_STEP_MS, strengthAt, type Motion } from '#protocol/toys/rules.ts';
import { STILL, type Line, type Output } from './drivers/driver.ts';

/** A device for as long as the console holds it. */
export interface Session {
  /** Runs the toy until the returned function is called. */
  run: (motion: Motion) => () => void;
  perform: (gesture: Gesture) => void;
  /** Stops the toy, and lets go of the device. */
  close: () => void;
}

interface Listeners {
  onRead: (device: Device) => void;
  onFailure: () => void;
}

/**
 * Waits, by way of a message. In a hidden tab, timers that set one another are slowed to one a
 * minute, and a model who works in OBS has this tab hidden.
 */
function pause(ms: number): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
    setTimeout(() => port2.postMessage(null), ms);
  });
}

export function startSession(
  open: () => Line | Promise<Line>,
  { onRead, onFailure }: Listeners,
): Session {
  const opening = Promise.resolve().then(open);
  let isClosed = false;
  let wanted: Output | undefined;
  let sending = Promise.resolve();

  function fail(error: unknown): void {
    if (isClosed) return;
    console.warn('The toy’s device failed.', error);
    onFailure();
  }

  /** One command is on its way at a time, so that none overtakes a stop. The latest wins. */
  function set(output: Output): void {
    wanted = output;
    sending = sending
      .then(async () => {
        const line = await opening;
        const next = wanted;
        wanted = undefined;
        if (next) await line.set(next);
      })
      .catch(fail);
  }

  async function poll(line: Line): Promise<void> {
    while (!isClosed) {
      const device = await line.read();
      if (!isClosed) onRead(device);
      await pause(HEARTBEAT_MS);
    }
  }
  opening.then(poll).catch(fail);

  return {
    run(motion) {
      let isOver = false;
      void (async () => {
        for (let elapsedMs = 0; !isOver && !isClosed; elapsedMs += PATTERN_STEP_MS) {
          set({ vibrate: strengthAt(motion, elapsedMs), rotate: motion.rotation });
          await pause(PATTERN_STEP_MS);
        }
      })();
      return () => {
        isOver = true;
        set(STILL);
      };
    },
    perform: (gesture) => void opening.then((line) => line.perform?.(gesture)).catch(fail),
    close() {
      isClosed = true;
      set(STILL);
      sending.then(async () => (await opening).close?.()).catch(fail);
    },
  };
}
