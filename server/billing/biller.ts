import { billingRefusals } from '#protocol/billing/refusals.ts';
import type { PaymentMethod } from '#protocol/billing/routes.ts';
import type { CardRow, OrderRow } from './tables.ts';

/** ISO 4217. Every pack is priced in dollars. */
export const US_DOLLAR = '840';

/** All that is kept of a card. The biller charges it by `token`: a sale's id, or a payment token. */
export type CardFacts = Pick<CardRow, 'token' | 'token_kind' | 'brand' | 'last4' | 'expiry'>;

/** Something that a biller has reported, once its adapter has found it genuine. */
export interface Notice {
  biller: string;
  /** A `doubt` is money that came late or short. A `stop` says that renewals have ended. */
  kind: 'sale' | 'renewal' | 'decline' | 'doubt' | 'refund' | 'chargeback' | 'stop' | 'other';
  /** The biller's own name for it. */
  event: string;
  /** The biller's id for the sale or attempt. Copies of a notice share it. */
  reference: string;
  orderId: string | null;
  /** As the biller wrote it, such as `10.99`. */
  amount: string;
  currency: string;
  /** The biller's id for the subscription that a sale starts or belongs to. */
  subscription?: string;
  card?: CardFacts;
  declineCode?: string;
}

export type ChargeAnswer = { saleId: string } | { declineCode: string };

/** An adapter has only the calls that its biller, as it is set up, can answer. */
export interface Biller {
  name: string;
  title: string;
  methods: PaymentMethod[];
  sells: (goods: Pick<OrderRow, 'price_cents' | 'membership'>) => boolean;
  /** The hosted page that takes the payment. `siteOrigin` is where the buyer came from. */
  checkout: (order: OrderRow, siteOrigin: string) => Promise<{ url: string; reference?: string }>;
  /** Throws if it is not known whether the card was charged. */
  charge?: (order: OrderRow, card: CardFacts) => Promise<ChargeAnswer>;
  /** These two throw unless the biller confirms. */
  stopRenewing?: (subscription: string) => Promise<void>;
  refund?: (saleId: string) => Promise<void>;
  /** Asks about a checkout by its reference, in case its notice was lost. */
  poll?: (reference: string) => Promise<Notice | undefined>;
}

export interface Webhook {
  secret: string;
  ip: string;
  fields: Record<string, unknown>;
}

export const refuseNotice = (reason: string): Error => billingRefusals.notice_refused({ reason });

/** Reads a notice's fields as short texts, whatever was sent. */
export const readerOf =
  (fields: Record<string, unknown>) =>
  (key: string): string => {
    const value = fields[key];
    return typeof value === 'string' || typeof value === 'number'
      ? String(value).slice(0, 200)
      : '';
  };

/** Calls a biller. Its errors leave the address out, as some billers take passwords there. */
export async function ask(
  url: URL,
  timeoutMs: number,
  init: RequestInit = {},
): Promise<{ status: number; text: string }> {
  try {
    const signal = AbortSignal.timeout(timeoutMs);
    const response = await fetch(url, { ...init, signal, redirect: 'error' });
    return { status: response.status, text: await response.text() };
  } catch {
    throw new Error(`${url.host} did not answer.`);
  }
}

export function withQuery(base: string, path: string, query: Record<string, string>): URL {
  const url = new URL(path, base);
  url.search = new URLSearchParams(query).toString();
  return url;
}

export const decimalOf = (cents: number): string => (cents / 100).toFixed(2);

/** NaN, which equals no price, for anything but a plain amount. */
export const centsOf = (decimal: string): number =>
  /^\d{1,9}(\.\d{1,2}0*)?$/.test(decimal) ? Math.round(Number(decimal) * 100) : NaN;
