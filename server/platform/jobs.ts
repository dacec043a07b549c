import type { Logger } from 'pino';
import { Counter, type Registry } from 'prom-client';

export interface Job {
  /** Runs the job now, or once more if it is already running. */
  run: () => Promise<void>;
}

/**
 * Repeating work. Every process runs every job, so a job keeps its state in rows and claims them
 * with `for update skip locked`. A job never overlaps itself, and a failure is logged and retried.
 */
export interface Jobs {
  /** Stopping waits for `work`, so one that can go on for long gives up once `stopping` says so. */
  every: (
    intervalMs: number,
    name: string,
    work: (stopping: AbortSignal) => Promise<unknown>,
  ) => Job;
  /** Runs every job once, as after the clock has jumped. */
  runAll: () => Promise<void>;
  start: () => void;
  stop: () => Promise<void>;
}

export function createJobs(log: Logger, metrics?: Registry): Jobs {
  const failures = new Counter({
    name: 'footlight_job_failures_total',
    help: 'Runs of repeating work that failed.',
    labelNames: ['task'],
    registers: metrics ? [metrics] : [],
  });
  const jobs: (Job & { intervalMs: number; settled: () => Promise<void> })[] = [];
  const timers: NodeJS.Timeout[] = [];
  const stopping = new AbortController();

  return {
    every(intervalMs, name, work) {
      let last = Promise.resolve();
      let isQueued = false;
      const attempt = async (): Promise<void> => {
        isQueued = false;
        if (stopping.signal.aborted) return;
        await work(stopping.signal).catch((error: unknown) => {
          failures.inc({ task: name });
          log.error({ err: error, job: name }, 'job failed');
        });
      };
      const run = (): Promise<void> => {
        if (!isQueued) last = last.then(attempt);
        isQueued = true;
        return last;
      };
      jobs.push({ run, intervalMs, settled: () => last });
      return { run };
    },
    async runAll() {
      for (const job of jobs) await job.run();
    },
    start() {
      for (const job of jobs) timers.push(setInterval(() => void job.run(), job.intervalMs));
    },
    async stop() {
      stopping.abort();
      timers.forEach(clearInterval);
      await Promise.all(jobs.map((job) => job.settled()));
    },
  };
}
