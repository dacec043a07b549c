import { sql } from 'kysely';
import type { Identity } from '#protocol/account/user.ts';
import { billingRoutes, type Order } from '#protocol/billing/routes.ts';
import { LATEST_ORDER } from '#protocol/billing/rules.ts';
import {
  MOVEMENTS_PER_PAGE,
  RECEIPTS_PER_PAGE,
  shopRoutes,
} from '#protocol/billing/shop-routes.ts';
import { OK } from '#protocol/schemas.ts';
import { DAY, HOUR, type Clock } from '#server/platform/clock.ts';
import type { Reader } from '#server/platform/db/database.ts';
import type { ChatFactSource } from '#server/room/index.ts';
import type { Parts } from './parts.ts';
import type { OrderRow } from './tables.ts';

const LISTED = 50;
/** An older order cannot be the one that a buyer has just come back from. */
const LATEST_MS = 2 * HOUR;
const RECENT_PURCHASE_MS = 30 * DAY;

const describe = ({
  id,
  status,
  tokens,
  price_cents,
  created_at,
  membership,
  decline_code,
}: OrderRow): Order => ({
  order_id: id,
  status,
  tokens,
  membership,
  decline_code,
  amount: price_cents / 100,
  created_at: created_at.toISOString(),
});

export async function lastPaymentOf(db: Reader, userId: number): Promise<Identity['lastPayment']> {
  const order = await db
    .selectFrom('orders')
    .select(['tokens', 'price_cents', 'paid_at'])
    .where('user_id', '=', userId)
    .where('status', '=', 'paid')
    .orderBy('paid_at', 'desc')
    .limit(1)
    .executeTakeFirst();
  if (!order?.paid_at) return null;
  return {
    amount: order.price_cents / 100,
    tokens: order.tokens,
    created_at: order.paid_at.toISOString(),
  };
}

export const purchasesOf = (userIds: number[], clock: Clock): ReturnType<ChatFactSource> => sql`
  select user_id, true as has_purchase, bool_or(method = 'credit') as has_cc,
    count(*) filter (where paid_at > ${clock.date(-RECENT_PURCHASE_MS)}) as recent_purchases
  from orders where status = 'paid' and user_id = any(${userIds}::bigint[])
  group by user_id`;

/** What members may read of their own money. */
export function serveHistory({
  platform: { db, clock },
  account: { router, pendingFor },
  ledger,
}: Parts): void {
  const ordersOf = (userId: number) =>
    db.root
      .selectFrom('orders')
      .selectAll()
      .where('user_id', '=', userId)
      .orderBy('created_at', 'desc');

  router.handle(billingRoutes.pending, async ({ visitor: { user } }) => {
    const unsettled = user
      ? await ordersOf(user.id)
          .where('status', 'in', ['pending', 'charging', 'unsure', 'review'])
          .limit(LISTED)
          .execute()
      : [];
    return { ...OK, ...(await pendingFor(db.root, user)), orders: unsettled.map(describe) };
  });

  router.handle(billingRoutes.order, async ({ params, visitor }) => {
    const order = await ordersOf(visitor.user.id)
      .where((is) =>
        params.id === LATEST_ORDER
          ? is('created_at', '>', clock.date(-LATEST_MS))
          : is('id', '=', params.id),
      )
      .limit(1)
      .executeTakeFirst();
    return { ...OK, order: order ? describe(order) : null };
  });

  router.handle(shopRoutes.receipts, async ({ visitor, query }) => {
    const rows = await ordersOf(visitor.user.id)
      .select(sql<number>`count(*) over ()`.as('total'))
      .where('paid_at', 'is not', null)
      .limit(RECEIPTS_PER_PAGE)
      .offset((Number(query.page ?? 1) - 1) * RECEIPTS_PER_PAGE)
      .execute();
    const receipts = rows.map((row) => {
      const { kind, method, biller, bonus_tokens, paid_at } = row;
      return {
        ...describe(row),
        kind,
        method,
        biller,
        bonus_tokens,
        paid_at: paid_at?.toISOString() ?? '',
      };
    });
    return { ...OK, receipts, total: rows[0]?.total ?? 0 };
  });

  router.handle(billingRoutes.balance, async ({ visitor }) => ({
    ...OK,
    ...(await ledger.balanceOf(db.root, visitor.user.id)),
  }));

  router.handle(billingRoutes.movements, async ({ visitor }) => ({
    ...OK,
    movements: await ledger.movementsOf(db.root, visitor.user.id, MOVEMENTS_PER_PAGE),
  }));

  router.handle(shopRoutes.olderMovements, async ({ visitor, params }) => ({
    ...OK,
    movements: await ledger.movementsOf(
      db.root,
      visitor.user.id,
      MOVEMENTS_PER_PAGE,
      Number(params.before),
    ),
  }));
}
