import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { createStorage, ENGINES } from '#server/testing/databases.ts';
import { connectDatabase } from './open.ts';

test.runIf(ENGINES.includes('postgres'))(
  'a frequent statement is prepared, and outlives a migration by a newer release',
  async () => {
    const { env, dataPath, remove } = await createStorage('postgres', { isMigrated: false });
    const { root } = await connectDatabase({ url: env.DATABASE_URL, dataPath, log: console });
    onTestFinished(() => root.destroy().then(remove));
    await sql`create table notes as select 1 as id`.execute(root);
    const read = async () => (await sql`select * from notes where id = ${1}`.execute(root)).rows;
    const prepared = async () =>
      (await sql`select statement from pg_prepared_statements`.execute(root)).rows;

    await read();
    expect(await prepared()).toEqual([]);
    for (let use = 0; use < 30; use++) await read();
    expect(await prepared()).toEqual([{ statement: 'select * from notes where id = $1' }]);

    await sql`alter table notes add text text default 'new'`.execute(root);
    expect(await read()).toEqual([{ id: 1, text: 'new' }]);
  },
);
