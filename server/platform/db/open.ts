import { join } from 'node:path';
import { sql } from 'kysely';
import type { Logger } from 'pino';
import { createDatabase, type Database } from './database.ts';
import { openEmbeddedPool } from './embedded.ts';
import { migrate } from './migrate.ts';
import { openPostgresPool } from './postgres.ts';
import { withPreparedStatements } from './prepared.ts';
import type { Migrations } from './tables.ts';

export interface DatabaseOptions {
  url: string | undefined;
  /** A data folder that the caller has locked. */
  dataPath: string;
  migrations: Migrations;
  log: Pick<Logger, 'warn'>;
  /** See {@link createDatabase}. It has no effect on the embedded engine. */
  isTrusting?: boolean;
}

export const embeddedFolder = (dataPath: string): string => join(dataPath, 'database');

/** Opens the database as it is. */
export async function connectDatabase({
  url,
  dataPath,
  log,
  isTrusting,
}: Omit<DatabaseOptions, 'migrations'>): Promise<Database> {
  return url
    ? createDatabase(
        'postgres',
        withPreparedStatements(await openPostgresPool(url, log)),
        isTrusting,
      )
    : createDatabase('embedded', await openEmbeddedPool(embeddedFolder(dataPath)));
}

/** Opens and migrates the database. `db.root.destroy()` closes it. */
export async function openDatabase({ migrations, ...where }: DatabaseOptions): Promise<Database> {
  const db = await connectDatabase(where);
  try {
    await migrate(db, migrations);
  } catch (error) {
    await db.root.destroy();
    throw error;
  }
  return db;
}

/** The embedded engine runs neither by itself, and its files would grow without end. */
export async function vacuumAndCheckpoint(db: Database): Promise<void> {
  const tables = await sql<{ name: string }>`
    select tablename as name from pg_tables where schemaname = 'public'`.execute(db.root);
  // Table by table, so that a tip never waits for all of them.
  for (const { name } of tables.rows) await sql`vacuum analyze ${sql.table(name)}`.execute(db.root);
  await sql`checkpoint`.execute(db.root);
}
