import { sql } from 'kysely';
import {
  commissionMachine,
  type CommissionEvent,
} from '#machines/affiliates/commission.machine.ts';
import { findUser, isSuspended } from '#server/account/index.ts';
import { lockMember, type OrderRow } from '#server/billing/index.ts';
import { MILLIONTHS_PER_CENT, payablesOf } from '#server/ledger/index.ts';
import { DAY, MINUTE } from '#server/platform/clock.ts';
import { afterCommit, type Reader, type Tx } from '#server/platform/db/database.ts';
import { firstStep, step } from '#server/platform/step.ts';
import { findAffiliate, termsFor, type AffiliateParts } from './parts.ts';
import type { CommissionRow } from './tables.ts';

const SWEEP_PAGE = 500;

const findCommission = (db: Reader, orderId: string): Promise<CommissionRow | undefined> =>
  db.selectFrom('commissions').selectAll().where('order_id', '=', orderId).executeTakeFirst();

async function unpaidCentsOf(db: Reader, userId: number): Promise<number> {
  const own = (await payablesOf(db, [userId], '2000-01-01')).find(({ cutOf }) => cutOf === null);
  return own ? Math.floor((own.held + own.uncollected + own.payable) / MILLIONTHS_PER_CENT) : 0;
}

async function withoutTax(db: Reader, order: OrderRow): Promise<number> {
  const tax = await db
    .selectFrom('sale_taxes')
    .select('cents')
    .where('order_id', '=', order.id)
    .executeTakeFirst();
  return order.price_cents - (tax?.cents ?? 0);
}

/**
 * A payment's transaction only notes the commission, and a job moves the earnings. The payment
 * already holds the member's wallet, and a tip from that member to their affiliate locks the
 * earnings first: doing both at once could deadlock.
 */
export function runCommissions({ platform, ledger, billing }: AffiliateParts): void {
  const { db, clock, jobs, log } = platform;

  /** The caller holds the member's lock, which keeps the steps of their commissions apart. */
  async function advance(tx: Tx, row: CommissionRow, event: CommissionEvent): Promise<void> {
    const context = {
      cents: row.cents,
      owedCents: row.owed_cents,
      clearsAt: row.clears_at.getTime(),
    };
    const next = step(commissionMachine, { state: row.state, context }, event);
    if (!next.isAccepted) return;
    for (const effect of next.effects) {
      if (effect.type !== 'credit' && effect.type !== 'takeBack') continue;
      const [outcome] = await ledger.post(tx, [
        {
          ...(effect.type === 'credit'
            ? { kind: 'award', type: 'commission' }
            : { kind: 'forfeit', type: 'commission_reversed' }),
          userId: row.affiliate_id,
          millionths: effect.params.cents * MILLIONTHS_PER_CENT,
          memo: `order ${row.order_id}`,
        },
      ]);
      // A payout has just taken the earnings. It stays owed.
      if (!outcome?.ok) return;
    }
    await tx
      .updateTable('commissions')
      .set({ state: next.state, owed_cents: next.context.owedCents })
      .where('order_id', '=', row.order_id)
      .execute();
  }

  const sweep = jobs.every(MINUTE, 'commissions', async (stopping) => {
    const open = db.root.selectFrom('commissions').select(['order_id', 'member_id']);
    const cleared = open.where('state', '=', 'clearing').where('clears_at', '<=', clock.date());
    const recoverable = open.where('state', '=', 'owed').where(
      sql<boolean>`exists (select from ledger_accounts
        where id = 'earnings:' || affiliate_id and balance >= ${MILLIONTHS_PER_CENT})`,
    );
    // In this order, so that new commission repays what is owed before a payout can take it.
    for (const due of [cleared, recoverable]) {
      for (const { order_id, member_id } of await due.limit(SWEEP_PAGE).execute()) {
        if (stopping.aborted) return;
        await db
          .transaction(async (tx) => {
            await lockMember(tx, member_id);
            const row = await findCommission(tx, order_id);
            if (!row) return;
            const unpaidCents =
              row.state === 'owed' ? await unpaidCentsOf(tx, row.affiliate_id) : 0;
            await advance(tx, row, { type: 'commission.checked', now: clock.now(), unpaidCents });
          })
          .catch((err: unknown) => log.error({ err, order: order_id }, 'a commission failed'));
      }
    }
  });

  async function commissionOn(tx: Tx, order: OrderRow): Promise<CommissionRow | undefined> {
    const referral = await tx
      .selectFrom('referrals')
      .selectAll()
      .where('member_id', '=', order.user_id)
      .executeTakeFirst();
    if (!referral) return undefined;
    const { member_id, affiliate_id, created_at } = referral;
    const affiliate = await findAffiliate(tx, affiliate_id);
    const user = await findUser(tx, affiliate_id);
    if (!user || affiliate?.state !== 'active' || isSuspended(user, clock.now())) return undefined;
    const terms = termsFor(platform, user, affiliate);
    if (clock.now() >= created_at.getTime() + terms.earning_days * DAY) return undefined;

    const sale_cents = await withoutTax(tx, order);
    const earlier = await tx
      .selectFrom('commissions')
      .select('order_id')
      .where('member_id', '=', member_id)
      .limit(1)
      .executeTakeFirst();
    const cents =
      terms.bounty_cents === null
        ? Math.floor((sale_cents * terms.percent) / 100)
        : Math.min(sale_cents, earlier ? 0 : terms.bounty_cents);
    if (cents === 0) return undefined;

    const clears_at = clock.date(terms.clearing_days * DAY);
    const { state } = firstStep(commissionMachine, { cents, clearsAt: clears_at.getTime() });
    return {
      ...{ order_id: order.id, member_id, affiliate_id, sale_cents, cents, owed_cents: 0 },
      ...{ state, clears_at, created_at: clock.date() },
    };
  }

  billing.onPaid(async (tx, order) => {
    const commission = await commissionOn(tx, order);
    if (!commission) return;
    await tx.insertInto('commissions').values(commission).execute();
    if (commission.clears_at <= clock.date()) afterCommit(tx, () => void sweep.run());
  });

  billing.onReversed(async (tx, order) => {
    const commission = await findCommission(tx, order.id);
    if (!commission) return;
    await advance(tx, commission, { type: 'payment.reversed' });
    afterCommit(tx, () => void sweep.run());
  });
}
