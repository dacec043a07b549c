import { Migrator, sql, type Migration } from 'kysely';
import { OperatorError } from '../settings.ts';
import type { Database } from './database.ts';
import type { Migrations } from './tables.ts';

/** Runs what is missing, in one transaction and under a lock, so that processes may race. */
export async function migrate(db: Database, migrations: Migrations): Promise<void> {
  const steps: Record<string, Migration> = {};
  for (const [name, text] of Object.entries(migrations)) {
    steps[name] = { up: async (tx) => void (await sql.raw(text).execute(tx)) };
  }
  const { error } = await new Migrator({
    db: db.root,
    provider: { getMigrations: () => Promise.resolve(steps) },
    allowUnorderedMigrations: true,
  }).migrateToLatest();

  if (error === undefined) return;
  if (error instanceof Error && error.message.startsWith('corrupted migrations')) {
    throw new OperatorError(
      'This database was written by a newer Footlight. Upgrade this one, or restore a backup.',
    );
  }
  throw new Error('A migration failed, and nothing was changed.', { cause: error });
}
