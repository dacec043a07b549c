import * as z from 'zod/mini';
import { pendingData } from '../account/pending.ts';
import { membership } from '../account/user.ts';
import { route } from '../route.ts';
import { ok, timestamp } from '../schemas.ts';
import { balance, orderStatus } from './events.ts';

/** `paypal` is a payment wallet, and `cashtocode` a code that is paid in cash at a shop. */
export const paymentMethod = z.enum(['credit', 'paypal', 'cashtocode', 'crypto']);
export type PaymentMethod = z.output<typeof paymentMethod>;

export const card = z.object({
  id: z.string(),
  has_affidavit: z.boolean(),
  brand: z.string(),
  last4: z.string(),
  /** As MM/YY, or empty. */
  expiry: z.string(),
});
export type Card = z.output<typeof card>;

export const product = z.object({
  internal_id: z.string(),
  tokens: z.number(),
  /** In dollars. */
  amount: z.number(),
  /** Percent below 10 tokens to the dollar. */
  discount: z.number(),
  membership,
  perks: z.array(z.string()),
  method: paymentMethod,
  is_oneclick: z.boolean(),
  /** Whether its biller can save the card for one-click purchases. */
  can_keep_card: z.boolean(),
  biller: z.string(),
  /** Open it to pay on the biller's page. With `is_oneclick`, post to it to charge a saved card. */
  biller_link: z.string(),
  cards: z.array(card),
  /** The order that opening `biller_link` will store. Until then it does not exist. */
  order_id: z.string(),
});
export type Product = z.output<typeof product>;

export const shop = z.extend(ok, {
  products: z.record(paymentMethod, z.array(product)),
  /** Those that take cards. `biller_pref` chooses among them. */
  billers: z.array(z.string()),
  promo_products: z.object({ default: z.nullable(product) }),
  /** The code of a refusal, such as `verification_required`. */
  declined_reason: z.nullable(z.string()),
  oneclick_suggestion: z.nullable(product),
  /** In dollars. */
  daily_purchase_remaining: z.number(),
});
export type Shop = z.output<typeof shop>;

export const order = z.object({
  order_id: z.string(),
  status: orderStatus,
  tokens: z.number(),
  amount: z.number(),
  membership,
  decline_code: z.nullable(z.string()),
  created_at: timestamp,
});
export type Order = z.output<typeof order>;

export const movement = z.object({
  id: z.number(),
  type: z.string(),
  token_change: z.number(),
  /** Whoever was paid, if anyone. */
  username: z.nullable(z.string()),
  created_at: timestamp,
});
export type Movement = z.output<typeof movement>;

const text = z.string().check(z.maxLength(2000));
const hint = z.nullish(z.union([z.string(), z.number(), z.boolean()]));

export const billingRoutes = {
  promos: route({
    method: 'GET',
    path: '/billing/promos',
    summary: 'The offer or promoted pack, for a member who may buy and has not yet done so.',
    access: 'anyone',
    limit: 'read',
    query: z.object({ advert_id: z.optional(text) }),
    response: z.extend(ok, { default: z.nullable(product) }),
  }),
  pending: route({
    method: 'GET',
    path: '/tokens/pending',
    summary: "The caller's unsettled orders, and whatever else awaits them. A guest has nothing.",
    access: 'anyone',
    limit: 'read',
    response: z.extend(ok, { ...pendingData.shape, orders: z.array(order) }),
  }),
  balance: route({
    method: 'GET',
    path: '/tokens/balance',
    summary: "The caller's balance.",
    access: 'member',
    limit: 'read',
    response: z.extend(balance, ok.shape),
  }),
  movements: route({
    method: 'GET',
    path: '/tokens/movements',
    summary: "The latest changes to the caller's balance, newest first.",
    access: 'member',
    limit: 'read',
    response: z.extend(ok, { movements: z.array(movement) }),
  }),
  products: route({
    method: 'POST',
    path: '/billing/products',
    summary: 'The packs on sale. It stores nothing.',
    access: 'member',
    limit: 'write',
    body: z.nullish(
      z.object({
        advert_id: hint,
        biller_pref: hint,
        cashtocode_country_code: hint,
        crypto: hint,
        custom_promo_test: hint,
        iobb: hint,
        popup_requested: hint,
        fp: z.optional(z.unknown()),
      }),
    ),
    response: shop,
  }),
  checkout: route({
    method: 'GET',
    path: '/billing/checkout/:ticket',
    summary: "A product's `biller_link`. Stores the order, then redirects to the biller's page.",
    access: 'signed',
    limit: 'spend',
    params: z.object({ ticket: text }),
    query: z.object({ keep_card: z.optional(text), consent: z.optional(text) }),
    response: 'text/plain',
  }),
  order: route({
    method: 'GET',
    path: '/billing/orders/:id',
    summary: "One of the caller's orders, or null if there is none by that id.",
    access: 'member',
    limit: 'read',
    params: z.object({ id: text }),
    response: z.extend(ok, { order: z.nullable(order) }),
  }),
  ccbillWebhook: route({
    method: 'POST',
    path: '/billing/ccbill/webhook/:secret',
    summary: "CCBill's notices, as JSON or as a form.",
    access: 'signed',
    limit: 'none',
    params: z.object({ secret: text }),
    query: z.record(z.string(), z.unknown()),
    body: z.record(z.string(), z.unknown()),
    response: ok,
  }),
};
