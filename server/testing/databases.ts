import { createHash, randomUUID } from 'node:crypto';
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

const SCHEMA = createHash('sha256').update(JSON.stringify(migrations)).digest('hex').slice(0, 12);

/** Migrating a database takes seconds, so tests copy one that is already migrated. */
async function migratedTemplate(): Promise<string> {
  const cache = join(PROJECT_ROOT, '.cache/test-databases');
  const template = join(cache, SCHEMA);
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

/** Made under another name first, so that no test copies it half migrated. */
async function ensurePostgresTemplate(client: pg.Client, server: string): Promise<string> {
  const name = `template_${SCHEMA}`;
  if ((await client.query('select from pg_database where datname = $1', [name])).rowCount)
    return name;
  const draft = newName();
  await client.query(`create database ${draft}`);
  const url = new URL(draft, server).href;
  await (await openDatabase({ url, dataPath: '', migrations, log: { warn() {} } })).root.destroy();
  // Another test process may have finished the same template first.
  await client.query(`alter database ${draft} rename to ${name}`).catch(() => {});
  return name;
}

const newName = (): string => `test_${randomUUID().replaceAll('-', '')}`;

async function createPostgresDatabase(isMigrated: boolean): Promise<string> {
  const server = process.env.TEST_POSTGRES_URL;
  if (!server)
    throw new Error('No PostgreSQL is running for the tests. Set TEST_ENGINES=postgres.');
  const name = newName();
  const client = new pg.Client(server);
  await client.connect();
  try {
    const template = isMigrated ? await ensurePostgresTemplate(client, server) : 'template1';
    await client.query(`create database ${name} template ${template}`);
  } finally {
    await client.end();
  }
  return new URL(name, server).href;
}

/** The database has every table, unless `isMigrated` is false. */
export async function createStorage(engine: Engine, { isMigrated = true } = {}): Promise<Storage> {
  const dataPath = await mkdtemp(join(tmpdir(), 'footlight-'));
  if (engine === 'embedded' && isMigrated)
    await cp(await migratedTemplate(), embeddedFolder(dataPath), { recursive: true });
  return {
    dataPath,
    env: {
      DATABASE_URL: engine === 'postgres' ? await createPostgresDatabase(isMigrated) : undefined,
    },
    remove: () => rm(dataPath, { recursive: true, force: true }),
  };
}
