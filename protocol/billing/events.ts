import * as z from 'zod/mini';
import { membership } from '../account/user.ts';
import { event } from '../event.ts';

export const balance = z.object({
  tokens: z.number(),
  /** Grows with every change, so that an older report never replaces a newer one. */
  version: z.number(),
});
export type Balance = z.output<typeof balance>;

/** `review` is a payment that did not match its order, and `unsure` a charge with no answer. */
export const orderStatus = z.enum([
  'pending',
  'charging',
  'unsure',
  'paid',
  'declined',
  'expired',
  'review',
  'refunded',
  'charged_back',
]);
export type OrderStatus = z.output<typeof orderStatus>;

export const billingEvents = {
  tokens: event(
    'v3.token.update',
    'The balance changed. Only its owner gets this.',
    z.extend(balance, {
      username: z.string(),
      token_change: z.number(),
      type: z.string(),
      membership,
      pmIsEnabled: z.boolean(),
    }),
  ),
  payment: event(
    'v3.payment.update',
    "One of the member's orders changed its status.",
    z.object({ order_id: z.string(), status: orderStatus, tokens: z.number() }),
  ),
};
