import type { Updateable } from 'kysely';
import { postPayMachine } from '#machines/billing/post-pay.machine.ts';
import { reUpMachine } from '#machines/billing/re-up.machine.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { Tables } from '#server/platform/db/tables.ts';
import { firstStep } from '#server/platform/step.ts';
import { lockMember } from '../parts.ts';
import type { TermsRow } from '../tables.ts';

export const stored = ({ state, context }: { state: unknown; context: unknown }): string =>
  JSON.stringify({ state, context });

export const dateOf = (deadline: number | null): Date | null =>
  deadline === null ? null : new Date(deadline);

/** Locks the member and their terms, which are made if they had none. Spending waits meanwhile. */
export async function lockTerms(tx: Tx, userId: number): Promise<TermsRow> {
  await lockMember(tx, userId);
  const row = await tx
    .selectFrom('spending_terms')
    .selectAll()
    .where('user_id', '=', userId)
    .forUpdate()
    .executeTakeFirst();
  return (
    row ??
    tx
      .insertInto('spending_terms')
      .values({
        user_id: userId,
        postpay: stored(firstStep(postPayMachine, undefined)),
        reup: stored(firstStep(reUpMachine, undefined)),
      })
      .returningAll()
      .executeTakeFirstOrThrow()
  );
}

export async function saveTerms(
  tx: Tx,
  userId: number,
  change: Updateable<Tables['spending_terms']>,
): Promise<void> {
  await tx.updateTable('spending_terms').set(change).where('user_id', '=', userId).execute();
}
