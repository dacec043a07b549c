import * as z from 'zod/mini';
import { membership } from '../account/user.ts';
import { route } from '../route.ts';
import { bit, ok, timestamp } from '../schemas.ts';
import { card, movement, order, paymentMethod } from './routes.ts';
import { reUpThreshold } from './spending-routes.ts';

const text = z.string().check(z.maxLength(2000));
const idParams = z.object({ id: text });

/** Stands for a pack's id in `purchaseLink`: the smallest charge, which saves the card. */
export const NEW_CARD = 'card';
export const RECEIPTS_PER_PAGE = 20;
export const MOVEMENTS_PER_PAGE = 50;

export const orderKind = z.enum(['pack', 'reup', 'membership', 'renewal', 'postpay']);
export type OrderKind = z.output<typeof orderKind>;

export const receipt = z.extend(order, {
  kind: orderKind,
  method: paymentMethod,
  biller: z.string(),
  bonus_tokens: z.number(),
  paid_at: timestamp,
});
export type Receipt = z.output<typeof receipt>;

export const subscription = z.object({
  id: z.string(),
  membership,
  amount: z.number(),
  paid_until: timestamp,
  renews: z.boolean(),
});
export type Subscription = z.output<typeof subscription>;

export const oneClickAnswer = z.object({
  status: bit,
  /** The biller's page, when no saved card can pay. */
  link: z.nullable(z.string()),
  error: z.nullable(z.string()),
  order_id: z.string(),
});

export const shopRoutes = {
  oneClick: route({
    method: 'POST',
    path: '/billing/checkout/:ticket',
    summary: 'Charges a saved card for a product. However often it is posted, one link buys once.',
    access: 'member',
    limit: 'spend',
    params: z.object({ ticket: text }),
    body: z.nullish(
      z.object({
        cardId: z.nullish(text),
        expected_price: z.optional(z.number()),
        /** Agrees to buy this pack again whenever the balance falls below the threshold. */
        autoReUpsSettings: z.nullish(z.object({ threshold: reUpThreshold })),
      }),
    ),
    response: oneClickAnswer,
  }),
  purchaseLink: route({
    method: 'GET',
    path: '/billing/purchase-link/:id',
    summary: 'A fresh link to pay for one pack by card, or for `card` to save a new card.',
    access: 'member',
    limit: 'read',
    params: idParams,
    response: z.extend(ok, {
      purchase_link: z.string(),
      order_id: z.string(),
      tokens: z.number(),
      amount: z.number(),
    }),
  }),
  olderMovements: route({
    method: 'GET',
    path: '/tokens/movements/:before',
    summary: "The changes to the caller's balance that came before one of them, newest first.",
    access: 'member',
    limit: 'read',
    params: z.object({ before: z.string().check(z.regex(/^\d{1,15}$/)) }),
    response: z.extend(ok, { movements: z.array(movement) }),
  }),
  logPurchase: route({
    method: 'POST',
    path: '/log/purchase',
    summary: 'Records that a checkout link was opened.',
    access: 'member',
    limit: 'log',
    body: z.object({ link: text }),
    response: ok,
  }),
  ageOffer: route({
    method: 'GET',
    path: '/billing/product_av',
    summary: "The offer that proves a member's age by card. Unverified members may buy it.",
    access: 'member',
    limit: 'read',
    response: z.extend(ok, {
      biller_link: z.string(),
      order_id: z.string(),
      tokens: z.number(),
      amount: z.number(),
      discount: z.number(),
    }),
  }),
  joinChoices: route({
    method: 'GET',
    path: '/billing/products_rcc',
    summary: 'The ways to start: a card on file, a wallet or a pack. A guest is led to sign-up.',
    access: 'anyone',
    limit: 'read',
    response: z.extend(ok, {
      join_form: z.string(),
      cc: z.nullable(z.string()),
      pp: z.nullable(z.string()),
      regular: z.array(
        z.object({
          biller_link: z.string(),
          tokens: z.number(),
          amount: z.number(),
          promo: z.object({ link: z.nullable(z.string()) }),
        }),
      ),
    }),
  }),
  liveHelp: route({
    method: 'GET',
    path: '/billing/show-live-help',
    summary: 'Whether the checkout offers live help, and where.',
    access: 'anyone',
    limit: 'read',
    response: z.extend(ok, { show: z.boolean(), url: z.nullable(z.string()) }),
  }),
  descriptor: route({
    method: 'GET',
    path: '/billing/fling_live_site',
    summary: 'Who takes the payment, and the name on a bank statement.',
    access: 'anyone',
    limit: 'read',
    response: z.extend(ok, { companies: z.array(z.string()), descriptor: z.string() }),
  }),
  receipts: route({
    method: 'GET',
    path: '/billing/receipts',
    summary: "The caller's payments, newest first.",
    access: 'member',
    limit: 'read',
    query: z.object({ page: z.optional(z.string().check(z.regex(/^[1-9]\d{0,5}$/))) }),
    response: z.extend(ok, { receipts: z.array(receipt), total: z.number() }),
  }),
  cards: route({
    method: 'GET',
    path: '/billing/cards',
    summary: "The caller's saved cards, newest first.",
    access: 'member',
    limit: 'read',
    response: z.extend(ok, { cards: z.array(card) }),
  }),
  removeCard: route({
    method: 'DELETE',
    path: '/billing/cards/:id',
    summary: 'Forgets a saved card.',
    access: 'member',
    limit: 'write',
    params: idParams,
    response: ok,
  }),
  signAffidavit: route({
    method: 'POST',
    path: '/billing/cards/:id/affidavit',
    summary: 'Verifies a card: the caller states that it is theirs.',
    access: 'member',
    limit: 'write',
    params: idParams,
    body: z.object({
      name: z
        .string()
        .check(
          z.trim(),
          z.maxLength(100),
          z.regex(/^\D{3,}$/, 'must be the name on the card, without digits'),
        ),
      consent: z.literal(true, 'must be given'),
    }),
    response: ok,
  }),
  subscriptions: route({
    method: 'GET',
    path: '/billing/memberships',
    summary: "The caller's running memberships.",
    access: 'member',
    limit: 'read',
    response: z.extend(ok, { subscriptions: z.array(subscription) }),
  }),
  cancelSubscription: route({
    method: 'DELETE',
    path: '/billing/memberships/:id',
    summary: 'Stops renewing a membership. It runs to the end of the paid period.',
    access: 'member',
    limit: 'write',
    params: idParams,
    response: ok,
  }),
};

const fields = z.record(z.string(), z.unknown());

export const webhookRoutes = {
  epoch: route({
    method: 'POST',
    path: '/billing/epoch/webhook/:secret',
    summary: "Epoch's postbacks and its DataPlus feed, as forms.",
    access: 'signed',
    limit: 'none',
    params: z.object({ secret: text }),
    body: fields,
    response: 'text/plain',
  }),
  btcpay: route({
    method: 'POST',
    path: '/billing/btcpay/webhook',
    summary: "BTCPay Server's signed invoice events.",
    access: 'signed',
    limit: 'none',
    body: fields,
    response: ok,
  }),
};
