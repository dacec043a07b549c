import { sql } from 'kysely';
import { ORDER_WAIT_MS } from '#machines/billing/order.machine.ts';
import { CENTS_PER_TOKEN, TOKENS_PER_DOLLAR } from '#protocol/billing/rules.ts';
import type { Terms } from '#server/ledger/index.ts';
import { DAY, MINUTE } from '#server/platform/clock.ts';
import type { Reader } from '#server/platform/db/database.ts';
import type { Parts } from '../parts.ts';
import type { TermsRow } from '../tables.ts';

/** A form at the biller cannot be called back, so it holds its price for this long. */
const CHECKOUT_HOLD_MS = 15 * MINUTE;

/** What a member may still do in this UTC day. */
export interface Allowance {
  isExcluded: boolean;
  /** What they may buy or borrow, and whose limit ends there. */
  payable: { cents: number; refusal: 'user_daily_limit' | 'over_daily_limit' };
  spentTokens: number;
  /** For the ledger. */
  terms: Terms;
}

export const findTerms = (db: Reader, userId: number): Promise<TermsRow | undefined> =>
  db.selectFrom('spending_terms').selectAll().where('user_id', '=', userId).executeTakeFirst();

const excludes = (row: TermsRow | undefined, nowMs: number): boolean =>
  (row?.excluded_until?.getTime() ?? 0) > nowMs;

export const isExcluded = async (db: Reader, userId: number, nowMs: number): Promise<boolean> =>
  excludes(await findTerms(db, userId), nowMs);

/** A charge with no answer counts, as it may have been made. Post-pay counts when it is drawn. */
async function boughtSince(db: Reader, userId: number, since: Date): Promise<number> {
  const { rows } = await sql<{ cents: number }>`
    select coalesce(sum(price_cents), 0) as cents from orders
    where user_id = ${userId} and kind <> 'postpay' and status in ('paid', 'charging', 'unsure')
      and coalesce(paid_at, sent_at, created_at) >= ${since}`.execute(db);
  return rows[0]?.cents ?? 0;
}

/** What the member's other recent checkouts would cost, in cents, if all of them were paid. */
export async function heldByCheckouts(
  { platform: { clock } }: Parts,
  db: Reader,
  { id, user_id }: { id: string; user_id: number },
): Promise<number> {
  const { rows } = await sql<{ cents: number }>`
    select coalesce(sum(price_cents), 0) as cents from orders
    where user_id = ${user_id} and id <> ${id} and kind <> 'postpay' and status = 'pending'
      and deadline > ${clock.date(ORDER_WAIT_MS - CHECKOUT_HOLD_MS)}`.execute(db);
  return rows[0]?.cents ?? 0;
}

async function creditOf(
  { ledger, config }: Parts,
  db: Reader,
  { user_id, postpay }: TermsRow,
  payable: Allowance['payable'],
): Promise<Terms['credit']> {
  if (!postpay.context.isAgreed || !config.hasPostPay) return undefined;
  if (postpay.state === 'failed') return { tokens: 0, refusal: 'postpay_card_fail' };
  const { creditOwed } = await ledger.standingOf(db, user_id);
  const belowCap = Math.max(0, config.postPayCap * TOKENS_PER_DOLLAR - creditOwed);
  const today = Math.floor(payable.cents / CENTS_PER_TOKEN);
  return today < belowCap
    ? { tokens: today, refusal: payable.refusal }
    : { tokens: belowCap, refusal: 'credit_short' };
}

export async function allowanceOf(parts: Parts, db: Reader, userId: number): Promise<Allowance> {
  const { platform, ledger, config } = parts;
  const now = platform.clock.now();
  const midnight = new Date(now - (now % DAY));
  const row = await findTerms(db, userId);
  const own = row?.daily_limit ?? Infinity;
  const { spent, borrowed } = await ledger.usageSince(db, userId, midnight);
  const paid = (await boughtSince(db, userId, midnight)) + borrowed * CENTS_PER_TOKEN;
  const payable: Allowance['payable'] = {
    cents: Math.max(0, Math.min(own, config.dailyCap) * 100 - paid),
    refusal: own <= config.dailyCap ? 'user_daily_limit' : 'over_daily_limit',
  };

  const terms: Terms = { credit: row && (await creditOf(parts, db, row, payable)) };
  const isOnBreak = excludes(row, now);
  if (isOnBreak) terms.limit = { tokens: 0, refusal: 'self_excluded' };
  else if (own < Infinity) {
    terms.limit = {
      tokens: Math.max(0, own * TOKENS_PER_DOLLAR - spent),
      refusal: 'user_daily_limit',
    };
  }
  return { isExcluded: isOnBreak, payable, spentTokens: spent, terms };
}
