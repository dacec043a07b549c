import { sql, type RawBuilder } from 'kysely';
import type { Reader } from '#server/platform/db/database.ts';
import { namesIn, type Fate } from './fate.ts';
import { FATES } from './fates.ts';

export interface Column {
  name: string;
  type: string;
  /** Its foreign key. One that is not `isRestricting` lets the row that it names be deleted. */
  target: { table: string; column: string; isRestricting: boolean } | null;
}

/** The columns of every table, as the database has them. */
export type Catalogue = Map<string, Column[]>;

export async function readCatalogue(db: Reader): Promise<Catalogue> {
  const { rows } = await sql<{ name: string; columns: Column[] }>`
    select relname as name, jsonb_agg(jsonb_build_object(
      'name', attname, 'type', format_type(atttypid, null), 'target', (
        select jsonb_build_object('table', confrelid::regclass::text, 'column', far.attname,
          'isRestricting', confdeltype in ('a', 'r'))
        from pg_constraint join pg_attribute far on far.attrelid = confrelid
          and far.attnum = confkey[array_position(conkey, own.attnum)]
        where conrelid = own.attrelid and contype = 'f' limit 1
      )) order by attnum) as columns
    from pg_class join pg_attribute own on attrelid = pg_class.oid and attnum > 0 and not attisdropped
    where relnamespace = current_schema()::regnamespace and relkind = 'r'
    group by relname order by relname`.execute(db);
  return new Map(rows.map(({ name, columns }) => [name, columns]));
}

export const fatesOf = (table: string): Fate[] => [FATES[table] ?? []].flat();

export const columnsOf = (catalogue: Catalogue, table: string): Column[] =>
  catalogue.get(table) ?? [];

/** Each table comes before those that it refers to, which is the order in which rows can go. */
export function inDeletingOrder(catalogue: Catalogue): string[] {
  const seen = new Set<string>();
  const order: string[] = [];
  function visit(table: string): void {
    if (seen.has(table)) return;
    seen.add(table);
    for (const { target } of columnsOf(catalogue, table)) if (target) visit(target.table);
    order.unshift(table);
  }
  for (const table of catalogue.keys()) visit(table);
  return order;
}

/** The condition for the rows that are the user's `own`, or for `all` that go with them. */
export function rowsOf(
  catalogue: Catalogue,
  { table, fate }: { table: string; fate: Fate },
  userId: number,
  which: 'own' | 'all',
): RawBuilder<boolean> {
  const names = [...namesIn(fate.owners), ...namesIn(which === 'all' ? fate.about : '')];
  const tests = names.flatMap((name) => {
    const { target, type } = columnsOf(catalogue, table).find((one) => one.name === name) ?? {};
    if (type?.endsWith('[]')) return sql`${userId} = any(${sql.ref(name)})`;
    if (!target || target.table === 'users') return sql`${sql.ref(name)} = ${userId}`;
    return fatesOf(target.table).map(
      (parent) => sql`${sql.ref(name)} in (
        select ${sql.ref(target.column)} from ${sql.table(target.table)}
        where ${rowsOf(catalogue, { table: target.table, fate: parent }, userId, which)})`,
    );
  });
  return sql`(${sql.join([sql`false`, ...tests], sql` or `)}) and (${sql.raw(fate.only ?? 'true')})`;
}

export interface Stated {
  table: string;
  fate: Fate;
}

export const statedFates = (catalogue: Catalogue): Stated[] =>
  inDeletingOrder(catalogue).flatMap((table) => fatesOf(table).map((fate) => ({ table, fate })));
