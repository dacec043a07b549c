import type { Funding } from './moves.ts';

/** An account's id is its kind, then what tells it from the others of that kind. */
export interface AccountRef {
  id: string;
  kind: 'wallet' | 'hold' | 'earnings' | 'site' | 'issuer' | 'credit' | 'debt';
  owner_id: number | null;
}

const owned = (kind: AccountRef['kind'], userId: number): AccountRef => ({
  id: `${kind}:${userId}`,
  kind,
  owner_id: userId,
});

export const accounts = {
  /** What a user can spend. */
  wallet: (userId: number): AccountRef => owned('wallet', userId),
  hold: (userId: number, name: string): AccountRef => ({
    ...owned('hold', userId),
    id: `hold:${userId}:${name}`,
  }),
  /** What a user has earned. It cannot be spent, only paid out. */
  earnings: (userId: number): AccountRef => owned('earnings', userId),
  /** The site's share of what was spent on one user. One each, so rooms never share a row. */
  site: (userId: number): AccountRef => owned('site', userId),
  /** Below zero while a user owes tokens that a reversal could not take back. */
  debt: (userId: number): AccountRef => owned('debt', userId),
  /** Goes as far below zero as it has issued. Credit is issued from the member's own line. */
  source: (funding: Funding, userId: number): AccountRef =>
    funding === 'credit' ? owned('credit', userId) : accounts.issuer(funding),
  issuer: (funding: Exclude<Funding, 'credit'>): AccountRef => ({
    id: `issuer:${funding}`,
    kind: 'issuer',
    owner_id: null,
  }),
};
