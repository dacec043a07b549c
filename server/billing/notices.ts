import { sql } from 'kysely';
import type { Tx } from '#server/platform/db/database.ts';
import { centsOf, US_DOLLAR, type Notice } from './biller.ts';
import { keepCard } from './cards.ts';
import { termsOf, wasPaid, type Orders } from './orders.ts';
import type { Parts } from './parts.ts';
import type { Subscriptions } from './subscriptions.ts';
import type { NoticeOutcome, OrderRow } from './tables.ts';

export type Heard = NoticeOutcome | 'repeated';

/** Acts on a genuine notice and keeps it. Copies, in any order, change nothing more. */
export type Hear = (tx: Tx, notice: Notice) => Promise<Heard>;

const orderOfSale = (tx: Tx, biller: string, saleId: string): Promise<OrderRow | undefined> =>
  tx
    .selectFrom('orders')
    .selectAll()
    .where('biller', '=', biller)
    .where('sale_id', '=', saleId)
    .executeTakeFirst();

const matches = ({ amount, currency }: Notice, cents: number): boolean =>
  centsOf(amount) === cents && currency === US_DOLLAR;

export function createHearing(parts: Parts, orders: Orders, subscriptions: Subscriptions): Hear {
  const { clock } = parts.platform;

  /** False if the same notice was recorded before. */
  async function record(tx: Tx, notice: Notice, outcome: NoticeOutcome): Promise<boolean> {
    const { biller, kind, event, reference, amount, currency, subscription } = notice;
    const added = await tx
      .insertInto('biller_notices')
      .values({
        ...{ biller, kind, event, reference, amount, currency, subscription, outcome },
        ...{ order_id: notice.orderId, created_at: clock.date() },
      })
      .onConflict((conflict) => conflict.doNothing())
      .returning('outcome')
      .executeTakeFirst();
    return added !== undefined;
  }

  /** A reversal, renewal or cancellation may overtake the sale that it belongs to. */
  async function hearEarlyNotices(tx: Tx, sale: Notice): Promise<void> {
    const early = await tx
      .deleteFrom('biller_notices')
      .where('biller', '=', sale.biller)
      .where('outcome', '=', 'unknown_order')
      .where('kind', '<>', 'sale')
      .where((is) =>
        is.or([
          is('reference', '=', sale.reference),
          is('subscription', '=', sale.subscription || sale.reference),
        ]),
      )
      .returningAll()
      .execute();
    for (const { kind, order_id, subscription, ...facts } of early) {
      await hear(tx, {
        ...facts,
        kind: kind as Notice['kind'],
        orderId: order_id,
        subscription: subscription ?? undefined,
      });
    }
  }

  async function pay(tx: Tx, unpaid: OrderRow, notice: Notice): Promise<Heard> {
    const charged = { cents: centsOf(notice.amount), currency: notice.currency };
    const findings = { sale_id: notice.reference, decline_code: null };
    const order = await orders.advance(tx, unpaid, { type: 'sale.approved', charged }, findings);
    if (order.status !== 'paid') return 'mismatched';
    if (notice.card && order.keeps_card) await keepCard(parts, tx, order, notice.card);
    if (order.kind === 'membership')
      await subscriptions.begin(tx, order, notice.subscription || notice.reference);
    await hearEarlyNotices(tx, notice);
    return 'credited';
  }

  async function hearSale(tx: Tx, notice: Notice): Promise<Heard> {
    if (await orderOfSale(tx, notice.biller, notice.reference)) return 'repeated';
    const order = await orders.lock(tx, notice.orderId);
    if (order?.biller !== notice.biller) return 'unknown_order';
    if (!wasPaid(order.status)) return pay(tx, order, notice);
    // The buyer went through the same form twice and was charged twice, so they have bought twice.
    if (!matches(notice, order.price_cents)) return 'mismatched';
    return pay(tx, await orders.create(tx, termsOf(order)), notice);
  }

  async function hearRenewal(tx: Tx, notice: Notice): Promise<Heard> {
    if (await orderOfSale(tx, notice.biller, notice.reference)) return 'repeated';
    const subscription = await subscriptions.find(tx, notice.biller, notice.subscription ?? '');
    const first = subscription && (await orders.lock(tx, subscription.id));
    if (!first) return 'unknown_order';
    const terms = { ...termsOf(first), kind: 'renewal', subscription_id: first.id } as const;
    return pay(tx, await orders.create(tx, terms), notice);
  }

  async function hearReversal(tx: Tx, notice: Notice): Promise<Heard> {
    const { biller, reference, subscription = '', kind, amount } = notice;
    const sold =
      (await orderOfSale(tx, biller, reference)) ?? (await orderOfSale(tx, biller, subscription));
    const order = sold && (await orders.lock(tx, sold.id));
    if (!order) return 'unknown_order';
    if (order.status === (kind === 'refund' ? 'refunded' : 'charged_back')) return 'repeated';
    // Staff decide about a part of a payment, or about money taken back twice.
    if (amount !== '' && centsOf(amount) !== order.price_cents) return 'mismatched';
    if (order.status !== 'paid') return 'unhandled';
    await orders.advance(tx, order, {
      type: kind === 'refund' ? 'sale.refunded' : 'sale.chargedBack',
    });
    return 'reversed';
  }

  /** Recorded first, so that a late copy cannot end the buyer's next attempt. */
  async function hearTrouble(tx: Tx, notice: Notice): Promise<Heard> {
    const isDoubt = notice.kind === 'doubt';
    const outcome = isDoubt ? 'mismatched' : 'declined';
    const order = await orders.lock(tx, notice.orderId);
    if (!(await record(tx, notice, outcome))) return 'repeated';
    if (order?.biller === notice.biller) {
      const type = isDoubt ? 'sale.doubtful' : 'sale.declined';
      await orders.advance(tx, order, { type }, { decline_code: notice.declineCode || null });
    }
    return outcome;
  }

  async function hearStop(tx: Tx, { biller, subscription = '' }: Notice): Promise<Heard> {
    const found = await subscriptions.find(tx, biller, subscription);
    if (found) await subscriptions.send(tx, found, 'biller.stopped');
    // CCBill also reports the end of a single sale's nominal period.
    return found || (await orderOfSale(tx, biller, subscription)) ? 'stopped' : 'unknown_order';
  }

  const handlers: Record<Notice['kind'], Hear> = {
    sale: hearSale,
    renewal: hearRenewal,
    refund: hearReversal,
    chargeback: hearReversal,
    decline: hearTrouble,
    doubt: hearTrouble,
    stop: hearStop,
    other: () => Promise.resolve('unhandled'),
  };

  const hear: Hear = async (tx, notice) => {
    // Copies may name different orders, so a member's lock would not keep them apart.
    for (const id of new Set([notice.subscription || notice.reference, notice.reference].sort())) {
      await sql`select pg_advisory_xact_lock(hashtextextended(${`sale ${notice.biller} ${id}`}, 0))`.execute(
        tx,
      );
    }
    const outcome = await handlers[notice.kind](tx, notice);
    if (outcome !== 'repeated') await record(tx, notice, outcome);
    return outcome;
  };
  return hear;
}
