import type { Expression } from 'kysely';
import type { Logger } from 'pino';
import { Counter, type Registry } from 'prom-client';

/** Gives a query that finds a row if there is work, or `true` if there is work regardless. */
export type Cue = () => Expression<unknown> | true;

export interface Job {
  /** Runs the job now, or once more if it is already running. */
  run: () => Promise<void>;
  /**
   * Lets the timer pass the job over until one of the cues finds work. The jobs of one interval
   * share a statement for this, so that a quiet site does not ask a dozen questions a second.
   */
  onlyWhen: (...cues: Cue[]) => Job;
}

/** Says for each group of queries whether any of them finds a row. */
export type FindWork = (groups: Expression<unknown>[][]) => Promise<boolean[]>;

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

interface Listed {
  intervalMs: number;
  cues: Cue[];
  run: Job['run'];
  settled: () => Promise<void>;
}

/** Makes the tick of a timer that these jobs share. */
function tickOf(jobs: Listed[], findWork: FindWork, log: Logger): () => void {
  let isAsking = false;
  return () => {
    const unsure: { job: Listed; queries: Expression<unknown>[] }[] = [];
    for (const job of jobs) {
      const queries = job.cues.map((cue) => cue());
      if (queries.length > 0 && queries.every((query) => query !== true))
        unsure.push({ job, queries });
      else void job.run();
    }
    if (isAsking || unsure.length === 0) return;
    isAsking = true;
    void findWork(unsure.map(({ queries }) => queries))
      .catch((error: unknown) => {
        log.warn({ err: error }, 'could not ask which jobs have work, so all of them run');
        return unsure.map(() => true);
      })
      .then((found) => {
        isAsking = false;
        for (const [place, { job }] of unsure.entries()) if (found[place]) void job.run();
      });
  };
}

export function createJobs(log: Logger, findWork: FindWork, metrics?: Registry): Jobs {
  const failures = new Counter({
    name: 'footlight_job_failures_total',
    help: 'Runs of repeating work that failed.',
    labelNames: ['task'],
    registers: metrics ? [metrics] : [],
  });
  const jobs: Listed[] = [];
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
      const cues: Cue[] = [];
      jobs.push({ run, intervalMs, cues, settled: () => last });
      const job: Job = {
        run,
        onlyWhen(...given) {
          cues.push(...given);
          return job;
        },
      };
      return job;
    },
    async runAll() {
      for (const job of jobs) await job.run();
    },
    start() {
      for (const ms of new Set(jobs.map(({ intervalMs }) => intervalMs))) {
        const sharing = jobs.filter(({ intervalMs }) => intervalMs === ms);
        timers.push(setInterval(tickOf(sharing, findWork, log), ms));
      }
    },
    async stop() {
      stopping.abort();
      timers.forEach(clearInterval);
      await Promise.all(jobs.map((job) => job.settled()));
    },
  };
}
