import { sql } from 'kysely';
import { orderMachine, type OrderEvent } from '#machines/billing/order.machine.ts';
import { billingEvents, type OrderStatus } from '#protocol/billing/events.ts';
import type { Ledger } from '#server/ledger/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import { channels } from '#server/platform/outbox.ts';
import { firstStep, step, type Stored } from '#server/platform/step.ts';
import { centsOf, type Notice } from './biller.ts';
import type { NoticeOutcome, OrderRow } from './tables.ts';

export type Terms = Pick<
  OrderRow,
  'id' | 'user_id' | 'pack_id' | 'tokens' | 'price_cents' | 'currency' | 'biller'
>;

export interface Orders {
  newId: () => string;
  /** The order to send the buyer off with. Opening the same terms twice gives the same one. */
  open: (tx: Tx, terms: Terms) => Promise<OrderRow>;
  /** Acts on a genuine notice. A copy of a sale that is already credited changes nothing. */
  hear: (tx: Tx, notice: Notice) => Promise<NoticeOutcome | 'repeated'>;
  expireOverdue: () => Promise<void>;
}

type Chart = Stored<typeof orderMachine>;

const SWEEP_PAGE = 50;

const chartOf = ({ status, price_cents, currency, deadline }: OrderRow): Chart => ({
  state: status === 'paid' ? status : { unpaid: status },
  context: { price: { cents: price_cents, currency }, deadline: deadline?.getTime() ?? null },
});

const columnsOf = ({ state, context }: Chart): Pick<OrderRow, 'status' | 'deadline'> => ({
  status: (typeof state === 'string' ? state : state.unpaid) as OrderStatus,
  deadline: context.deadline === null ? null : new Date(context.deadline),
});

const lock = (tx: Tx, id: string | null): Promise<OrderRow | undefined> =>
  tx.selectFrom('orders').selectAll().where('id', '=', id).forUpdate().executeTakeFirst();

export function createOrders({ db, clock, outbox, random }: Platform, ledger: Ledger): Orders {
  const newId = (): string => Buffer.from(random.token(16), 'base64url').toString('hex');

  async function lockOrCreate(tx: Tx, terms: Terms): Promise<OrderRow> {
    const { id, user_id, pack_id, tokens, price_cents, currency, biller } = terms;
    const chart = firstStep(orderMachine, {
      price: { cents: price_cents, currency },
      now: clock.now(),
    });
    return tx
      .insertInto('orders')
      .values({
        ...{ id, user_id, pack_id, tokens, price_cents, currency, biller },
        ...columnsOf(chart),
        created_at: clock.date(),
      })
      .onConflict((conflict) => conflict.column('id').doUpdateSet({ biller: sql`orders.biller` }))
      .returningAll()
      .executeTakeFirstOrThrow();
  }

  /** One step of a locked order, with its money and its events. */
  async function advance(
    tx: Tx,
    order: OrderRow,
    event: OrderEvent,
    saleId?: string,
  ): Promise<OrderRow> {
    const next = step(orderMachine, chartOf(order), event);
    if (!next.isAccepted) return order;
    const { id, user_id: userId, tokens } = order;
    const change: Partial<OrderRow> = columnsOf(next);

    for (const effect of next.effects) {
      if (effect.type === 'creditTokens') {
        const { transferId } = await ledger.mustPost(tx, {
          ...{ kind: 'issue', funding: 'paid', userId, tokens },
          ...{ type: 'purchase', memo: `order ${id}` },
        } as const);
        Object.assign(change, { sale_id: saleId, transfer_id: transferId, paid_at: clock.date() });
      } else if (effect.type === 'tellBuyer') {
        const update = { order_id: id, status: effect.params.status, tokens };
        outbox.publish(tx, channels.user(userId), billingEvents.payment, update);
      }
    }
    await tx.updateTable('orders').set(change).where('id', '=', id).execute();
    return { ...order, ...change };
  }

  async function hearSale(tx: Tx, notice: Notice): Promise<NoticeOutcome | 'repeated'> {
    const { biller, reference } = notice;
    // Copies may name different orders, so the order's own lock would not keep them apart.
    await sql`select pg_advisory_xact_lock(hashtextextended(${`sale ${biller} ${reference}`}, 0))`.execute(
      tx,
    );
    const credited = await tx
      .selectFrom('orders')
      .select('id')
      .where('biller', '=', biller)
      .where('sale_id', '=', reference)
      .executeTakeFirst();
    if (credited) return 'repeated';

    let order = await lock(tx, notice.orderId);
    if (order?.biller !== biller) return 'unknown_order';
    const charged = { cents: centsOf(notice.amount), currency: notice.currency };
    const sale = { type: 'sale.approved', charged, now: clock.now() } as const;
    if (order.status === 'paid') {
      // The buyer went through the same form twice and was charged twice, so they have bought twice.
      if (charged.cents !== order.price_cents || charged.currency !== order.currency)
        return 'mismatched';
      order = await lockOrCreate(tx, { ...order, id: newId() });
    }
    return (await advance(tx, order, sale, reference)).status === 'paid'
      ? 'credited'
      : 'mismatched';
  }

  /** False if the same notice was recorded before. */
  async function record(tx: Tx, notice: Notice, outcome: NoticeOutcome): Promise<boolean> {
    const { kind, orderId, ...facts } = notice;
    const added = await tx
      .insertInto('biller_notices')
      .values({ ...facts, outcome, order_id: orderId, created_at: clock.date() })
      .onConflict((conflict) => conflict.doNothing())
      .returning('outcome')
      .executeTakeFirst();
    return added !== undefined;
  }

  return {
    newId,

    async open(tx, terms) {
      const order = await lockOrCreate(tx, terms);
      if (order.status === 'paid' || order.status === 'review') {
        return lockOrCreate(tx, { ...terms, id: newId() });
      }
      return advance(tx, order, { type: 'order.reopened', now: clock.now() });
    },

    async hear(tx, notice) {
      if (notice.kind === 'sale') {
        const outcome = await hearSale(tx, notice);
        if (outcome !== 'repeated') await record(tx, notice, outcome);
        return outcome;
      }
      if (notice.kind === 'other')
        return (await record(tx, notice, 'unhandled')) ? 'unhandled' : 'repeated';

      const order = await lock(tx, notice.orderId);
      // A late copy of a refusal must not end the buyer's next attempt.
      if (!(await record(tx, notice, 'declined'))) return 'repeated';
      if (order) await advance(tx, order, { type: 'sale.declined', now: clock.now() });
      return 'declined';
    },

    async expireOverdue() {
      for (let count = SWEEP_PAGE; count === SWEEP_PAGE;) {
        count = await db.transaction(async (tx) => {
          const overdue = await tx
            .selectFrom('orders')
            .selectAll()
            .where('deadline', '<=', clock.date())
            .limit(SWEEP_PAGE)
            .forUpdate()
            .skipLocked()
            .execute();
          for (const order of overdue)
            await advance(tx, order, { type: 'order.overdue', now: clock.now() });
          return overdue.length;
        });
      }
    },
  };
}
