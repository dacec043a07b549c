import { accounts, type AccountRef } from './accounts.ts';
import {
  FUNDINGS,
  MAX_MOVE_TOKENS,
  MILLIONTHS,
  type Funding,
  type LedgerRefusal,
  type Move,
  type Share,
} from './moves.ts';
import type { AccountRow } from './tables.ts';

export interface Entry {
  account_id: string;
  funding: Funding;
  amount: number;
}

/** Locked accounts, in memory, so that a whole batch is decided between two statements. */
export type Book = Map<string, AccountRow>;

/** With no share, the site's account is the payer's own, which also keeps it off a shared row. */
const siteAccount = (userId: number, shares: Share[]): AccountRef =>
  accounts.site(shares[0]?.userId ?? userId);

/** Every account that a move may read or write. */
export function accountsOf(move: Move): AccountRef[] {
  const { userId } = move;
  const refs = [accounts.wallet(userId), accounts.debt(userId)];
  if ('funding' in move) refs.push(accounts.source(move.funding, userId));
  if ('hold' in move) refs.push(accounts.hold(userId, move.hold));
  if ('shares' in move) {
    refs.push(siteAccount(userId, move.shares));
    refs.push(...move.shares.map((share) => accounts.earnings(share.userId)));
  }
  return refs;
}

const isWholeWithin = (value: number, min: number, max: number): boolean =>
  Number.isInteger(value) && value >= min && value <= max;

/** A malformed move is a bug in its caller, so it throws instead of being refused. */
export function checkMove(move: Move): void {
  if ('tokens' in move && !isWholeWithin(move.tokens, 1, MAX_MOVE_TOKENS)) {
    throw new RangeError(`A move takes 1 to ${MAX_MOVE_TOKENS} whole tokens, not ${move.tokens}.`);
  }
  if ('shares' in move) {
    const parts = move.shares.map((share) => share.perMillion);
    const total = parts.reduce((sum, part) => sum + part, 0);
    if (total > MILLIONTHS || !parts.every((part) => isWholeWithin(part, 0, MILLIONTHS))) {
      throw new RangeError('Shares are whole parts per million, and at most a million in all.');
    }
  }
  if ('funding' in move && move.funding === 'adjustment' && !move.memo?.trim()) {
    throw new RangeError('An adjustment needs its reason.');
  }
}

export function rowOf(book: Book, { id }: AccountRef): AccountRow {
  const row = book.get(id);
  if (!row) throw new Error(`The account ${id} was not locked.`);
  return row;
}

/** Decides one move. Unless it is refused, the book is changed and the entries are returned. */
export function enter(book: Book, move: Move): Entry[] | LedgerRefusal {
  const { userId } = move;
  const wallet = rowOf(book, accounts.wallet(userId));
  const debt = rowOf(book, accounts.debt(userId));
  const amount = 'tokens' in move ? move.tokens * MILLIONTHS : 0;
  const entries: Entry[] = [];

  function add(account: AccountRow, funding: Funding, change: number): void {
    if (change === 0) return;
    account[funding] += change;
    account.balance += change;
    account.version += 1;
    entries.push({ account_id: account.id, funding, amount: change });
  }

  /** Takes from each funding in turn, and hands each part on under the same funding. */
  function draw(from: AccountRow, total: number, pass: (funding: Funding, part: number) => void) {
    let left = total;
    for (const funding of FUNDINGS) {
      const part = Math.min(left, from[funding]);
      left -= part;
      add(from, funding, -part);
      pass(funding, part);
    }
  }

  function pay(from: AccountRow, shares: Share[]): void {
    draw(from, amount, (funding, part) => {
      let left = part;
      for (const share of shares) {
        const earned = (part / MILLIONTHS) * share.perMillion;
        add(rowOf(book, accounts.earnings(share.userId)), funding, earned);
        left -= earned;
      }
      add(rowOf(book, siteAccount(userId, shares)), funding, left);
    });
  }

  /** Whatever enters a wallet first repays what its owner owes of the same funding. */
  function receive(funding: Funding, part: number): void {
    const repaid = Math.min(part, -debt[funding]);
    add(debt, funding, repaid);
    add(wallet, funding, part - repaid);
  }

  function whyNotSpend(): LedgerRefusal | undefined {
    if (debt.balance < 0) return 'in_debt';
    return wallet.balance < amount ? 'not_enough_tokens' : undefined;
  }

  function decide(): LedgerRefusal | undefined {
    switch (move.kind) {
      case 'issue': {
        const source = rowOf(book, accounts.source(move.funding, userId));
        if (amount - source.balance > (source.overdraft ?? Infinity)) return 'over_limit';
        add(source, move.funding, -amount);
        receive(move.funding, amount);
        return undefined;
      }
      case 'reclaim': {
        const source = rowOf(book, accounts.source(move.funding, userId));
        if (amount > -source.balance) return 'never_issued';
        const taken = Math.min(amount, wallet[move.funding]);
        add(wallet, move.funding, -taken);
        add(debt, move.funding, taken - amount);
        add(source, move.funding, amount);
        return undefined;
      }
      case 'spend': {
        const refusal = whyNotSpend();
        if (!refusal) pay(wallet, move.shares);
        return refusal;
      }
      case 'hold': {
        const hold = rowOf(book, accounts.hold(userId, move.hold));
        const refusal = hold.version > 0 ? 'hold_exists' : whyNotSpend();
        if (!refusal) draw(wallet, amount, (funding, part) => add(hold, funding, part));
        return refusal;
      }
      case 'capture':
      case 'release': {
        const hold = rowOf(book, accounts.hold(userId, move.hold));
        if (hold.version === 0) return 'hold_unknown';
        if (hold.is_closed) return 'hold_closed';
        if (amount > hold.balance) return 'hold_exceeded';
        if (move.kind === 'capture') pay(hold, move.shares);
        else draw(hold, hold.balance, receive);
        hold.is_closed = move.kind === 'release';
        return undefined;
      }
    }
  }

  return decide() ?? entries;
}
