import { accounts, type AccountRef } from './accounts.ts';
import { startDraft, type Book, type Entry } from './book.ts';
import { earningsAccountsOf, enterEarningsMove } from './earnings-moves.ts';
import { MAX_MOVE_TOKENS, MILLIONTHS, type LedgerRefusal, type Move } from './moves.ts';
import { enterWalletMove, walletAccountsOf } from './wallet-moves.ts';

/** Every account that a move may read or write. */
export const accountsOf = (move: Move): AccountRef[] => [
  accounts.wallet(move.userId),
  ...('millionths' in move ? earningsAccountsOf(move) : walletAccountsOf(move)),
];

const isWholeWithin = (value: number, min: number, max: number): boolean =>
  Number.isInteger(value) && value >= min && value <= max;

const needsReason = (move: Move): boolean =>
  'funding' in move
    ? move.funding === 'adjustment'
    : ['award', 'forfeit', 'deduct', 'forgive'].includes(move.kind);

/** A malformed move is a bug in its caller, so it throws instead of being refused. */
export function checkMove(move: Move): void {
  if ('tokens' in move && !isWholeWithin(move.tokens, 1, MAX_MOVE_TOKENS)) {
    throw new RangeError(`A move takes 1 to ${MAX_MOVE_TOKENS} whole tokens, not ${move.tokens}.`);
  }
  if ('millionths' in move && !isWholeWithin(move.millionths, 1, MAX_MOVE_TOKENS * MILLIONTHS)) {
    throw new RangeError(`Earnings move in whole millionths, not ${move.millionths}.`);
  }
  if ('shares' in move) {
    const parts = move.shares.map((share) => share.perMillion);
    const total = parts.reduce((sum, part) => sum + part, 0);
    if (total > MILLIONTHS || !parts.every((part) => isWholeWithin(part, 0, MILLIONTHS))) {
      throw new RangeError('Shares are whole parts per million, and at most a million in all.');
    }
  }
  if (needsReason(move) && !move.memo?.trim()) {
    throw new RangeError('An adjustment needs its reason.');
  }
}

/** Decides one move. Unless it is refused, the book is changed and the entries are returned. */
export function enter(book: Book, move: Move): Entry[] | LedgerRefusal {
  const draft = startDraft(book);
  const refusal =
    'millionths' in move ? enterEarningsMove(draft, move) : enterWalletMove(draft, move);
  return refusal ?? draft.entries;
}
