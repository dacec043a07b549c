import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import getPort from 'get-port';
import { findProgram } from '../platform/tools.ts';

export const findValkey = (): string | undefined => findProgram('valkey-server', 'redis-server');

export interface TestValkey {
  url: string;
  /** Ends it without warning. All that it held is lost. */
  kill: () => Promise<void>;
  /** Starts it again on the same port. */
  start: () => Promise<void>;
}

/** Starts a throwaway Valkey or Redis on loopback. */
export async function startValkey(): Promise<TestValkey> {
  const port = await getPort();
  let server: ChildProcess | undefined;

  async function start(): Promise<void> {
    const program = findValkey();
    if (!program)
      throw new Error('This test needs Valkey or Redis. `npm run test:full` installs one.');
    const flags = ['--bind', '127.0.0.1', '--port', String(port), '--save', ''];
    const started = (server = spawn(program, flags, { stdio: ['ignore', 'pipe', 'inherit'] }));
    await new Promise<void>((resolve, reject) => {
      let log = '';
      started.stdout.on('data', (chunk: Buffer) => {
        log = (log + chunk.toString()).slice(-4000);
        if (log.includes('Ready to accept connections')) resolve();
      });
      started.once('exit', () => reject(new Error(`Valkey did not start:\n${log}`)));
    });
  }

  await start();
  return {
    url: `redis://127.0.0.1:${port}`,
    start,
    async kill() {
      if (server?.kill('SIGKILL')) await once(server, 'exit');
    },
  };
}
