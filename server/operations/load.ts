import { createReadStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { createGunzip } from 'node:zlib';
import { sql } from 'kysely';
import type { Database, Tx } from '#server/platform/db/database.ts';
import type { Migrations } from '#server/platform/db/tables.ts';
import { OperatorError } from '#server/platform/settings.ts';
import { fileOfTable, manifest, MANIFEST_FILE, ROWS_PER_PAGE, type Manifest } from './dump.ts';

const NEWER = 'This backup was made by a newer Footlight. Upgrade this one first.';

export async function readManifest(folder: string, migrations: Migrations): Promise<Manifest> {
  const text = await readFile(join(folder, MANIFEST_FILE), 'utf8').catch(() => {
    throw new OperatorError('This file is not a Footlight backup: it has no manifest.');
  });
  const described = manifest.safeParse(JSON.parse(text)).data;
  if (!described?.migrations.every(({ name }) => name in migrations))
    throw new OperatorError(NEWER);
  return described;
}

async function loadTable(
  tx: Tx,
  folder: string,
  { name, rows }: Manifest['tables'][number],
): Promise<void> {
  const table = sql.id(name);
  const { rows: stored } = await sql<{ name: string }>`
    select attname as name from pg_attribute
    where attrelid = quote_ident(${name})::regclass and attnum > 0 and not attisdropped and attgenerated = ''
    order by attnum`.execute(tx);
  const columns = sql.join(stored.map((column) => sql.id(column.name)));
  let count = 0;
  let page: string[] = [];
  async function flush(): Promise<void> {
    if (page.length === 0) return;
    await sql`insert into ${table} (${columns}) overriding system value
      select ${columns} from unnest(${page}::text[]::${table}[])`.execute(tx);
    count += page.length;
    page = [];
  }

  // Triggers have had their say: what they wrote is in the backup too.
  await sql`alter table ${table} disable trigger user`.execute(tx);
  // A migration may have put rows there.
  await sql`delete from ${table}`.execute(tx);
  const input = createReadStream(join(folder, fileOfTable(name))).pipe(createGunzip());
  for await (const line of createInterface({ input })) {
    if (page.push(JSON.parse(line) as string) === ROWS_PER_PAGE) await flush();
  }
  await flush();
  await sql`alter table ${table} enable trigger user`.execute(tx);
  if (count !== rows)
    throw new OperatorError(`The backup has ${count} of the ${rows} rows of ${name}.`);
}

/**
 * Rebuilds a dump in an empty database, all or nothing, as the release that made it had it. It
 * needs no superuser, so foreign keys are dropped for the load and checked as they are put back.
 */
export function loadDatabase(
  db: Database,
  folder: string,
  dump: Manifest,
  migrations: Migrations,
): Promise<void> {
  return db.transaction(async (tx) => {
    for (const { name, timestamp } of dump.migrations) {
      await sql.raw(migrations[name] ?? '').execute(tx);
      await sql`insert into kysely_migration (name, timestamp) values (${name}, ${timestamp})`.execute(
        tx,
      );
    }
    const { rows: keys } = await sql<{ owner: string; name: string; definition: string }>`
      select relname as owner, conname as name, pg_get_constraintdef(pg_constraint.oid) as definition
      from pg_constraint join pg_class on pg_class.oid = conrelid
      where contype = 'f' and connamespace = current_schema()::regnamespace`.execute(tx);

    for (const { owner, name } of keys)
      await sql`alter table ${sql.id(owner)} drop constraint ${sql.id(name)}`.execute(tx);
    for (const table of dump.tables) await loadTable(tx, folder, table);
    for (const { owner, name, definition } of keys)
      await sql`alter table ${sql.id(owner)} add constraint ${sql.id(name)} ${sql.raw(definition)}`.execute(
        tx,
      );
    for (const { name, value } of dump.sequences)
      await sql`select setval(quote_ident(${name})::regclass, ${value}::bigint)`.execute(tx);
  });
}
