import { createWriteStream } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { sql } from 'kysely';
import * as z from 'zod/mini';
import { RELEASE } from '#server/platform/build.ts';
import type { Database, Reader } from '#server/platform/db/database.ts';

export const MANIFEST_FILE = 'manifest.json';
export const ROWS_PER_PAGE = 500;

export const manifest = z.object({
  format: z.literal(1),
  release: z.string(),
  createdAt: z.string(),
  /** In the order in which they ran, since that fixes the order of each table's columns. */
  migrations: z.array(z.object({ name: z.string(), timestamp: z.string() })),
  tables: z.array(z.object({ name: z.string().check(z.regex(/^\w+$/)), rows: z.number() })),
  sequences: z.array(z.object({ name: z.string(), value: z.string() })),
});
export type Manifest = z.output<typeof manifest>;

/** One line for each row: PostgreSQL's own text for it, as a JSON string. */
export const fileOfTable = (name: string): string => `${name}.jsonl.gz`;

/** Unlogged tables hold only what lapses by itself, such as rate counters. */
export async function tablesOf(db: Reader): Promise<string[]> {
  const { rows } = await sql<{ name: string }>`
    select relname as name from pg_class
    where relnamespace = current_schema()::regnamespace and relkind = 'r' and relpersistence = 'p'
      and relname not like 'kysely\\_%'
    order by relname`.execute(db);
  return rows.map(({ name }) => name);
}

/**
 * Opens a cursor on every table at one instant. The embedded engine has one connection, so there
 * the cursors outlive their transaction, and the site goes on between pages.
 */
async function withSnapshot<Result>(
  db: Database,
  read: (reader: Reader, tables: string[]) => Promise<Result>,
): Promise<Result> {
  const isHeld = db.engine === 'embedded';
  const open = async (tx: Reader): Promise<string[]> => {
    await sql`set transaction isolation level repeatable read, read only`.execute(tx);
    const tables = await tablesOf(tx);
    for (const name of tables) {
      await sql`declare ${sql.id(name)} no scroll cursor ${sql.raw(isHeld ? 'with' : 'without')} hold
        for select whole_row::text as row from ${sql.id(name)} whole_row`.execute(tx);
    }
    return tables;
  };
  if (!isHeld) return db.transaction(async (tx) => read(tx, await open(tx)));
  const tables = await db.transaction(open);
  return read(db.root, tables).finally(async () => {
    for (const name of tables) await sql`close ${sql.id(name)}`.execute(db.root);
  });
}

async function writeTable(reader: Reader, name: string, folder: string): Promise<number> {
  let count = 0;
  async function* pages(): AsyncGenerator<string> {
    for (;;) {
      const { rows } = await sql<{ row: string }>`
        fetch ${sql.lit(ROWS_PER_PAGE)} from ${sql.id(name)}`.execute(reader);
      if (rows.length === 0) return;
      count += rows.length;
      yield rows.map(({ row }) => `${JSON.stringify(row)}\n`).join('');
    }
  }
  await pipeline(pages, createGzip(), createWriteStream(join(folder, fileOfTable(name))));
  return count;
}

/** Writes the whole database into a folder, in a form that either engine can load. */
export function dumpDatabase(db: Database, folder: string): Promise<Manifest> {
  return withSnapshot(db, async (reader, names) => {
    const tables: Manifest['tables'] = [];
    for (const name of names) tables.push({ name, rows: await writeTable(reader, name, folder) });
    const { rows: migrations } = await sql<Manifest['migrations'][number]>`
      select name, timestamp from kysely_migration order by timestamp, name collate "C"`.execute(
      reader,
    );
    // Read last, as a sequence may be ahead of its rows but never behind them.
    const { rows: sequences } = await sql<Manifest['sequences'][number]>`
      select sequencename as name, last_value::text as value from pg_sequences
      where schemaname = current_schema() and last_value is not null`.execute(reader);
    const createdAt = new Date().toISOString();
    const described: Manifest = {
      format: 1,
      release: RELEASE,
      createdAt,
      migrations,
      tables,
      sequences,
    };
    await writeFile(join(folder, MANIFEST_FILE), JSON.stringify(described, null, 2));
    return described;
  });
}
