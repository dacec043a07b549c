import * as z from 'zod/mini';
import { orderStatus } from '../billing/events.ts';
import { timestamp } from '../schemas.ts';

/** In tokens, as the ledger stands. `issued` is the sum of the next four, less the two after. */
export const books = z.object({
  /** Bought, given and lent. */
  issued: z.number(),
  /** Unspent, in wallets and holds. */
  owed_to_members: z.number(),
  owed_to_earners: z.number(),
  paid_out: z.number(),
  site_share: z.number(),
  debts: z.number(),
  expenses: z.number(),
  /** Each of these is a part of one of the above. */
  owed_bought: z.number(),
  credit_uncollected: z.number(),
  promotion_used: z.number(),
  promotion_left: z.number(),
});
export type Books = z.output<typeof books>;

/** In cents. A reversal counts on the day that it happened. */
export const takings = z.object({
  biller: z.string(),
  sales: z.number(),
  gross: z.number(),
  refunded: z.number(),
  chargebacks: z.number(),
  charged_back: z.number(),
});
export type Takings = z.output<typeof takings>;

export const payment = z.object({
  id: z.string(),
  username: z.string(),
  biller: z.string(),
  sale_id: z.nullable(z.string()),
  tokens: z.number(),
  price_cents: z.number(),
  status: orderStatus,
  created_at: timestamp,
});
export type Payment = z.output<typeof payment>;

export const paymentFilter = z.enum(['all', 'attention', 'paid', 'reversed']);
export type PaymentFilter = z.output<typeof paymentFilter>;

export const notice = z.object({
  biller: z.string(),
  event: z.string(),
  reference: z.string(),
  outcome: z.string(),
  amount: z.string(),
  currency: z.string(),
  created_at: timestamp,
});
export type BillerNotice = z.output<typeof notice>;

/** In tokens. */
export const standing = z.object({ tokens: z.number(), debt: z.number(), credit_owed: z.number() });

export const adjustmentKind = z.enum(['give', 'deduct', 'forgive', 'award', 'forfeit']);
export type AdjustmentKind = z.output<typeof adjustmentKind>;

export const adjustment = z.object({
  id: z.number(),
  username: z.string(),
  actor: z.string(),
  kind: adjustmentKind,
  tokens: z.number(),
  reason: z.string(),
  created_at: timestamp,
});
export type Adjustment = z.output<typeof adjustment>;

/** One transaction of a biller's report. */
export const reportLine = z.object({
  line: z.number(),
  reference: z.string(),
  kind: z.enum(['sale', 'refund', 'chargeback']),
  cents: z.number(),
  day: z.string(),
  order_id: z.nullable(z.string()),
});
export type ReportLine = z.output<typeof reportLine>;

export const finding = z.object({
  problem: z.enum([
    'sale_missed',
    'reversal_missed',
    'reversal_unknown',
    'amount_differs',
    'repeated',
    'not_in_report',
  ]),
  /** Null for a sale that only we know of. */
  line: z.nullable(z.number()),
  kind: reportLine.shape.kind,
  reference: z.string(),
  order_id: z.nullable(z.string()),
  their_cents: z.nullable(z.number()),
  our_cents: z.nullable(z.number()),
});
export type Finding = z.output<typeof finding>;

export const billerReport = z.object({
  id: z.number(),
  biller: z.string(),
  name: z.string(),
  first_day: z.string(),
  last_day: z.string(),
  lines: z.number(),
  skipped: z.array(z.number()),
});
export type BillerReport = z.output<typeof billerReport>;

/** A state's rate replaces its country's. An empty state means the whole country. */
export const taxRate = z.object({
  country: z.string().check(z.regex(/^[A-Z]{2}$/, 'choose a country')),
  state: z
    .string()
    .check(z.trim(), z.toUpperCase(), z.regex(/^[A-Z\d]{0,3}$/, 'use a code such as TX')),
  percent: z.number().check(z.gte(0), z.lte(50)),
});
export type TaxRate = z.output<typeof taxRate>;

/** In cents, net of reversals. */
export const taxDue = z.object({
  country: z.string(),
  state: z.string(),
  gross: z.number(),
  tax: z.number(),
});
export type TaxDue = z.output<typeof taxDue>;
