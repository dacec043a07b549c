import type { AccountRef } from './accounts.ts';
import { FUNDINGS, type Cut, type Funding } from './moves.ts';
import type { AccountRow } from './tables.ts';

export interface Entry {
  account_id: string;
  funding: Funding;
  amount: number;
}

export type BookRow = AccountRow & { cuts: Cut[] | null };

/** Locked accounts, in memory, so that a whole batch is decided between two statements. */
export type Book = Map<string, BookRow>;

export function rowOf(book: Book, { id }: AccountRef): BookRow {
  const row = book.get(id);
  if (!row) throw new Error(`The account ${id} was not locked.`);
  return row;
}

/** One transfer being written. Each entry changes the book at once. */
export interface Draft {
  entries: Entry[];
  row: (account: AccountRef) => BookRow;
  add: (account: AccountRow, funding: Funding, change: number) => void;
  /** Takes from each funding in turn, and hands each part on under the same funding. */
  draw: (from: AccountRow, total: number, pass: (funding: Funding, part: number) => void) => void;
}

export function startDraft(book: Book): Draft {
  const entries: Entry[] = [];

  const add: Draft['add'] = (account, funding, change) => {
    if (change === 0) return;
    account[funding] += change;
    account.balance += change;
    account.version += 1;
    entries.push({ account_id: account.id, funding, amount: change });
  };

  const draw: Draft['draw'] = (from, total, pass) => {
    let left = total;
    for (const funding of FUNDINGS) {
      const part = Math.min(left, from[funding]);
      left -= part;
      add(from, funding, -part);
      pass(funding, part);
    }
  };

  return { entries, add, draw, row: (account) => rowOf(book, account) };
}
