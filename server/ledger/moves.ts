import type { Balance } from '#protocol/billing/events.ts';
import { TOKENS_PER_DOLLAR } from '#protocol/billing/rules.ts';
import type { AccountRef } from './accounts.ts';

/** Entries count millionths of a token, so that any share of one token is exact. */
export const MILLIONTHS = 1_000_000;

export const MILLIONTHS_PER_CENT = (MILLIONTHS * TOKENS_PER_DOLLAR) / 100;

/** Keeps every amount in millionths well inside what a JavaScript number holds exactly. */
export const MAX_MOVE_TOKENS = 100_000_000;

/**
 * Where a token came from. It keeps this through every transfer. A wallet spends them in this
 * order: free ones first, so that bought ones stay refundable for longest.
 */
export const FUNDINGS = ['promotion', 'adjustment', 'import', 'paid', 'credit'] as const;
export type Funding = (typeof FUNDINGS)[number];

/** A part of a payment that someone earns. The site keeps whatever the shares leave. */
export interface Share {
  userId: number;
  perMillion: number;
}

/** A part of one model's earnings that goes to a studio instead. */
export interface Cut {
  payeeId: number;
  perMillion: number;
}

/** What one account received from a spend. */
export interface Receipt {
  account: AccountRef;
  funding: Funding;
  amount: number;
}

interface About {
  /** Whose wallet, or whose earnings. */
  userId: number;
  /** The product's word for it, such as `tip` or `purchase`. The owner's balance event has it. */
  type: string;
  /** For an auditor: an order's id, or the reason for an adjustment. */
  memo?: string;
  /** The member of staff who ordered it. */
  actorId?: number;
  /** When it happened, for history that is brought in. The default is now. */
  at?: Date;
}

/** Everything that can happen to a member's tokens. Amounts are whole tokens. */
export type WalletMove = About &
  (
    | /** Creates tokens. They first repay any debt of the same funding. */
      { kind: 'issue'; tokens: number; funding: Funding }
      /** Takes issued tokens back. What the wallet lacks becomes debt, unless `onlyUnspent`. */
    | { kind: 'reclaim'; tokens: number; funding: Funding; onlyUnspent?: boolean }
    /** Like a hold, it draws on the member's post-pay credit for what the wallet lacks. */
    | { kind: 'spend'; tokens: number; shares: Share[] }
    /** Sets tokens aside. A user's hold of one name, such as a show and tick, is placed once. */
    | { kind: 'hold'; tokens: number; hold: string }
    /** Spends a part of a hold. */
    | { kind: 'capture'; tokens: number; hold: string; shares: Share[] }
    /** Closes a hold and returns what is left of it. */
    | { kind: 'release'; hold: string }
    /** The member has paid for post-pay credit. Anything beyond what they owe enters the wallet. */
    | { kind: 'collect'; tokens: number }
    /** Staff take tokens out of the wallet, whatever their funding, and the site keeps them. */
    | { kind: 'deduct'; tokens: number }
    /** Writes off the member's whole debt. */
    | { kind: 'forgive' }
    /** Undoes a spend. `Ledger.refundSpend` makes this move. */
    | { kind: 'refund'; receipts: Receipt[] }
  );

/**
 * `withdraw` takes earnings for a payout and `restore` returns them. `award` adds to them at the
 * site's expense, and `forfeit` hands them to the site.
 */
export interface EarningsMove extends About {
  kind: 'withdraw' | 'restore' | 'award' | 'forfeit';
  millionths: number;
  /** For a studio: the model whom these earnings are its cut of. */
  cutOf?: number | null;
}

export type Move = WalletMove | EarningsMove;

export type LedgerRefusal =
  | 'not_enough_tokens'
  | 'in_debt'
  /** These come from a member's terms. `credit_short` is more than post-pay will lend at once. */
  | 'user_daily_limit'
  | 'over_daily_limit'
  | 'postpay_card_fail'
  | 'credit_short'
  | 'self_excluded'
  | 'not_enough_earnings'
  /** The promotion budget, or the member's credit limit, does not cover it. */
  | 'over_limit'
  /** More than its source has ever issued. */
  | 'never_issued'
  | 'hold_exists'
  | 'hold_unknown'
  | 'hold_closed'
  | 'hold_exceeded';

export interface Posted {
  ok: true;
  /** Null when nothing moved, as in the release of a hold with nothing left. */
  transferId: number | null;
  /** The wallet just after this move. */
  balance: Balance;
  /** The millionths that it added to models' own earnings, after any studio's cut. */
  earned: number;
}

export type Outcome = Posted | { ok: false; refusal: LedgerRefusal };
