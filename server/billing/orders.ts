import { orderMachine, type OrderEvent } from '#machines/billing/order.machine.ts';
import { billingEvents, type OrderStatus } from '#protocol/billing/events.ts';
import { MINUTE } from '#server/platform/clock.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import { channels } from '#server/platform/outbox.ts';
import { firstStep, step, type Stored } from '#server/platform/step.ts';
import { US_DOLLAR } from './biller.ts';
import type { Gift, Gifts } from './gifts.ts';
import { forEachMember, lockMember, SWEEP_PAGE, type Parts } from './parts.ts';
import type { OrderRow } from './tables.ts';

type Chosen =
  | 'kind'
  | 'audience'
  | 'membership'
  | 'bonus_tokens'
  | 'method'
  | 'keeps_card'
  | 'subscription_id'
  | 'device'
  | 'country'
  | 'state';

export type Terms = Pick<OrderRow, 'user_id' | 'pack_id' | 'tokens' | 'price_cents' | 'biller'> &
  Partial<Pick<OrderRow, 'id' | Chosen>>;

type WithoutTime<Event> = Event extends unknown ? Omit<Event, 'now'> : never;

/** What a step stores besides the status. `actorId` is the member of staff who ordered it. */
export type Findings = Partial<
  Pick<OrderRow, 'sale_id' | 'decline_code' | 'card_id' | 'sent_at'>
> & {
  actorId?: number;
};

export type OrderReaction = (tx: Tx, order: OrderRow, previous: OrderStatus) => unknown;

export interface Orders {
  newId: () => string;
  /** Locks the order's member, which is what keeps its steps apart, and reads it. */
  lock: (tx: Tx, id: string | null) => Promise<OrderRow | undefined>;
  /** The caller holds the member's lock, here and in `advance`. */
  create: (tx: Tx, terms: Terms) => Promise<OrderRow>;
  /** One step, with its money and its events. */
  advance: (
    tx: Tx,
    order: OrderRow,
    event: WithoutTime<OrderEvent>,
    findings?: Findings,
  ) => Promise<OrderRow>;
  /** The reaction joins the transaction in which an order takes one of these statuses. */
  on: (statuses: OrderStatus[], reaction: OrderReaction) => void;
}

type Chart = Stored<typeof orderMachine>;

export const wasPaid = (status: OrderStatus): status is 'paid' | 'refunded' | 'charged_back' =>
  status === 'paid' || status === 'refunded' || status === 'charged_back';

const chartOf = ({ status, price_cents, currency, deadline }: OrderRow): Chart => ({
  state: wasPaid(status) ? status : { unpaid: status },
  context: { price: { cents: price_cents, currency }, deadline: deadline?.getTime() ?? null },
});

const columnsOf = ({ state, context }: Chart): Pick<OrderRow, 'status' | 'deadline'> => ({
  status: (typeof state === 'string' ? state : state.unpaid) as OrderStatus,
  deadline: context.deadline === null ? null : new Date(context.deadline),
});

export const findOrder = (db: Reader, id: string | null): Promise<OrderRow | undefined> =>
  db.selectFrom('orders').selectAll().where('id', '=', id).executeTakeFirst();

/** The same goods again, as for a second payment of one checkout. */
export function termsOf(order: OrderRow): Terms {
  const { user_id, pack_id, tokens, price_cents, biller, kind, audience, membership } = order;
  const { bonus_tokens, method, keeps_card } = order;
  return {
    user_id,
    pack_id,
    tokens,
    price_cents,
    biller,
    kind,
    audience,
    membership,
    bonus_tokens,
    method,
    keeps_card,
  };
}

const bonusOf = ({ id, user_id, bonus_tokens }: OrderRow): Gift => ({
  userId: user_id,
  tokens: bonus_tokens,
  type: 'bonus',
  memo: `order ${id}`,
});

/** An offer is for one purchase. Paying for it again, from a second tab, buys at the plain rate. */
async function withoutRepeatedBonus(tx: Tx, order: OrderRow): Promise<OrderRow> {
  if (order.audience === 'everyone') return order;
  const earlier = await tx
    .selectFrom('orders')
    .select('id')
    .where('user_id', '=', order.user_id)
    .where('audience', '=', order.audience)
    .where('paid_at', 'is not', null)
    .executeTakeFirst();
  return earlier ? { ...order, tokens: order.tokens - order.bonus_tokens, bonus_tokens: 0 } : order;
}

export function createOrders(parts: Parts, gifts: Gifts): Orders {
  const { platform, ledger } = parts;
  const { db, clock, outbox, random, jobs } = platform;
  const reactions: { statuses: OrderStatus[]; react: OrderReaction }[] = [];
  const newId = (): string => Buffer.from(random.token(16), 'base64url').toString('hex');

  async function credit(tx: Tx, offered: OrderRow): Promise<OrderRow> {
    const order = await withoutRepeatedBonus(tx, offered);
    const tokens = order.tokens - order.bonus_tokens;
    const about = { userId: order.user_id, tokens, type: 'purchase', memo: `order ${order.id}` };
    const posted =
      tokens > 0
        ? await ledger.mustPost(
            tx,
            order.kind === 'postpay'
              ? { ...about, kind: 'collect' }
              : { ...about, kind: 'issue', funding: 'paid' },
          )
        : undefined;
    if (order.bonus_tokens > 0) await gifts.give(tx, bonusOf(order));
    return { ...order, transfer_id: posted?.transferId ?? null, paid_at: clock.date() };
  }

  async function reclaim(tx: Tx, order: OrderRow, actorId?: number): Promise<OrderRow> {
    const tokens = order.tokens - order.bonus_tokens;
    if (tokens > 0) {
      await ledger.mustPost(tx, {
        ...({ kind: 'reclaim', funding: 'paid' } as const),
        ...{ userId: order.user_id, tokens, actorId, memo: `order ${order.id}` },
        type: order.status === 'refunded' ? 'refund' : 'chargeback',
      });
    }
    if (order.bonus_tokens > 0) await gifts.takeBack(tx, bonusOf(order));
    return { ...order, reversed_at: clock.date() };
  }

  const advance: Orders['advance'] = async (tx, before, event, { actorId, ...findings } = {}) => {
    const next = step(orderMachine, chartOf(before), { ...event, now: clock.now() });
    if (!next.isAccepted) return before;
    let order = { ...before, ...findings, ...columnsOf(next) };
    if (!wasPaid(order.status)) order.sale_id = null;

    for (const effect of next.effects) {
      if (effect.type === 'creditTokens') order = await credit(tx, order);
      else if (effect.type === 'reclaimTokens') order = await reclaim(tx, order, actorId);
      else if (effect.type === 'tellBuyer') {
        const update = { order_id: order.id, status: effect.params.status, tokens: order.tokens };
        outbox.publish(tx, channels.user(order.user_id), billingEvents.payment, update);
      }
    }
    const { id, user_id, ...columns } = order;
    await tx.updateTable('orders').set(columns).where('id', '=', id).execute();
    if (order.status === before.status) return order;
    for (const { statuses, react } of reactions) {
      if (statuses.includes(order.status)) await react(tx, order, before.status);
    }
    return order;
  };

  jobs.every(MINUTE, 'overdue orders', async () => {
    const overdue = await db.root
      .selectFrom('orders')
      .select(['id', 'user_id'])
      .where('deadline', '<=', clock.date())
      .limit(SWEEP_PAGE)
      .execute();
    await forEachMember(parts, overdue, async (tx, { id }) => {
      const order = await findOrder(tx, id);
      if (order) await advance(tx, order, { type: 'order.overdue' });
    });
  });

  return {
    newId,
    advance,
    on: (statuses, react) => void reactions.push({ statuses, react }),

    async lock(tx, id) {
      const order = await findOrder(tx, id);
      if (!order) return undefined;
      await lockMember(tx, order.user_id);
      return findOrder(tx, id);
    },

    async create(tx, terms) {
      const price = { cents: terms.price_cents, currency: US_DOLLAR };
      // Nobody is present for a renewal or a re-up, so it is placed where the last order was.
      const lastPlace = await tx
        .selectFrom('orders')
        .select(['country', 'state'])
        .where('user_id', '=', terms.user_id)
        .orderBy('created_at', 'desc')
        .limit(1)
        .executeTakeFirst();
      return tx
        .insertInto('orders')
        .values({
          ...{ id: newId(), ...lastPlace, ...terms, currency: US_DOLLAR, created_at: clock.date() },
          ...columnsOf(firstStep(orderMachine, { price, now: clock.now() })),
        })
        .returningAll()
        .executeTakeFirstOrThrow();
    },
  };
}
