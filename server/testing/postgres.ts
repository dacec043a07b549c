import { execFileSync, spawn } from 'node:child_process';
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

/** Starts a throwaway PostgreSQL on loopback. It refuses to run as root, so root runs it as nobody. */
export async function startPostgres(
  extraFlags: string[] = [],
): Promise<{ url: string; stop: () => Promise<void> }> {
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
  const server = spawn(join(programs, 'postgres'), [...flags, ...extraFlags], {
    ...options,
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const exited = once(server, 'exit');

  await new Promise<void>((resolve, reject) => {
    let log = '';
    server.stderr.on('data', (chunk: Buffer) => {
      log = (log + chunk.toString()).slice(-4000);
      if (log.includes('ready to accept connections')) resolve();
    });
    void exited.then(() => reject(new Error(`PostgreSQL did not start:\n${log}`)));
  });

  return {
    url: `postgres://footlight@127.0.0.1:${port}/postgres`,
    async stop() {
      server.kill('SIGQUIT');
      await exited;
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
