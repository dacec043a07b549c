import { execFileSync, spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import getPort from 'get-port';
import { findProgram } from '../platform/tools.ts';

const DEBIAN_FOLDER = '/usr/lib/postgresql';
const NOBODY = 65534;

/** The folder of PostgreSQL's server programs. Debian keeps them off the PATH. */
export function findPostgres(): string | undefined {
  const versions = existsSync(DEBIAN_FOLDER) ? readdirSync(DEBIAN_FOLDER).sort().reverse() : [];
  const initdb =
    versions.map((version) => join(DEBIAN_FOLDER, version, 'bin/initdb')).find(existsSync) ??
    findProgram('initdb');
  return initdb && dirname(initdb);
}

export interface TestPostgres {
  url: string;
  /** Ends it without warning. */
  kill: () => Promise<void>;
  /** Starts it again on the same port and data. */
  start: () => Promise<void>;
  stop: () => Promise<void>;
}

/** Starts a throwaway PostgreSQL on loopback. It refuses to run as root, so root runs it as nobody. */
export async function startPostgres(extraFlags: string[] = []): Promise<TestPostgres> {
  const programs = findPostgres();
  if (!programs) throw new Error('PostgreSQL is not installed. `npm test` says how to get it.');
  const folder = mkdtempSync(join(tmpdir(), 'footlight-postgres-'));
  const isRoot = process.getuid?.() === 0;
  if (isRoot) chownSync(folder, NOBODY, NOBODY);
  const options = {
    cwd: folder,
    env: { ...process.env, LC_ALL: 'C' },
    ...(isRoot && { uid: NOBODY, gid: NOBODY }),
  };

  execFileSync(
    join(programs, 'initdb'),
    ['-D', folder, '-U', 'footlight', '-A', 'trust', '-E', 'UTF8', '--no-sync'],
    options,
  );
  const port = await getPort();
  const flags = ['-D', folder, '-h', '127.0.0.1', '-p', String(port), '-k', '', '-N', '300'];
  flags.push(...extraFlags);
  const program = join(programs, 'postgres');
  let running: { server: ChildProcess; exited: Promise<unknown> } | undefined;

  function start(): Promise<void> {
    const server = spawn(program, flags, { ...options, stdio: ['ignore', 'ignore', 'pipe'] });
    // Not `exit`: its children hold the log open, and the folder is free only once they are gone.
    const exited = once(server, 'close');
    running = { server, exited };
    return new Promise((resolve, reject) => {
      let log = '';
      server.stderr.on('data', (chunk: Buffer) => {
        log = (log + chunk.toString()).slice(-4000);
        if (log.includes('ready to accept connections')) resolve();
      });
      void exited.then(() => reject(new Error(`PostgreSQL did not start:\n${log}`)));
    });
  }

  async function end(signal: NodeJS.Signals): Promise<void> {
    running?.server.kill(signal);
    await running?.exited;
  }

  await start();
  return {
    url: `postgres://footlight@127.0.0.1:${port}/postgres`,
    start,
    kill: () => end('SIGKILL'),
    async stop() {
      await end('SIGQUIT');
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
