import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import * as z from 'zod/mini';
import { migrations } from '#server/migrations.ts';
import { restore } from '#server/operations/index.ts';
import { connectDatabase } from '#server/platform/db/open.ts';
import { createStorage, SOME_ENGINES } from '#server/testing/databases.ts';
import { startTestSite } from '#server/testing/site.ts';
import { breaksBetween } from './breaks.ts';
import { balancesAt, countRows, embeddedVersionIn, hashFiles } from './facts.ts';
import { PASSPHRASE, releaseNames, RELEASES } from './releases.ts';
import { giving, readSurface, taking } from './surface.ts';

describe.each(releaseNames())('release %s', (release) => {
  const read = (name) => JSON.parse(readFileSync(join(RELEASES, release, name), 'utf8'));

  test('a program written against it still works', async () => {
    expect(breaksBetween(read('surface.json'), await readSurface())).toEqual([]);
  });

  test('the embedded engine still opens its data folders', async () => {
    const { dataPath, remove } = await createStorage('embedded');
    onTestFinished(remove);
    expect(await embeddedVersionIn(dataPath)).toBe(read('facts.json').embeddedPostgres);
  });

  test.each(SOME_ENGINES)('its data opens whole on %s', async (engine) => {
    const facts = read('facts.json');
    const storage = await createStorage(engine, { isMigrated: false });
    onTestFinished(storage.remove);
    const { dataPath, env } = storage;
    const file = join(RELEASES, release, 'data.backup');
    const { ledger } = await restore({ file, passphrase: PASSPHRASE, dataPath, env, migrations });
    expect(ledger.problems).toEqual([]);

    const db = await connectDatabase({ url: env.DATABASE_URL, dataPath, log: console });
    expect(await countRows(db.root).finally(() => db.root.destroy())).toMatchObject(facts.rows);

    const site = await startTestSite({ storage, env: { FOOTLIGHT_SECRET: undefined } });
    onTestFinished(site.stop);
    const { files, vault, db: opened } = site.platform;
    expect(await hashFiles(files)).toMatchObject(facts.files);
    expect(await balancesAt(site.url, Object.keys(facts.tokens))).toEqual(facts.tokens);
    const record = await opened.root
      .selectFrom('applications')
      .selectAll()
      .where('details', 'is not', null)
      .executeTakeFirstOrThrow();
    expect(vault.decrypt(`details of ${record.user_id}`, record.details)).not.toEqual({});
  });
});

describe('what counts as a break', () => {
  const [text, gender] = [z.string(), z.enum(['f', 'm'])];
  const between = (side, then, now) =>
    breaksBetween({ call: side(z.object(then)) }, { call: side(z.object(now)) });

  test.each([
    [giving, { a: text }, {}, 'a is gone'],
    [giving, { a: text }, { a: z.nullable(text) }, 'a was string, and is null|string'],
    [giving, { a: text }, { a: z.optional(text) }, 'a was string, and is absent|string'],
    [giving, { a: z.array(text) }, { a: z.array(z.int()) }, 'a.[] was string, and is number'],
    [taking, {}, { a: text }, 'a is now required'],
    [taking, { a: gender }, { a: z.enum(['f']) }, 'a was "f"|"m", and is "f"'],
  ])('change %$ does', (side, then, now, cause) => {
    expect(between(side, then, now)).toEqual([`call: ${cause}`]);
  });

  test('a removal does, and an addition or a looser request does not', () => {
    expect(breaksBetween({ call: {} }, { other: {} })).toEqual(['call is gone']);
    expect(between(giving, { a: z.nullable(text) }, { a: text, b: text })).toEqual([]);
    expect(between(taking, { a: gender }, { a: z.optional(text), b: z.optional(text) })).toEqual(
      [],
    );
  });
});
