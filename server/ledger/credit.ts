import { sql } from 'kysely';
import type { Tx } from '#server/platform/db/database.ts';
import { accounts } from './accounts.ts';
import { rowOf, type Book } from './book.ts';
import { MILLIONTHS, type Move } from './moves.ts';

export const CREDIT_RETURNED = 'postpay_returned';

/** Credit that comes back unused goes back to the line, so that nobody is billed for it. */
export function creditToReturn(book: Book, { kind, userId }: Move): Move | undefined {
  if (kind !== 'release' && kind !== 'refund') return undefined;
  const owed = -rowOf(book, accounts.source('credit', userId)).balance;
  const tokens = Math.min(owed, rowOf(book, accounts.wallet(userId)).credit) / MILLIONTHS;
  if (tokens <= 0) return undefined;
  return { kind: 'reclaim', funding: 'credit', type: CREDIT_RETURNED, userId, tokens };
}

/** Brings the database's own limit down to the agreed one, as far as what is owed allows. */
export async function tightenCredit(tx: Tx, userIds: number[]): Promise<void> {
  await tx
    .updateTable('ledger_accounts')
    .set({ overdraft: sql`greatest(allowance, -balance)` })
    .where(
      'id',
      'in',
      userIds.map((userId) => accounts.source('credit', userId).id),
    )
    .execute();
}
