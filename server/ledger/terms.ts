import { sql } from 'kysely';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import { accounts } from './accounts.ts';
import { rowOf, type Book, type Entry } from './book.ts';
import { creditToReturn } from './credit.ts';
import { enter } from './enter.ts';
import { MILLIONTHS, type LedgerRefusal, type Move } from './moves.ts';

/** What one member may spend, besides what their balance says. */
export interface Terms {
  /** How many more tokens they may spend at all. */
  limit?: { tokens: number; refusal: LedgerRefusal };
  /** How many tokens they may borrow when the wallet is short. */
  credit?: { tokens: number; refusal: LedgerRefusal };
}

/** Applies limits and post-pay to every spend and hold, whatever it is for. */
export interface SpendPolicy {
  /** The terms of those who have any. With `lock`, they cannot change until the commit. */
  termsOf: (
    db: Reader,
    userIds: number[],
    options: { lock: boolean },
  ) => Promise<Map<number, Terms>>;
  /** Follows a batch in which a member with terms tried to spend. */
  afterSpending: (tx: Tx, userId: number) => Promise<void>;
}

export const isSpending = (move: Move): move is Extract<Move, { kind: 'spend' | 'hold' }> =>
  move.kind === 'spend' || move.kind === 'hold';

export interface Entered {
  move: Move;
  entries: Entry[];
}

/** Enters a move within its owner's terms, with the loan that it needs or repays, and uses the terms up. */
export function enterWithin(book: Book, move: Move, terms: Terms = {}): Entered[] | LedgerRefusal {
  const { limit, credit } = isSpending(move) ? terms : ({} as Terms);
  const tokens = isSpending(move) ? move.tokens : 0;
  if (limit && tokens > limit.tokens) return limit.refusal;

  const entered: Entered[] = [];
  let entries = enter(book, move);
  if (entries === 'not_enough_tokens' && credit) {
    const { userId } = move;
    const short = tokens - rowOf(book, accounts.wallet(userId)).balance / MILLIONTHS;
    const loan: Move = { kind: 'issue', funding: 'credit', type: 'postpay', userId, tokens: short };
    const lent = short > credit.tokens ? credit.refusal : enter(book, loan);
    if (typeof lent === 'string') return credit.refusal;
    credit.tokens -= short;
    entered.push({ move: loan, entries: lent });
    entries = enter(book, move);
  }
  if (typeof entries === 'string') return entries;
  if (limit) limit.tokens -= tokens;
  entered.push({ move, entries });

  const repayment = creditToReturn(book, move);
  const repaid = repayment && enter(book, repayment);
  if (repayment && Array.isArray(repaid)) entered.push({ move: repayment, entries: repaid });
  return entered;
}

export interface Usage {
  /** Spent or set aside, less what came back. */
  spent: number;
  /** Drawn on post-pay, less what was handed back unused. */
  borrowed: number;
}

export async function usageSince(db: Reader, userId: number, since: Date): Promise<Usage> {
  const { rows } = await sql<Usage>`
    select
      coalesce(-sum(amount) filter (where is_spending), 0)::bigint as spent,
      coalesce(sum(amount) filter (where funding = 'credit' and not is_spending), 0)::bigint as borrowed
    from (
      select amount, funding, exists (
        select from ledger_entries other where other.transfer_id = entry.transfer_id
          and split_part(other.account_id, ':', 1) in ('hold', 'earnings', 'site')
      ) as is_spending
      from ledger_entries entry join ledger_transfers transfer on transfer.id = transfer_id
      where account_id = ${accounts.wallet(userId).id} and transfer.created_at >= ${since}
    ) entries`.execute(db);
  const tokens = (amount = 0): number => Math.max(0, amount / MILLIONTHS);
  return { spent: tokens(rows[0]?.spent), borrowed: tokens(rows[0]?.borrowed) };
}
