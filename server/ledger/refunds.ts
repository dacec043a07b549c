import type { Tx } from '#server/platform/db/database.ts';
import type { Move } from './moves.ts';

const PAYING = ['wallet', 'hold'];
const EARNING = ['earnings', 'cut', 'site'];

/** The move that undoes a spend, or null if it has been undone before. */
export async function refundOf(tx: Tx, transferId: number): Promise<Move | null> {
  const entries = await tx
    .selectFrom('ledger_entries')
    .innerJoin('ledger_accounts as account', 'account.id', 'account_id')
    .select(['account.id', 'kind', 'owner_id', 'funding', 'amount'])
    .where('transfer_id', '=', transferId)
    .orderBy('line')
    .execute();
  const userId = entries[0]?.owner_id;
  const isSpend = entries.every(({ kind, amount }) =>
    (amount < 0 ? PAYING : EARNING).includes(kind),
  );
  if (!userId || !isSpend) throw new RangeError(`Transfer ${transferId} is not a spend.`);

  const isFirst = await tx
    .insertInto('ledger_refunds')
    .values({ transfer_id: transferId })
    .onConflict((conflict) => conflict.doNothing())
    .returning('transfer_id')
    .executeTakeFirst();
  if (!isFirst) return null;

  const receipts = entries
    .filter((entry) => entry.amount > 0)
    .map(({ funding, amount, ...account }) => ({ account, funding, amount }));
  return { kind: 'refund', type: 'spend_refund', userId, receipts, memo: `transfer ${transferId}` };
}
