import * as z from 'zod/mini';
import { timestamp } from '../schemas.ts';

export const affiliateState = z.enum(['applied', 'active', 'paused', 'rejected']);
export type AffiliateState = z.output<typeof affiliateState>;

export const affiliateTerms = z.object({
  percent: z.number(),
  /** Paid once, for a member's first payment, instead of the percentage. */
  bounty_cents: z.nullable(z.number()),
  /** How long after signing up a member's payments earn commission. */
  earning_days: z.number(),
  clearing_days: z.number(),
});
export type AffiliateTerms = z.output<typeof affiliateTerms>;

/** A reversed payment leaves the day on which it was made, with its commission. */
export const tally = z.object({
  visits: z.number(),
  sign_ups: z.number(),
  payments: z.number(),
  sales_cents: z.number(),
  commission_cents: z.number(),
});
export type Tally = z.output<typeof tally>;

/** An affiliate never learns who a member is. They are numbered in the order in which they came. */
export const referral = z.object({
  number: z.number(),
  day: z.string(),
  campaign: z.string(),
  payments: z.number(),
  commission_cents: z.number(),
});
export type Referral = z.output<typeof referral>;

export const listedAffiliate = z.object({
  username: z.string(),
  code: z.string(),
  state: affiliateState,
  plan: z.string(),
  reason: z.nullable(z.string()),
  percent: z.number(),
  created_at: timestamp,
  members: z.number(),
  /** Members who share a login's network address or a payment's device with the affiliate. */
  lookalikes: z.number(),
  payments: z.number(),
  reversals: z.number(),
  commission_cents: z.number(),
  owed_cents: z.number(),
});
export type ListedAffiliate = z.output<typeof listedAffiliate>;
