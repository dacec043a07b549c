import type { Logger } from 'pino';

type Task = () => unknown;

/** Lets each part say how it starts and stops, so that nothing else needs to know. */
export interface Lifecycle {
  /** Runs in order, once every area exists and before the web server listens. */
  onStart: (task: Task) => void;
  /** Runs in reverse order, so a part stops before the parts that it was built on. */
  onStop: (task: Task) => void;
  start: () => Promise<void>;
  stop: () => Promise<void>;
}

export function createLifecycle(log: Pick<Logger, 'error'>): Lifecycle {
  const starts: Task[] = [];
  const stops: Task[] = [];
  let stopped: Promise<void> | undefined;

  async function stopAll(): Promise<void> {
    for (let task = stops.pop(); task; task = stops.pop()) {
      try {
        await task();
      } catch (error) {
        log.error({ err: error }, 'a part failed to stop');
      }
    }
  }

  return {
    onStart: (task) => void starts.push(task),
    onStop: (task) => void stops.push(task),
    async start() {
      for (const task of starts) await task();
    },
    stop: () => (stopped ??= stopAll()),
  };
}
