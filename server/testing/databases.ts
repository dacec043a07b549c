import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { cp, mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { migrations } from '../migrations.ts';
import { PROJECT_ROOT } from '../platform/build.ts';
import type { Database } from '../platform/db/database.ts';
import { embeddedFolder, openDatabase } from '../platform/db/open.ts';
import type { Environment } from '../platform/settings.ts';
import { fingerprint } from '../platform/signer.ts';

export type Engine = Database['engine'];

/** For `describe.each(ENGINES)`. `npm test` names both, and other tests use the first. */
export const ENGINES = (process.env.TEST_ENGINES ?? 'embedded').split(',') as Engine[];

/** For slow tests in which the engine plays a small part. Only `npm run test:full` names both. */
export const SOME_ENGINES = process.env.TEST_FULL ? ENGINES : ENGINES.slice(0, 1);

/** A data folder and a database that nothing else uses. */
export interface Storage {
  dataPath: string;
  env: Environment;
  remove: () => Promise<void>;
}

/** Creating an embedded database takes seconds, so tests copy one that is already migrated. */
async function migratedTemplate(): Promise<string> {
  const cache = join(PROJECT_ROOT, '.cache/test-databases');
  const template = join(cache, fingerprint(JSON.stringify(migrations)).slice(0, 12));
  if (!existsSync(template)) {
    await mkdir(cache, { recursive: true });
    const dataPath = await mkdtemp(`${template}-`);
    await (
      await openDatabase({ url: undefined, dataPath, migrations, log: { warn() {} } })
    ).root.destroy();
    // Another test process may have finished the same template first.
    await rename(dataPath, template).catch(() => rm(dataPath, { recursive: true }));
  }
  return embeddedFolder(template);
}

async function createPostgresDatabase(): Promise<string> {
  const server = process.env.TEST_POSTGRES_URL;
  if (!server)
    throw new Error('No PostgreSQL is running for the tests. Set TEST_ENGINES=postgres.');
  const name = `test_${randomUUID().replaceAll('-', '')}`;
  const client = new pg.Client(server);
  await client.connect();
  await client.query(`create database ${name}`).finally(() => client.end());
  return new URL(name, server).href;
}

export async function createStorage(engine: Engine): Promise<Storage> {
  const dataPath = await mkdtemp(join(tmpdir(), 'footlight-'));
  if (engine === 'embedded')
    await cp(await migratedTemplate(), embeddedFolder(dataPath), { recursive: true });
  return {
    dataPath,
    env: { DATABASE_URL: engine === 'postgres' ? await createPostgresDatabase() : undefined },
    remove: () => rm(dataPath, { recursive: true, force: true }),
  };
}
