import {
  subscriptionMachine,
  type SubscriptionEvent,
} from '#machines/billing/subscription.machine.ts';
import { billingRefusals } from '#protocol/billing/refusals.ts';
import { shopRoutes } from '#protocol/billing/shop-routes.ts';
import { OK } from '#protocol/schemas.ts';
import { MINUTE } from '#server/platform/clock.ts';
import { afterCommit, type Reader, type Tx } from '#server/platform/db/database.ts';
import { firstStep, step, type Stored } from '#server/platform/step.ts';
import { mailCancellation, mailReminder } from './mails.ts';
import type { Orders } from './orders.ts';
import { billerNamed, forEachMember, lockMember, SWEEP_PAGE, type Parts } from './parts.ts';
import type { OrderRow, SubscriptionRow } from './tables.ts';

type Known = Pick<SubscriptionRow, 'id' | 'user_id'>;
type Chart = Stored<typeof subscriptionMachine>;

export interface Subscriptions {
  /** Starts the membership that an order has paid for. Any other one stops renewing. */
  begin: (tx: Tx, order: OrderRow, reference: string) => Promise<void>;
  find: (db: Reader, biller: string, reference: string) => Promise<Known | undefined>;
  send: (tx: Tx, subscription: Known, type: SubscriptionEvent['type']) => Promise<void>;
  cancelAll: (tx: Tx, userId: number) => Promise<void>;
}

/** Where two overlap, as after a change of plan, the member has the first of these. */
const BY_RANK = ['super_vip', 'vip', 'premium'] as const;

const isRenewing = (state: SubscriptionRow['state']): state is 'current' | 'reminded' =>
  state === 'current' || state === 'reminded';

const chartOf = ({ state, paid_until, deadline }: SubscriptionRow): Chart => ({
  state: isRenewing(state) ? { renewing: state } : { cancelled: state },
  context: { paidUntil: paid_until.getTime(), deadline: deadline?.getTime() ?? null },
});

const columnsOf = ({
  state,
  context,
}: Chart): Pick<SubscriptionRow, 'state' | 'paid_until' | 'deadline'> => ({
  state: Object.values(state)[0] as SubscriptionRow['state'],
  paid_until: new Date(context.paidUntil),
  deadline: context.deadline === null ? null : new Date(context.deadline),
});

export function createSubscriptions(parts: Parts, orders: Orders): Subscriptions {
  const { platform, account } = parts;
  const { db, clock, jobs, log } = platform;

  const runningOf = (reader: Reader, userId: number): Promise<SubscriptionRow[]> =>
    reader
      .selectFrom('subscriptions')
      .selectAll()
      .where('user_id', '=', userId)
      .where((is) =>
        is.or([is('state', 'in', ['current', 'reminded']), is('paid_until', '>', clock.date())]),
      )
      .orderBy('paid_until', 'desc')
      .execute();

  async function updateMembership(tx: Tx, userId: number): Promise<void> {
    const held = (await runningOf(tx, userId)).map((row) => row.membership);
    await account.updateUser(tx, userId, {
      membership: BY_RANK.find((one) => held.includes(one)) ?? null,
    });
  }

  const send: Subscriptions['send'] = async (tx, { id, user_id }, type) => {
    const user = await lockMember(tx, user_id);
    const row = await tx
      .selectFrom('subscriptions')
      .selectAll()
      .where('id', '=', id)
      .executeTakeFirstOrThrow();
    const next = step(subscriptionMachine, chartOf(row), { type, now: clock.now() });
    if (!next.isAccepted) return;
    const change = { ...columnsOf(next), should_ask_biller: false };
    for (const effect of next.effects) {
      if (effect.type === 'remind') await mailReminder(parts, tx, user, row);
      else if (effect.type === 'confirmCancellation') await mailCancellation(parts, tx, user, row);
      else if (effect.type === 'askBillerToStop') {
        change.should_ask_biller = true;
        afterCommit(tx, () => void asking.run());
      }
    }
    await tx.updateTable('subscriptions').set(change).where('id', '=', id).execute();
    await updateMembership(tx, user_id);
  };

  async function cancelAll(tx: Tx, userId: number): Promise<void> {
    for (const row of await runningOf(tx, userId)) await send(tx, row, 'subscription.cancel');
  }

  jobs.every(MINUTE, 'memberships', async () => {
    const overdue = await db.root
      .selectFrom('subscriptions')
      .select(['id', 'user_id'])
      .where('deadline', '<=', clock.date())
      .limit(SWEEP_PAGE)
      .execute();
    await forEachMember(parts, overdue, (tx, row) => send(tx, row, 'subscription.overdue'));
  });

  const asking = jobs.every(MINUTE, 'cancellations', async (stopping) => {
    const claimed = await db.root
      .updateTable('subscriptions')
      .set({ should_ask_biller: false })
      .where('should_ask_biller', '=', true)
      .returningAll()
      .execute();
    for (const row of claimed) {
      if (stopping.aborted) return;
      try {
        const stop = billerNamed(parts, row.biller)?.stopRenewing;
        if (!stop) throw new Error(`${row.biller} is not set up for cancellations.`);
        await stop(row.reference);
        await db.transaction((tx) => send(tx, row, 'biller.stopped'));
      } catch (error) {
        log.warn(
          { subscription: row.id, reason: (error as Error).message },
          'a cancellation will be retried',
        );
      }
    }
  });

  orders.on(['paid', 'refunded', 'charged_back'], async (tx, order) => {
    const isPaid = order.status === 'paid';
    const id = order.kind === 'membership' && !isPaid ? order.id : order.subscription_id;
    if (id)
      await send(tx, { id, user_id: order.user_id }, isPaid ? 'renewal.paid' : 'payment.reversed');
  });

  account.router.handle(shopRoutes.subscriptions, async ({ visitor }) => ({
    ...OK,
    subscriptions: (await runningOf(db.root, visitor.user.id)).map((row) => ({
      id: row.id,
      membership: row.membership,
      amount: row.price_cents / 100,
      paid_until: row.paid_until.toISOString(),
      renews: isRenewing(row.state),
    })),
  }));

  account.router.handle(shopRoutes.cancelSubscription, ({ params, visitor }) =>
    db.transaction(async (tx) => {
      const row = (await runningOf(tx, visitor.user.id)).find(({ id }) => id === params.id);
      if (!row) throw billingRefusals.membership_unknown();
      await send(tx, row, 'subscription.cancel');
      return OK;
    }),
  );

  return {
    send,
    cancelAll,
    find: (reader, biller, reference) =>
      reader
        .selectFrom('subscriptions')
        .select(['id', 'user_id'])
        .where('biller', '=', biller)
        .where('reference', '=', reference)
        .executeTakeFirst(),

    async begin(tx, { id, user_id, biller, membership, price_cents }, reference) {
      if (!membership) throw new Error(`The order ${id} is for no membership.`);
      await cancelAll(tx, user_id);
      const chart = columnsOf(firstStep(subscriptionMachine, { now: clock.now() }));
      await tx
        .insertInto('subscriptions')
        .values({
          id,
          user_id,
          biller,
          reference,
          membership,
          price_cents,
          ...chart,
          should_ask_biller: false,
        })
        .execute();
      await updateMembership(tx, user_id);
    },
  };
}
