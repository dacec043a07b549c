import { join } from 'node:path';
import { sql } from 'kysely';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { migrations } from '#server/migrations.ts';
import { createStorage, ENGINES } from '#server/testing/databases.ts';
import { afterCommit, createDatabase, violatedConstraint } from './database.ts';
import { openEmbeddedPool } from './embedded.ts';
import { migrate } from './migrate.ts';
import { embeddedFolder, openDatabase, vacuumAndCheckpoint } from './open.ts';

describe.each(ENGINES)('the database on %s', (engine) => {
  let storage, db;
  beforeAll(async () => {
    storage = await createStorage(engine);
    db = await openDatabase({
      url: storage.env.DATABASE_URL,
      dataPath: storage.dataPath,
      migrations,
      log: console,
    });
  });
  afterAll(() => db.root.destroy().then(storage.remove));

  const addFact = (tx, name) => tx.insertInto('site_facts').values({ name, value: '' }).execute();
  const hasFact = async (name) =>
    (await db.root.selectFrom('site_facts').selectAll().where('name', '=', name).execute()).length >
    0;

  test('gives the same types on every engine', async () => {
    const { rows } = await sql`
      select 9007199254740991::bigint as big, '2000-03-01'::date as day,
        ${new Date(0)}::timestamptz as instant, ${'[1]'}::jsonb as json, ${['a,b']}::text[] as list`.execute(
      db.root,
    );
    expect(rows).toEqual([
      { big: 2 ** 53 - 1, day: '2000-03-01', instant: new Date(0), json: [1], list: ['a,b'] },
    ]);
  });

  test('refuses a number that it cannot hold exactly', async () => {
    await expect(sql`select 9007199254740993::bigint`.execute(db.root)).rejects.toThrow(
      /does not fit/,
    );
  });

  test('a throw rolls back, and tells nobody', async () => {
    const told = [];
    const attempt = (name, fail) =>
      db.transaction(async (tx) => {
        await addFact(tx, name);
        afterCommit(tx, () => told.push(name));
        if (fail) throw new Error('no');
      });
    await expect(attempt('lost', true)).rejects.toThrow('no');
    await attempt('kept', false);
    expect([await hasFact('lost'), await hasFact('kept'), told]).toEqual([false, true, ['kept']]);
  });

  test('the root handle throws inside a transaction', async () => {
    await expect(db.transaction(() => hasFact('any'))).rejects.toThrow(/Pass the tx/);
  });

  test('an error names its constraint', async () => {
    await addFact(db.root, 'twice');
    expect(await addFact(db.root, 'twice').catch(violatedConstraint)).toBe('site_facts_pkey');
  });

  test('a failed migration changes nothing', async () => {
    const broken = { ...migrations, '9998_a': 'create table half (id int)', '9999_b': 'not sql' };
    await expect(migrate(db, broken)).rejects.toThrow(/nothing was changed/);
    await expect(sql`select * from half`.execute(db.root)).rejects.toThrow(/does not exist/);
  });

  test('an older release refuses a newer database', async () => {
    const { '0002_account': _newer, ...older } = migrations;
    await expect(migrate(db, older)).rejects.toThrow(/newer Footlight/);
  });
});

describe('the embedded engine', () => {
  async function open(folderOf) {
    const storage = await createStorage('embedded');
    const pool = await openEmbeddedPool(folderOf(storage.dataPath));
    const db = createDatabase('embedded', pool);
    onTestFinished(() => db.root.destroy().then(storage.remove));
    return { pool, db };
  }

  test('syncs the disk for every commit', async () => {
    const { pool, db } = await open(embeddedFolder);
    const before = pool.syncCount();
    for (let n = 0; n < 20; n++)
      await db.root
        .insertInto('site_facts')
        .values({ name: `${n}`, value: '' })
        .execute();
    expect(pool.syncCount() - before).toBeGreaterThanOrEqual(20);
  });

  test('starts from nothing, and reuses the space of rewritten rows', async () => {
    const { db } = await open((dataPath) => join(dataPath, 'fresh'));
    await sql`create table churn as select n, repeat('x', 500) as filler from generate_series(1, 2000) n`.execute(
      db.root,
    );
    const size = async () =>
      (await sql`select pg_table_size('churn') as bytes`.execute(db.root)).rows[0].bytes;
    const first = await size();
    for (let round = 0; round < 6; round++) {
      await sql`update churn set n = n + 1`.execute(db.root);
      await vacuumAndCheckpoint(db);
    }
    expect(await size()).toBeLessThan(first * 3);
  });
});
