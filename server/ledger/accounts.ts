import type { Funding } from './moves.ts';

/** An account's id is its kind, then what tells it from the others of that kind. */
export interface AccountRef {
  id: string;
  kind:
    | 'wallet'
    | 'hold'
    | 'earnings'
    | 'cut'
    | 'site'
    | 'paid_out'
    | 'settled'
    | 'issuer'
    | 'credit'
    | 'debt'
    | 'expense';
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
  /** What a studio has earned from one model. One each, so a studio's rooms never share a row. */
  cut: (payeeId: number, modelId: number): AccountRef => ({
    ...owned('cut', payeeId),
    id: `cut:${payeeId}:${modelId}`,
  }),
  /** Earnings that have left for a payout. */
  paidOut: (userId: number): AccountRef => owned('paid_out', userId),
  /** What a member has paid for post-pay credit. `issuer:credit` has the credit that it cleared. */
  settled: (userId: number): AccountRef => owned('settled', userId),
  /** Minus what the site has borne for one user: debts written off, refunds and awards. */
  expense: (userId: number): AccountRef => owned('expense', userId),
  /** The site's share of what was spent on one user. One each, so rooms never share a row. */
  site: (userId: number): AccountRef => owned('site', userId),
  /** Below zero while a user owes tokens that a reversal could not take back. */
  debt: (userId: number): AccountRef => owned('debt', userId),
  /** Goes as far below zero as it has issued. Credit is issued from the member's own line. */
  source: (funding: Funding, userId: number): AccountRef =>
    funding === 'credit' ? owned('credit', userId) : accounts.issuer(funding),
  issuer: (funding: Funding): AccountRef => ({
    id: `issuer:${funding}`,
    kind: 'issuer',
    owner_id: null,
  }),
};
