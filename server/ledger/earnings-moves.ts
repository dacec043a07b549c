import { accounts, type AccountRef } from './accounts.ts';
import type { Draft } from './book.ts';
import type { EarningsMove, LedgerRefusal } from './moves.ts';

/** The account that gives, and the one that receives. */
export function earningsAccountsOf({
  kind,
  userId,
  cutOf,
}: EarningsMove): [AccountRef, AccountRef] {
  const earnings = cutOf ? accounts.cut(userId, cutOf) : accounts.earnings(userId);
  switch (kind) {
    case 'withdraw':
      return [earnings, accounts.paidOut(userId)];
    case 'restore':
      return [accounts.paidOut(userId), earnings];
    case 'award':
      return [accounts.expense(userId), earnings];
    case 'forfeit':
      return [earnings, accounts.site(userId)];
  }
}

export function enterEarningsMove(
  { row, add, draw }: Draft,
  move: EarningsMove,
): LedgerRefusal | undefined {
  const [giver, receiver] = earningsAccountsOf(move);
  const [from, to] = [row(giver), row(receiver)];
  if (move.kind === 'award') {
    add(from, 'adjustment', -move.millionths);
    add(to, 'adjustment', move.millionths);
    return undefined;
  }
  if (from.balance < move.millionths) return 'not_enough_earnings';
  draw(from, move.millionths, (funding, part) => add(to, funding, part));
  return undefined;
}
