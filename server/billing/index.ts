import { billingRefusals } from '#protocol/billing/refusals.ts';
import type { MissingPart } from '#protocol/shell/routes.ts';
import { SECOND } from '#server/platform/clock.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import type { Biller, Notice } from './biller.ts';
import {
  btcpayConfigOf,
  btcpaySettings,
  ccbillConfigOf,
  ccbillSettings,
  epochConfigOf,
  epochSettings,
} from './biller-settings.ts';
import { createBtcpay } from './btcpay.ts';
import { describeBuyers } from './buyers.ts';
import { serveCards } from './cards.ts';
import { createOffer } from './catalogue.ts';
import { createCcbill } from './ccbill.ts';
import { createCharges } from './charges.ts';
import { serveCheckout } from './checkout.ts';
import { createEpoch } from './epoch.ts';
import { createGifts, type Gifts } from './gifts.ts';
import { purchasesOf, serveHistory } from './history.ts';
import { mailReceipt } from './mails.ts';
import { createHearing, type Heard } from './notices.ts';
import { createOrders, findOrder } from './orders.ts';
import { servePacks } from './packs.ts';
import { billerNamed, lockMember, type BillingParts, type Parts } from './parts.ts';
import { billingSettings } from './settings.ts';
import { serveShop } from './shop.ts';
import { createSpending } from './spending/spending.ts';
import { createSubscriptions } from './subscriptions.ts';
import type { OrderRow } from './tables.ts';
import { serveWebhooks, type Adapters } from './webhook.ts';

export { btcpaySettings, ccbillSettings, epochSettings } from './biller-settings.ts';
export { billingMigrations } from './migrations.ts';
export { lockMember } from './parts.ts';
export { billingSettings } from './settings.ts';
export { isExcluded } from './spending/allowance.ts';
export type { OrderRow } from './tables.ts';

const BILLER_MISSING: MissingPart = {
  part: 'biller',
  effect: 'No biller is set up, so nobody can buy tokens.',
  remedy: 'Set up a biller as in docs/billers.md, and restart.',
};

type Reaction = (tx: Tx, order: OrderRow) => unknown;

export interface Billing {
  /** Both reactions join the transaction that moves the order's tokens. */
  onPaid: (reaction: Reaction) => void;
  onReversed: (reaction: Reaction) => void;
  /**
   * Records that a paid order's money has gone back, and reclaims its tokens. Undefined if the
   * order is not paid. A biller's own notice of it has the same effect.
   */
  reverse: (
    tx: Tx,
    orderId: string,
    as: 'refunded' | 'charged_back',
    by?: { actorId?: number },
  ) => Promise<OrderRow | undefined>;
  /** Asks the biller, so call it outside a transaction. `manual` means that it cannot be asked. */
  refund: (orderId: string, actorId?: number) => Promise<'refunded' | 'manual'>;
  /** Credits a sale whose notice never came, or one that staff accept. It credits once. */
  replaySale: (
    tx: Tx,
    sale: Pick<Notice, 'biller' | 'reference' | 'orderId' | 'amount' | 'currency' | 'subscription'>,
  ) => Promise<Heard>;
  /** The same for a renewal, which names its `subscription`. */
  replayRenewal: Billing['replaySale'];
  /** Closes an order in `review` or `unsure` as not paid. */
  dismiss: (tx: Tx, orderId: string) => Promise<OrderRow | undefined>;
  /** The ones that are set up. */
  billers: Pick<Biller, 'title' | 'sells'>[];
  gifts: Gifts;
  isDiscreet: boolean;
}

function adaptersOf({ settings, mode }: Platform, timeoutMs: number): Adapters {
  const ccbill = ccbillConfigOf(settings(ccbillSettings), mode);
  const epoch = epochConfigOf(settings(epochSettings), mode);
  const btcpay = btcpayConfigOf(settings(btcpaySettings), mode);
  return {
    ccbill: ccbill && createCcbill(ccbill, timeoutMs),
    epoch: epoch && createEpoch(epoch, timeoutMs),
    btcpay: btcpay && createBtcpay(btcpay, timeoutMs),
  };
}

export function createBilling(below: BillingParts): Billing {
  const { platform, room } = below;
  const { db, log } = platform;
  const config = platform.settings(billingSettings);
  const adapters = adaptersOf(platform, config.timeoutSeconds * SECOND);
  const billers = [adapters.ccbill, adapters.epoch, adapters.btcpay].flatMap((one) => one ?? []);
  if (billers.length === 0) platform.missingParts.push(BILLER_MISSING);
  const parts: Parts = { ...below, config, billers };

  const gifts = createGifts(parts);
  const orders = createOrders(parts, gifts);
  // First, so that no later reaction to a chargeback charges the disputed card.
  serveCards(parts, orders);
  const subscriptions = createSubscriptions(parts, orders);
  const hear = createHearing(parts, orders, subscriptions);
  const charges = createCharges(parts, orders, hear);
  const reUps = createSpending(parts, { orders, charges, subscriptions });
  orders.on(['paid'], async (tx, order) =>
    mailReceipt(parts, tx, await lockMember(tx, order.user_id), order),
  );

  describeBuyers(parts);
  room.addChatFacts((_modelId, userIds) => purchasesOf(userIds, platform.clock));
  serveShop(parts, createOffer(parts, orders));
  serveCheckout(parts, orders, charges, reUps);
  serveHistory(parts);
  servePacks(parts);
  serveWebhooks(parts, adapters, hear);

  const reverse: Billing['reverse'] = async (tx, orderId, as, by) => {
    const order = await orders.lock(tx, orderId);
    const type = as === 'refunded' ? 'sale.refunded' : 'sale.chargedBack';
    return order?.status === 'paid' ? orders.advance(tx, order, { type }, by) : undefined;
  };

  return {
    billers,
    gifts,
    reverse,
    isDiscreet: config.isDiscreet,
    onPaid: (reaction) => orders.on(['paid'], reaction),
    onReversed: (reaction) => orders.on(['refunded', 'charged_back'], reaction),
    replaySale: (tx, sale) => hear(tx, { ...sale, kind: 'sale', event: 'replay' }),
    replayRenewal: (tx, sale) => hear(tx, { ...sale, kind: 'renewal', event: 'replay' }),

    async dismiss(tx, orderId) {
      const order = await orders.lock(tx, orderId);
      return order && orders.advance(tx, order, { type: 'order.dismissed' });
    },

    async refund(orderId, actorId) {
      const order = await findOrder(db.root, orderId);
      if (!order) throw billingRefusals.order_unknown();
      if (order.status !== 'paid' || !order.sale_id) throw billingRefusals.order_not_paid();
      const refund = billerNamed(parts, order.biller)?.refund;
      // The biller's call takes a subscription, and cannot be pointed at one of its payments.
      if (!refund || order.membership) return 'manual';
      await refund(order.sale_id).catch((error: Error) => {
        log.warn({ order: orderId, reason: error.message }, 'a refund was not confirmed');
        throw billingRefusals.biller_refused();
      });
      await db.transaction((tx) => reverse(tx, orderId, 'refunded', { actorId }));
      return 'refunded';
    },
  };
}
