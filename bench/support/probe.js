// Loaded into each Node server under measurement, ours and the peer's alike.
import { mkdirSync, writeFileSync } from 'node:fs';
import { Session } from 'node:inspector';
import { join } from 'node:path';
import { isMainThread } from 'node:worker_threads';

process.on('SIGUSR2', () => {
  for (let pass = 0; pass < 3; pass++) globalThis.gc();
  const { heapUsed, external, rss } = process.memoryUsage();
  console.log(`memory ${JSON.stringify({ live: heapUsed + external, resident: rss })}`);
});

const folder = process.env.BENCH_PROFILES;
if (folder && isMainThread) {
  mkdirSync(folder, { recursive: true });
  const session = new Session();
  session.connect();
  session.post('Profiler.enable');
  session.post('Profiler.start');
  process.on('exit', () =>
    session.post('Profiler.stop', (_, { profile }) =>
      writeFileSync(join(folder, `${process.pid}.cpuprofile`), JSON.stringify(profile)),
    ),
  );
}
