import type { Generated } from 'kysely';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import type { Migrations } from '#server/platform/db/tables.ts';

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    /** Golden tickets. Each is a free place at one of a model's ticket shows. */
    ticket_passes: { id: Generated<number>; model_id: number; user_id: number };
  }
}

export const passesMigrations: Migrations = {
  '0201_ticket_passes': `
    create table ticket_passes (
      id bigint generated always as identity primary key,
      model_id bigint not null references users,
      user_id bigint not null references users
    );
    create index ticket_passes_by_model on ticket_passes (model_id, user_id);
    alter table seats add is_pass boolean not null default false;`,
};

export async function givePass(tx: Tx, model_id: number, user_id: number): Promise<void> {
  await tx.insertInto('ticket_passes').values({ model_id, user_id }).execute();
}

export async function passHoldersOf(db: Reader, modelId: number): Promise<number[]> {
  const rows = await db
    .selectFrom('ticket_passes')
    .select('user_id')
    .distinct()
    .where('model_id', '=', modelId)
    .execute();
  return rows.map(({ user_id }) => user_id);
}

/** A pass is used up only by a show that was delivered, just as a ticket is paid only then. */
export async function spendPasses(tx: Tx, modelId: number, userIds: number[]): Promise<void> {
  if (userIds.length === 0) return;
  await tx
    .deleteFrom('ticket_passes')
    .where('id', 'in', (passes) =>
      passes
        .selectFrom('ticket_passes')
        .select(({ fn }) => fn.min('id').as('id'))
        .where('model_id', '=', modelId)
        .where('user_id', 'in', userIds)
        .groupBy('user_id'),
    )
    .execute();
}
