import { sql } from 'kysely';
import { accessRefusals } from '#protocol/access/refusals.ts';
import type { Audience } from '#protocol/billing/pack-routes.ts';
import { billingRefusals, spendRefusals } from '#protocol/billing/refusals.ts';
import { isEarner } from '#protocol/billing/rules.ts';
import type { Refusal } from '#protocol/refusal.ts';
import { hasRole, isAdmin, isSuspended, settingsOf, type User } from '#server/account/index.ts';
import { DAY, HOUR } from '#server/platform/clock.ts';
import type { Reader } from '#server/platform/db/database.ts';
import { cardsOf } from './cards.ts';
import { lastPaymentOf } from './history.ts';
import type { Parts } from './parts.ts';
import { allowanceOf } from './spending/allowance.ts';

const SUPER_WHALE_CENTS = 1_000_000;

/** What a member's orders say about them. Amounts are cents. */
export interface Buyer {
  paid: number;
  paidByCardLately: number;
  /** The audiences of everything that they have ever paid for. */
  audiences: Audience[];
  hasBoughtMembership: boolean;
  hasPaidOnDevice: boolean;
  recentDeclines: number;
  chargebacks: number;
  /** The part of their decided orders that was declined or charged back. */
  fraudPercent: number;
  hasAffidavit: boolean;
  tokensOnHold: number;
}

export async function buyerOf(
  { platform: { clock } }: Parts,
  db: Reader,
  userId: number,
): Promise<Buyer> {
  const { rows } = await sql<Buyer>`
    select coalesce(sum(price_cents) filter (where status = 'paid'), 0) as paid,
      coalesce(sum(price_cents) filter (where status = 'paid' and method = 'credit'
        and paid_at > ${clock.date(-30 * DAY)}), 0) as "paidByCardLately",
      coalesce(jsonb_agg(distinct audience) filter (where paid_at is not null), '[]') as audiences,
      count(membership) filter (where paid_at is not null) > 0 as "hasBoughtMembership",
      count(device) filter (where paid_at is not null) > 0 as "hasPaidOnDevice",
      count(*) filter (where status = 'declined' and created_at > ${clock.date(-HOUR)}) as "recentDeclines",
      count(*) filter (where status = 'charged_back') as chargebacks,
      100 * count(*) filter (where status in ('declined', 'charged_back'))
        / greatest(1, count(*) filter (where status = 'declined' or paid_at is not null)) as "fraudPercent",
      exists (select from billing_consents where user_id = ${userId} and subject = 'affidavit') as "hasAffidavit",
      (select coalesce(sum(tokens), 0) from gifts where user_id = ${userId}) as "tokensOnHold"
    from orders where user_id = ${userId}`.execute(db);
  return rows[0] as Buyer;
}

export const riskOf = ({
  fraudPercent,
  paid,
}: Buyer): { fraud_percent: number; isSuperWhale: boolean } => ({
  fraud_percent: fraudPercent,
  isSuperWhale: paid >= SUPER_WHALE_CENTS,
});

export const owesAffidavit = ({ config }: Parts, buyer: Buyer): boolean =>
  !buyer.hasAffidavit && buyer.paidByCardLately >= config.affidavitAbove * 100;

/** Why the shop is shut to this user altogether. */
export function whyNoShop({ platform, billers }: Parts, user: User): Refusal | undefined {
  if (isSuspended(user, platform.clock.now())) return accessRefusals.suspended();
  if (isEarner(user)) return billingRefusals.earners_cannot_buy();
  return billers.length === 0 ? billingRefusals.no_biller() : undefined;
}

/** Why this member may not pay this much now. With 0 cents, it is the shop's `declined_reason`. */
export async function whyDeclined(
  parts: Parts,
  db: Reader,
  userId: number,
  cents: number,
): Promise<Refusal | undefined> {
  const buyer = await buyerOf(parts, db, userId);
  const { isExcluded, payable } = await allowanceOf(parts, db, userId);
  if (isExcluded) return spendRefusals.self_excluded();
  if (buyer.chargebacks > 1) return billingRefusals.contact_support();
  if (buyer.recentDeclines >= parts.config.declinesPerHour)
    return billingRefusals.too_many_declines();
  if (cents > payable.cents) return spendRefusals[payable.refusal]();
  return owesAffidavit(parts, buyer) ? billingRefusals.verification_required() : undefined;
}

export function describeBuyers(parts: Parts): void {
  parts.account.extendIdentity(async (db, { user }) => {
    if (!user) return {};
    const buyer = await buyerOf(parts, db, user.id);
    const hasPaid = buyer.audiences.length > 0;
    const [card] = hasPaid ? await cardsOf(parts, db, user.id) : [];
    const lastPayment = hasPaid ? await lastPaymentOf(db, user.id) : null;
    const hasUnverifiedPostPayCard = settingsOf(user).postpay === '1' && !card?.affidavit_at;
    return {
      lastPayment,
      has_purchase: lastPayment !== null,
      has_cc: card !== undefined || user.card_verified_at !== null,
      user: {
        free_tokens_on_hold: buyer.tokensOnHold,
        has_already_purchased_premium: buyer.hasBoughtMembership,
        has_devices_with_payments: buyer.hasPaidOnDevice,
        claimedTopUserOffer: buyer.audiences.includes('top_spender'),
        requires_credit_card_affidavit: owesAffidavit(parts, buyer) || hasUnverifiedPostPayCard,
        ...((isAdmin(user) || hasRole(user, 'FINANCE')) && riskOf(buyer)),
      },
    };
  });
}
