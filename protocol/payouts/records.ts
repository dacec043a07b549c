import * as z from 'zod/mini';
import { timestamp } from '../schemas.ts';

const text = (min: number, max: number) =>
  z.string().check(z.trim(), z.minLength(min), z.maxLength(max));
/** As people copy it from a bank: with spaces or dashes, in either case. */
const code = z.pipe(
  text(1, 60),
  z.transform((typed) => typed.replace(/[\s-]/g, '').toUpperCase()),
);
const holder = text(2, 70).check(
  z.regex(
    /^[\p{L}\p{N}][\p{L}\p{M}\p{N} .,'’&()/-]*$/u,
    'use the name on the account, without symbols',
  ),
);

export const bankDetails = z.discriminatedUnion('method', [
  z.object({ method: z.literal('iban'), holder, iban: code, bic: code }),
  z.object({
    method: z.literal('ach'),
    holder,
    routing_number: code,
    account_number: code,
    account_type: z.enum(['checking', 'savings']),
  }),
]);
export type BankDetails = z.output<typeof bankDetails>;

export const taxFormKind = z.enum(['w9', 'w8ben', 'w8bene']);

export const taxForm = z.object({
  form: taxFormKind,
  legal_name: text(2, 100),
  address: text(5, 200),
  country: z.string().check(z.regex(/^[A-Z]{2}$/, 'choose a country')),
  tax_id: text(0, 30),
  /** The signer's name, typed. */
  signature: text(2, 100),
  certified: z.literal(true, 'the form must be certified'),
});
export type TaxForm = z.output<typeof taxForm>;

export const payoutState = z.enum([
  'requested',
  'inRun',
  'approved',
  'paid',
  'failed',
  'cancelled',
]);
export type PayoutState = z.output<typeof payoutState>;

export const payout = z.object({
  id: z.number(),
  username: z.string(),
  cents: z.number(),
  state: payoutState,
  /** The last four characters of the account. */
  account_hint: z.string(),
  /** Why it failed or was cancelled. */
  reason: z.nullable(z.string()),
  created_at: timestamp,
  /** What it is made of: someone's earnings, or a studio's cut of them. */
  lines: z.array(z.object({ username: z.string(), is_cut: z.boolean(), cents: z.number() })),
});
export type Payout = z.output<typeof payout>;

/** Each is also the code of a refusal. */
export const obstacle = z.enum([
  'payee_not_approved',
  'paid_by_studio',
  'payout_details_missing',
  'tax_form_missing',
  'payout_details_fresh',
  'payout_open',
  'below_minimum',
]);
export type Obstacle = z.output<typeof obstacle>;

export const payoutOverview = z.object({
  payable_cents: z.number(),
  held_cents: z.number(),
  uncollected_cents: z.number(),
  minimum_cents: z.number(),
  holding_days: z.number(),
  /** What stops a request now. */
  obstacles: z.array(obstacle),
  is_automatic: z.boolean(),
  details: z.nullable(
    z.object({ method: z.enum(['iban', 'ach']), account_hint: z.string(), usable_at: timestamp }),
  ),
  tax: z.nullable(
    z.object({ form: taxFormKind, signed_at: timestamp, expires_at: z.nullable(timestamp) }),
  ),
  payouts: z.array(payout),
  /** The model's own earnings that went into a studio's payouts. */
  via_studio: z.array(
    z.object({ id: z.number(), cents: z.number(), state: payoutState, created_at: timestamp }),
  ),
});
export type PayoutOverview = z.output<typeof payoutOverview>;

/** Tokens of one source on one day. */
export const earningDay = z.object({ day: z.string(), type: z.string(), tokens: z.number() });
export type EarningDay = z.output<typeof earningDay>;

/** One month, in tokens. Opening, earned and paid out make closing. */
export const statement = z.object({
  month: z.string(),
  opening: z.number(),
  earned: z.number(),
  paid_out: z.number(),
  closing: z.number(),
});
export type Statement = z.output<typeof statement>;

export const payoutRun = z.object({
  id: z.number(),
  prepared_by: z.string(),
  approved_by: z.nullable(z.string()),
  created_at: timestamp,
  downloads: z.number(),
  payouts: z.array(payout),
});
export type PayoutRun = z.output<typeof payoutRun>;
