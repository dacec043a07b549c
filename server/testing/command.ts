import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { PROJECT_ROOT } from '../platform/build.ts';
import type { Environment } from '../platform/settings.ts';

export interface RunningCommand {
  process: ChildProcess;
  /** Everything printed so far, on either stream. */
  output: () => string;
  ended: Promise<{ code: number | null; output: string }>;
  /** For `demo` and `serve`: the address, once the site is ready. */
  ready: () => Promise<string>;
}

/** Runs the real `footlight` command in a process of its own, without its set-up. */
export function footlight(args: (string | number)[], env: Environment = {}): RunningCommand {
  const child = spawn(
    process.execPath,
    ['--import', 'tsx', join(PROJECT_ROOT, 'server/cli/main.ts'), ...args.map(String)],
    {
      cwd: PROJECT_ROOT,
      env: { ...process.env, DATABASE_URL: '', ...env },
    },
  );
  let output = '';
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (chunk: Buffer) => (output += chunk.toString()));
  const ended = once(child, 'close').then(() => ({ code: child.exitCode, output }));

  const ready = (): Promise<string> =>
    new Promise((resolve, reject) => {
      const look = (): void => {
        const url = /Footlight is ready at (\S+)/.exec(output)?.[1];
        if (url) resolve(url);
      };
      child.stdout.on('data', look);
      look();
      void ended.then(() => reject(new Error(`Footlight ended before it was ready:\n${output}`)));
    });

  return { process: child, output: () => output, ended, ready };
}
