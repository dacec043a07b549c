import { sql } from 'kysely';
import type { OrderStatus } from '#protocol/billing/events.ts';
import type { PaymentFilter } from '#protocol/finance/records.ts';
import { financeRefusals } from '#protocol/finance/refusals.ts';
import { financeRoutes } from '#protocol/finance/routes.ts';
import { PER_PAGE } from '#protocol/ledger/inputs.ts';
import { phrase } from '#protocol/phrase.ts';
import { OK } from '#protocol/schemas.ts';
import type { User } from '#server/account/index.ts';
import type { Billing } from '#server/billing/index.ts';
import { MILLIONTHS, recipientsOf } from '#server/ledger/index.ts';
import { DAY } from '#server/platform/clock.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import type { FinanceParts } from './parts.ts';

const STATUSES: Record<Exclude<PaymentFilter, 'all'>, OrderStatus[]> = {
  attention: ['review', 'unsure'],
  paid: ['paid'],
  reversed: ['refunded', 'charged_back'],
};
const UNMATCHED_FOR_MS = 30 * DAY;

const REPLAY_FAULTS: Record<string, string> = {
  repeated: phrase`this transaction has already paid for an order`,
  mismatched: phrase`the amount is not the order's price`,
};

const dated = <Row extends { created_at: Date }>(row: Row) => ({
  ...row,
  created_at: row.created_at.toISOString(),
});

const selectOrders = (db: Reader) =>
  db
    .selectFrom('orders')
    .innerJoin('users', 'users.id', 'user_id')
    .selectAll('orders')
    .select('username');

export async function findOrder(db: Reader, id: string | null | undefined) {
  const order = await selectOrders(db)
    .where('orders.id', '=', id ?? null)
    .executeTakeFirst();
  if (!order) throw financeRefusals.payment_not_found({ field: 'order_id' });
  return order;
}

export function refuseOwn(actor: User, userId: number): void {
  if (actor.id === userId) throw financeRefusals.own_account();
}

/** Credits a sale whose callback never came, or throws. For a membership's first order, it is a renewal. */
export async function replaySale(
  billing: Billing,
  tx: Tx,
  sale: { biller: string; reference: string; orderId: string; cents: number },
): Promise<void> {
  const { cents, ...facts } = sale;
  const notice = { ...facts, amount: (cents / 100).toFixed(2), currency: '840' };
  const subscription = await tx
    .selectFrom('subscriptions')
    .select('reference')
    .where('id', '=', sale.orderId)
    .executeTakeFirst();
  const outcome = subscription
    ? await billing.replayRenewal(tx, { ...notice, subscription: subscription.reference })
    : await billing.replaySale(tx, notice);
  if (outcome !== 'credited') {
    throw financeRefusals.replay_refused({
      cause: REPLAY_FAULTS[outcome] ?? phrase`this biller has no such order`,
    });
  }
  // A callback for a paid order buys it again. From a person, that is more likely a mistyped id.
  if (!subscription && (await findOrder(tx, sale.orderId)).sale_id !== sale.reference) {
    throw financeRefusals.replay_refused({
      cause: phrase`another transaction has already paid this order`,
    });
  }
}

export function servePayments({
  platform: { db, clock },
  account,
  ledger,
  billing,
}: FinanceParts): void {
  const { router } = account;

  router.handle(financeRoutes.payments, async ({ query: { filter, search, page } }) => {
    let found = selectOrders(db.root);
    if (filter !== 'all') found = found.where('status', 'in', STATUSES[filter]);
    if (search)
      found = found.where(
        sql<boolean>`lower(${search}) in (lower(username), orders.id, lower(sale_id))`,
      );
    const rows = await found
      .select(sql<number>`count(*) over ()`.as('total'))
      .orderBy('orders.created_at', 'desc')
      .orderBy('orders.id')
      .limit(PER_PAGE)
      .offset((page - 1) * PER_PAGE)
      .execute();
    const unmatched = await db.root
      .selectFrom('biller_notices as notice')
      .selectAll()
      .where('outcome', 'in', ['unknown_order', 'unhandled', 'mismatched'])
      .where('created_at', '>', clock.date(-UNMATCHED_FOR_MS))
      .where(
        sql<boolean>`not exists (
        select from biller_notices later
        where (later.biller, later.reference, later.outcome) = (notice.biller, notice.reference, 'credited')
          and later.created_at >= notice.created_at)`,
      )
      .orderBy('created_at', 'desc')
      .limit(PER_PAGE)
      .execute();
    return {
      ...OK,
      payments: rows.map(dated),
      total: rows[0]?.total ?? 0,
      unmatched: unmatched.map(dated),
    };
  });

  router.handle(financeRoutes.payment, async ({ params }) => {
    const order = await findOrder(db.root, params.id);
    const { creditOwed, ...standing } = await ledger.standingOf(db.root, order.user_id);
    const notices = await db.root
      .selectFrom('biller_notices')
      .selectAll()
      .where('biller', '=', order.biller)
      .where((eb) => eb('order_id', '=', order.id).or('reference', '=', order.sale_id))
      .orderBy('created_at')
      .execute();
    const recipients = order.paid_at
      ? await recipientsOf(db.root, order.user_id, order.created_at)
      : [];
    return {
      ...OK,
      payment: dated(order),
      standing: { ...standing, credit_owed: creditOwed },
      notices: notices.map(dated),
      recipients: recipients.map(({ username, amount }) => ({
        username,
        tokens: amount / MILLIONTHS,
      })),
    };
  });

  router.handle(financeRoutes.decide, async ({ visitor: { user }, params, body }) => {
    const order = await findOrder(db.root, params.id);
    refuseOwn(user, order.user_id);
    const audit = (tx: Tx): Promise<void> =>
      account.audit(tx, {
        actor: user,
        action: `payment.${body.action}`,
        subjectId: order.user_id,
        details: { order: order.id, ...body },
      });

    if (body.action === 'refund') {
      if (order.status !== 'paid') throw financeRefusals.payment_changed();
      // Recorded first, as the biller may act even if we never hear its answer.
      await db.transaction(audit);
      if ((await billing.refund(order.id, user.id)) === 'manual')
        throw financeRefusals.refund_at_biller();
      return OK;
    }

    return db.transaction(async (tx) => {
      if (body.action === 'credit') {
        if (order.paid_at) throw financeRefusals.payment_changed();
        await replaySale(billing, tx, {
          biller: order.biller,
          reference: body.reference,
          orderId: order.id,
          cents: order.price_cents,
        });
      } else if (body.action === 'dismiss') {
        if (!STATUSES.attention.includes(order.status)) throw financeRefusals.payment_changed();
        await billing.dismiss(tx, order.id);
      } else {
        const status = body.action === 'record_refund' ? 'refunded' : 'charged_back';
        if (!(await billing.reverse(tx, order.id, status, { actorId: user.id })))
          throw financeRefusals.payment_changed();
      }
      await audit(tx);
      return OK;
    });
  });
}
