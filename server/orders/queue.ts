import { sql, type SelectQueryBuilder } from 'kysely';
import { orderRefusals } from '#protocol/orders/refusals.ts';
import { orderRoutes, type HeldOrder } from '#protocol/orders/routes.ts';
import { OPEN_ORDER_STATUSES } from '#protocol/orders/rules.ts';
import { phrase } from '#protocol/phrase.ts';
import type { ResponseOf } from '#protocol/route.ts';
import { OK } from '#protocol/schemas.ts';
import { settingsOf, type User } from '#server/account/index.ts';
import { usersById } from '#server/media/index.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import type { Tables } from '#server/platform/db/tables.ts';
import { findOrder, type OrderLifecycle } from './lifecycle.ts';
import type { OrderParts } from './parts.ts';
import type { OrderRow } from './tables.ts';

const PAGE_SIZE = 20;

type Side = 'buyer_id' | 'model_id';
type OrderQuery = SelectQueryBuilder<Tables, 'held_orders', object>;

/** The user's open orders, newest first, as their buyer or as their model. */
export type OpenOrders = (db: Reader, user: User, side: Side) => Promise<HeldOrder[]>;

const isOpen = sql<boolean>`status = any(${OPEN_ORDER_STATUSES}::text[])`;

/** A model never hears of an order whose picture staff have not passed. */
const ordersOf = (db: Reader, user: User, side: Side): OrderQuery =>
  db
    .selectFrom('held_orders')
    .where(side, '=', user.id)
    .$if(side === 'model_id', (some) =>
      some.where(
        sql<boolean>`status <> 'screening' and (kind <> 'rating' or status <> 'returned'
          or return_reason = 'declined')`,
      ),
    );

/** Both sides' lists, and what each can do about an order. */
export function serveQueue(parts: OrderParts, { advance }: OrderLifecycle): OpenOrders {
  const { platform, account, moderation, media } = parts;
  const { db, clock } = platform;
  const { router } = account;

  async function list(reader: Reader, user: User, query: OrderQuery): Promise<HeldOrder[]> {
    const rows = await query.selectAll().orderBy(isOpen, 'desc').orderBy('id', 'desc').execute();
    const users = await usersById(
      reader,
      rows.flatMap((row) => [row.buyer_id, row.model_id]),
    );
    return rows.map(({ buyer_id, model_id, upload_id, ...row }) => {
      const model = users.get(model_id) ?? null;
      const isOver = row.status === 'delivered' || row.status === 'returned';
      const hasAccess =
        row.kind === 'snapchat' &&
        row.status === 'delivered' &&
        (row.access_until?.getTime() ?? Infinity) > clock.now();
      return {
        ...row,
        buyer: users.get(buyer_id)?.username ?? '',
        model: model?.username ?? '',
        model_display_name: model?.display_name ?? '',
        picture_url:
          upload_id && !isOver
            ? media.uploads.addressOf({ user, name: user.username }, { id: upload_id, duration: 0 })
            : null,
        media_id: row.status === 'delivered' ? row.media_id : null,
        snapchat_username: hasAccess ? settingsOf(model).sell_snapchat_username : null,
        access_until: row.access_until?.toISOString() ?? null,
        deadline: isOver ? null : row.deadline.toISOString(),
        created_at: row.created_at.toISOString(),
      };
    });
  }

  async function pageOf(
    user: User,
    side: Side,
    page: number,
  ): Promise<ResponseOf<typeof orderRoutes.queue>> {
    const all = ordersOf(db.root, user, side);
    const { total } = await all.select(sql<number>`count(*)`.as('total')).executeTakeFirstOrThrow();
    const orders = await list(db.root, user, all.limit(PAGE_SIZE).offset((page - 1) * PAGE_SIZE));
    return { orders, total, per_page: PAGE_SIZE };
  }

  /** Takes one step of the caller's own order. `prepare` gives what the step stores. */
  async function act(
    { visitor, params: { id } }: { visitor: { user: User }; params: { id: number } },
    type: Parameters<typeof advance>[2],
    prepare?: (tx: Tx, order: OrderRow) => Promise<Partial<OrderRow>>,
  ): Promise<typeof OK> {
    const after = await db.transaction(async (tx) => {
      const order = await findOrder(tx, id);
      if (order?.[type === 'order.cancel' ? 'buyer_id' : 'model_id'] !== visitor.user.id)
        throw orderRefusals.held_order_not_found();
      const next = await advance(tx, id, type, await prepare?.(tx, order));
      if (!next) throw orderRefusals.order_moved_on();
      return next;
    });
    if (after.return_reason === 'expired') throw orderRefusals.order_moved_on();
    return OK;
  }

  router.handle(orderRoutes.bought, ({ visitor, query }) =>
    pageOf(visitor.user, 'buyer_id', query.page),
  );
  router.handle(orderRoutes.queue, ({ visitor, query }) =>
    pageOf(visitor.user, 'model_id', query.page),
  );
  router.handle(orderRoutes.cancel, (call) => act(call, 'order.cancel'));
  router.handle(orderRoutes.accept, (call) => act(call, 'order.accept'));
  router.handle(orderRoutes.decline, (call) =>
    act(call, 'order.decline', async (tx) => {
      await moderation.screenText(tx, call.body);
      return call.body;
    }),
  );

  router.handle(orderRoutes.deliver, (call) =>
    act(call, 'order.deliver', async (tx, { id, kind }) => {
      const { reply, score, contents } = call.body;
      const model = call.visitor.user;
      const lacks = (field: string, reason: string): Error =>
        orderRefusals.order_incomplete({ field, reason });
      await moderation.screenText(tx, { reply });
      if (kind === 'snapchat') {
        if (settingsOf(model).sell_snapchat_username) return { reply };
        throw lacks('snapchatUsername', phrase`Set your Snapchat username under Offers first.`);
      }
      if (kind === 'rating') {
        if (score && reply) return { reply, score };
        throw lacks(score ? 'reply' : 'score', phrase`Give a score and a few words.`);
      }
      if (!contents) throw lacks('contents', phrase`Add the file that you made.`);
      const fields = {
        name: `Custom order ${id}`,
        description: reply,
        token_price: 0,
        is_listed: false,
      };
      return { reply, media_id: await media.create(tx, model, fields, contents) };
    }),
  );

  return (reader, user, side) => list(reader, user, ordersOf(reader, user, side).where(isOpen));
}
