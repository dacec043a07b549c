import { sql } from 'kysely';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startTestSite } from '#server/testing/site.ts';
import { fatesOf, readCatalogue, statedFates } from './catalogue.ts';
import { eraseData, eraseRecords } from './erasing.ts';
import { namesIn } from './fate.ts';
import { FATES } from './fates.ts';

/** Columns that refer to a person without a foreign key. */
const PERSONAL =
  /(^|_)((user|model|member|owner|buyer|performer)_ids?|email|username|phone|ip|recipient|visitor)$/;

let site, catalogue;
beforeAll(async () => {
  site = await startTestSite();
  catalogue = await readCatalogue(site.platform.db.root);
});
afterAll(() => site.stop());

const unstatedIn = (tables) =>
  [...tables]
    .filter(([table]) => !(table in FATES))
    .filter(([, columns]) =>
      columns.some(({ name, target }) => PERSONAL.test(name) || (target?.table ?? '') in FATES),
    )
    .map(([table]) => table);

test('every table that refers to a person has a fate in export and deletion', () => {
  expect(unstatedIn(catalogue), 'Give each a line in server/privacy/fates.ts').toEqual([]);
});

test('a new table is noticed by its foreign key, by its parent, or by a column’s name', async () => {
  const seen = await site.platform.db.transaction(async (tx) => {
    await sql`create table new_a (fan bigint references users)`.execute(tx);
    await sql`create table new_b (post bigint references fan_posts)`.execute(tx);
    await sql`create table new_c (contact_email text)`.execute(tx);
    await sql`create table new_d (colour text)`.execute(tx);
    const tables = await readCatalogue(tx);
    await sql`drop table new_a, new_b, new_c, new_d`.execute(tx);
    return tables;
  });
  expect(unstatedIn(seen).filter((name) => name.startsWith('new_'))).toEqual([
    'new_a',
    'new_b',
    'new_c',
  ]);
});

test('fates name only tables and columns that exist', () => {
  const unknown = Object.keys(FATES).flatMap((table) => {
    const columns = catalogue.get(table)?.map(({ name }) => name);
    if (!columns) return table;
    return fatesOf(table)
      .flatMap(({ owners, about, hide, open = {} }) => [
        ...[owners, about, hide].flatMap((names) => namesIn(names)),
        ...Object.keys(open),
      ])
      .filter((name) => name !== '*' && !columns.includes(name))
      .map((name) => `${table}.${name}`);
  });
  expect(unknown).toEqual([]);
});

test('no row that stays can stand in the way of one that goes', () => {
  const goes = (table) =>
    fatesOf(table).some(({ kind, thenBlank }) => kind !== 'keep' && !thenBlank);
  const blocking = statedFates(catalogue)
    .filter(({ table }) => !goes(table))
    .flatMap(({ table }) =>
      catalogue
        .get(table)
        .filter(({ target }) => target?.isRestricting && goes(target.table))
        .map(({ name }) => `${table}.${name}`),
    );
  expect(blocking).toEqual([]);
});

test('the database accepts every statement that the fates make', async () => {
  const { user } = await site.model();
  const subject = { catalogue, userId: user.id, now: new Date() };
  await site.platform.db.transaction(async (tx) => {
    await eraseData(tx, subject);
    await eraseRecords(tx, subject);
  });
  const left = site.platform.db.root
    .selectFrom('logins')
    .select('id')
    .where('user_id', '=', user.id);
  expect(await left.execute()).toEqual([]);
});
