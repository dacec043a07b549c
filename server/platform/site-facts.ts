import type { Database } from './db/database.ts';
import type { Random } from './random.ts';
import { OperatorError, type Mode } from './settings.ts';

/** Stores a fact unless it is already known, and returns the one that stands. */
export async function settleFact(db: Database, name: string, value: string): Promise<string> {
  const row = await db.root
    .insertInto('site_facts')
    .values({ name, value })
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ name }))
    .returning('value')
    .executeTakeFirstOrThrow();
  return row.value;
}

const WRONG_MODE: Record<Mode, string> = {
  production:
    'This database holds demo data, whose passwords are public. Give production a data folder or database of its own.',
  demo: 'This database belongs to a real site, and the demo would add test accounts to it. Choose another with --data DIR, and unset DATABASE_URL.',
};

/**
 * A database belongs for good to the mode that first opened it. The generated secret signs the
 * demo's tokens; production refuses to start without a secret of the operator's own.
 */
export async function claimDatabase(
  db: Database,
  mode: Mode,
  random: Random,
): Promise<{ generatedSecret: string }> {
  if ((await settleFact(db, 'mode', mode)) !== mode) throw new OperatorError(WRONG_MODE[mode]);
  return { generatedSecret: await settleFact(db, 'demo_secret', random.token(32)) };
}

export async function readFact(db: Database, name: string): Promise<string | undefined> {
  return (
    await db.root
      .selectFrom('site_facts')
      .select('value')
      .where('name', '=', name)
      .executeTakeFirst()
  )?.value;
}

export async function writeFact(db: Database, name: string, value: string): Promise<void> {
  await db.root
    .insertInto('site_facts')
    .values({ name, value })
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ value }))
    .execute();
}
