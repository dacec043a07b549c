import type { Generated, Selectable } from 'kysely';
import type { postPayMachine } from '#machines/billing/post-pay.machine.ts';
import type { reUpMachine } from '#machines/billing/re-up.machine.ts';
import type { Membership } from '#protocol/account/user.ts';
import type { OrderStatus } from '#protocol/billing/events.ts';
import type { Audience, Pack } from '#protocol/billing/pack-routes.ts';
import type { PaymentMethod } from '#protocol/billing/routes.ts';
import type { OrderKind } from '#protocol/billing/shop-routes.ts';
import type { Json } from '#server/platform/db/tables.ts';
import type { Stored } from '#server/platform/step.ts';

/** An order keeps the tokens and price that the buyer saw, whatever becomes of its pack. */
interface OrdersTable {
  id: string;
  user_id: number;
  pack_id: string | null;
  kind: Generated<OrderKind>;
  audience: Generated<Audience>;
  membership: Membership;
  tokens: number;
  /** The part of `tokens` that the promotion budget pays for. */
  bonus_tokens: Generated<number>;
  price_cents: number;
  currency: string;
  biller: string;
  method: Generated<PaymentMethod>;
  keeps_card: Generated<boolean>;
  /** The saved card that is charged, and when the biller was asked to. */
  card_id: string | null;
  sent_at: Date | null;
  /** For a renewal. A subscription has the id of the order that began it. */
  subscription_id: string | null;
  checkout_reference: string | null;
  /** A digest of the browser's risk hint, if it gave one. */
  device: string | null;
  /** Where the buyer was, for sales tax. */
  country: string | null;
  state: string | null;
  status: OrderStatus;
  decline_code: string | null;
  deadline: Date | null;
  /** The biller's id for the sale that paid it. */
  sale_id: string | null;
  transfer_id: number | null;
  created_at: Date;
  paid_at: Date | null;
  reversed_at: Date | null;
}
export type OrderRow = Selectable<OrdersTable>;

export interface CardRow {
  id: string;
  user_id: number;
  biller: string;
  token: string;
  token_kind: 'sale' | 'payment_token';
  brand: string;
  last4: string;
  expiry: string;
  affidavit_at: Date | null;
  used_at: Date;
}

export interface SubscriptionRow {
  id: string;
  user_id: number;
  biller: string;
  reference: string;
  membership: NonNullable<Membership>;
  price_cents: number;
  state: 'current' | 'reminded' | 'stopping' | 'runningOut' | 'ended';
  paid_until: Date;
  deadline: Date | null;
  should_ask_biller: boolean;
}

/** Only members who have set a limit, or used post-pay or re-up, have a row. Limits are dollars. */
interface TermsTable {
  user_id: number;
  daily_limit: number | null;
  /** At `raise_at` this becomes the limit. Null lifts it. */
  raise_to: number | null;
  raise_at: Date | null;
  excluded_until: Date | null;
  postpay: Json<Stored<typeof postPayMachine>>;
  postpay_due_at: Date | null;
  reup: Json<Stored<typeof reUpMachine>>;
  reup_due_at: Date | null;
}
export type TermsRow = Selectable<TermsTable>;

/** `mismatched`, `unknown_order` and `unhandled` need a person to look at them. */
export type NoticeOutcome =
  'credited' | 'declined' | 'reversed' | 'stopped' | 'mismatched' | 'unknown_order' | 'unhandled';

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    token_packs: Pack;
    orders: OrdersTable;
    /** Every genuine notice, once, without the buyer's name, address or card. */
    biller_notices: {
      biller: string;
      kind: string | null;
      event: string;
      reference: string;
      subscription: string | null;
      outcome: NoticeOutcome;
      order_id: string | null;
      amount: string;
      currency: string;
      created_at: Date;
    };
    cards: CardRow;
    subscriptions: SubscriptionRow;
    /** Free tokens that are promised and not yet issued. */
    gifts: {
      id: Generated<number>;
      user_id: number;
      tokens: number;
      type: string;
      memo: string;
      created_at: Date;
    };
    /** What a member agreed to, or withdrew from. Rows are only added. */
    billing_consents: { user_id: number; subject: string; terms: Json<unknown>; created_at: Date };
    spending_terms: TermsTable;
  }
}
