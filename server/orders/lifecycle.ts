import { heldOrderMachine, type HeldOrderEvent } from '#machines/orders/held-order.machine.ts';
import { monthsAfter } from '#protocol/fanclubs/rules.ts';
import { orderEvents, type HeldOrderStatus } from '#protocol/orders/routes.ts';
import { SNAPCHAT_MONTHS, type OrderKind, type SnapchatDuration } from '#protocol/orders/rules.ts';
import { phrase } from '#protocol/phrase.ts';
import { spendRefusal } from '#server/ledger/index.ts';
import { DAY } from '#server/platform/clock.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import { channels } from '#server/platform/outbox.ts';
import { firstStep, step, type Step } from '#server/platform/step.ts';
import { orderSettings, type OrderParts } from './parts.ts';
import type { OrderRow } from './tables.ts';

type Terms = Pick<
  OrderRow,
  'kind' | 'buyer_id' | 'model_id' | 'tokens' | 'terms' | 'request' | 'upload_id'
>;

export interface OrderLifecycle {
  /** Throws a refusal if the buyer cannot cover the price. */
  open: (tx: Tx, terms: Terms) => Promise<OrderRow>;
  /** One step, with its money and `change`. Undefined if the event means nothing now. */
  advance: (
    tx: Tx,
    id: number,
    type: HeldOrderEvent['type'],
    change?: Partial<OrderRow>,
  ) => Promise<OrderRow | undefined>;
  expireOverdue: () => Promise<void>;
}

export const ORDER_NAMES: Record<OrderKind, string> = {
  custom_media: phrase`custom media`,
  snapchat: phrase`Snapchat access`,
  rating: phrase`a rating`,
};

export const findOrder = (db: Reader, id: number): Promise<OrderRow | undefined> =>
  db.selectFrom('held_orders').selectAll().where('id', '=', id).executeTakeFirst();

const traitsOf = (kind: OrderKind): { hasPicture: boolean; deliversFile: boolean } => ({
  hasPicture: kind === 'rating',
  deliversFile: kind === 'custom_media',
});

export function createOrderLifecycle({
  platform,
  ledger,
  notifications,
  media,
}: OrderParts): OrderLifecycle {
  const { db, clock, outbox } = platform;
  const holdMs = platform.settings(orderSettings).holdDays * DAY;

  function accessEnd({ kind, terms }: OrderRow): Date | null {
    const months = kind === 'snapchat' ? SNAPCHAT_MONTHS[terms as SnapchatDuration] : null;
    return months === null ? null : new Date(monthsAfter(clock.now(), months));
  }

  async function apply(
    tx: Tx,
    order: OrderRow,
    { effects }: Step<typeof heldOrderMachine>,
  ): Promise<void> {
    const { id, buyer_id: userId, model_id, tokens, status } = order;
    const what = ORDER_NAMES[order.kind];
    const money = { type: 'order', userId, hold: `order:${id}`, memo: `held order ${id}` };
    const tellBuyer = (text: string): Promise<void> =>
      notifications.send(tx, userId, { kind: 'order', text, path: '/account/orders' });

    for (const { type } of effects) {
      if (type === 'holdTokens') {
        const [outcome] = await ledger.post(tx, [{ ...money, kind: 'hold', tokens }]);
        if (outcome?.ok === false) throw spendRefusal(outcome.refusal);
      } else if (type === 'tellModel') {
        const text = phrase`You have a new order for ${what}, worth ${tokens} tokens.`;
        await notifications.send(tx, model_id, { kind: 'order', text, path: '/creator/orders' });
      } else if (type === 'payModel') {
        if (order.media_id) await media.grant(tx, order.media_id, [userId]);
        const shares = ledger.sharesOf('order', model_id);
        await ledger.mustPost(tx, { ...money, kind: 'capture', tokens, shares });
        await ledger.mustPost(tx, { ...money, kind: 'release' });
        await tellBuyer(phrase`Your order for ${what} was delivered.`);
      } else if (type === 'returnTokens') {
        await ledger.mustPost(tx, { ...money, kind: 'release' });
        await tellBuyer(
          phrase`Your order for ${what} has ended, and your ${tokens} tokens are back.`,
        );
      }
    }
    // Nobody needs the buyer's picture once the order is over.
    if (order.upload_id && (status === 'delivered' || status === 'returned'))
      await media.uploads.advance(tx, order.upload_id, { type: 'upload.withdrawn' });
    for (const listener of status === 'screening' ? [userId] : [userId, model_id])
      outbox.publish(tx, channels.user(listener), orderEvents.update, { id, status });
  }

  const advance: OrderLifecycle['advance'] = async (tx, id, type, change = {}) => {
    const before = await tx
      .selectFrom('held_orders')
      .selectAll()
      .where('id', '=', id)
      .forUpdate()
      .executeTakeFirst();
    if (!before) return undefined;
    const context = {
      ...traitsOf(before.kind),
      deadline: before.deadline.getTime(),
      graceMs: holdMs,
    };
    const next = step(
      heldOrderMachine,
      { state: before.status, context },
      { type, now: clock.now() },
    );
    if (!next.isAccepted) return undefined;
    const returned = next.effects.find((effect) => effect.type === 'returnTokens');
    const order = await tx
      .updateTable('held_orders')
      .set({
        ...(returned?.params.reason !== 'expired' && change),
        status: next.state as HeldOrderStatus,
        return_reason: returned?.params.reason ?? null,
        access_until: next.state === 'delivered' ? accessEnd(before) : null,
      })
      .where('id', '=', id)
      .returningAll()
      .executeTakeFirstOrThrow();
    await apply(tx, order, next);
    return order;
  };

  return {
    advance,

    async open(tx, terms) {
      const first = firstStep(heldOrderMachine, {
        ...traitsOf(terms.kind),
        now: clock.now(),
        holdMs,
      });
      const order = await tx
        .insertInto('held_orders')
        .values({
          ...terms,
          status: first.state as HeldOrderStatus,
          deadline: new Date(first.context.deadline),
          created_at: clock.date(),
        })
        .returningAll()
        .executeTakeFirstOrThrow();
      await apply(tx, order, first);
      return order;
    },

    async expireOverdue() {
      const overdue = await db.root
        .selectFrom('held_orders')
        .select('id')
        .where('status', 'not in', ['delivered', 'returned'])
        .where('deadline', '<=', clock.date())
        .execute();
      for (const { id } of overdue) await db.transaction((tx) => advance(tx, id, 'order.overdue'));
    },
  };
}
