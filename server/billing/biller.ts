import type { OrderRow } from './tables.ts';

/** ISO 4217. Every pack is priced in dollars. */
export const US_DOLLAR = '840';

/** Something that a biller has reported, once its adapter has found it genuine. */
export interface Notice {
  biller: string;
  kind: 'sale' | 'decline' | 'other';
  /** The biller's own name for it. */
  event: string;
  /** The biller's id for the sale or attempt. Copies of a notice share it. */
  reference: string;
  orderId: string | null;
  /** As the biller wrote it, such as `10.99`. */
  amount: string;
  currency: string;
}

export interface Biller {
  name: string;
  /** The hosted page that takes the card. `siteOrigin` is where the buyer came from. */
  checkoutUrl: (order: OrderRow, siteOrigin: string) => string;
}

export const decimalOf = (cents: number): string => (cents / 100).toFixed(2);

/** NaN, which equals no price, for anything but a plain amount. */
export const centsOf = (decimal: string): number =>
  /^\d{1,9}(\.\d{1,2})?$/.test(decimal) ? Math.round(Number(decimal) * 100) : NaN;
