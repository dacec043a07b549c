import * as z from 'zod/mini';
import { defineSettings, kinds, type ValuesOf } from '#server/platform/settings.ts';

export const billingSettings = defineSettings({
  dailyCap: {
    env: 'FOOTLIGHT_DAILY_PURCHASE_DOLLARS',
    about: 'How much one member may buy or draw on post-pay in a UTC day.',
    schema: kinds.integer(1, 1_000_000),
    default: '1000',
  },
  affidavitAbove: {
    env: 'FOOTLIGHT_CARD_AFFIDAVIT_DOLLARS',
    about: 'A member who has paid this much by card in 30 days must verify their card to buy more.',
    schema: kinds.integer(1, 1_000_000),
    default: '2000',
  },
  declinesPerHour: {
    env: 'FOOTLIGHT_DECLINES_PER_HOUR',
    about:
      'After this many declined orders, a member must wait. It slows down testing stolen cards.',
    schema: kinds.integer(1, 1000),
    default: '5',
    demoDefault: '100',
  },
  topSpenderAbove: {
    env: 'FOOTLIGHT_TOP_SPENDER_DOLLARS',
    about: 'A member who has paid this much in all sees the offers for top spenders.',
    schema: kinds.integer(1, 1_000_000),
    default: '1000',
  },
  hasPostPay: {
    env: 'FOOTLIGHT_POSTPAY',
    about:
      'Whether members with a verified card may opt in to spending first and paying afterwards.',
    schema: kinds.flag,
    default: 'false',
    demoDefault: 'true',
  },
  postPayCap: {
    env: 'FOOTLIGHT_POSTPAY_CAP_DOLLARS',
    about: 'The most that a member on post-pay may owe.',
    schema: kinds.integer(5, 10_000),
    default: '50',
  },
  isDiscreet: {
    env: 'FOOTLIGHT_DISCREET_BILLING',
    about: 'Whether the checkout names the descriptor, and auto re-up is never suggested.',
    schema: kinds.flag,
    default: 'false',
  },
  descriptor: {
    env: 'FOOTLIGHT_BILLING_DESCRIPTOR',
    about:
      "The name on a bank statement, as agreed with the biller. Without it, the biller's name.",
    schema: kinds.optionalText,
  },
  liveHelpUrl: {
    env: 'FOOTLIGHT_LIVE_HELP_URL',
    about: 'A support chat that the checkout links to.',
    schema: z.optional(kinds.url),
  },
  timeoutSeconds: {
    env: 'FOOTLIGHT_BILLER_TIMEOUT_SECONDS',
    about: 'How long a biller has to answer a call.',
    schema: kinds.integer(1, 50),
    default: '15',
  },
});

export type BillingConfig = ValuesOf<typeof billingSettings>;
