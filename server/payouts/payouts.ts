import { sql } from 'kysely';
import {
  payoutMachine,
  type PayoutEvent,
  type PayoutNews,
} from '#machines/payouts/payout.machine.ts';
import { billingEvents } from '#protocol/billing/events.ts';
import { payoutRefusals } from '#protocol/payouts/refusals.ts';
import { phrase } from '#protocol/phrase.ts';
import { findUser, type Account, type User } from '#server/account/index.ts';
import { MILLIONTHS, MILLIONTHS_PER_CENT, type Ledger, type Move } from '#server/ledger/index.ts';
import type { Notifications } from '#server/notifications/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import { channels } from '#server/platform/outbox.ts';
import { firstStep, step, type Step, type Stored } from '#server/platform/step.ts';
import { positionOf, sumOfCents } from './position.ts';
import type { Line, PayoutRow } from './tables.ts';

export interface PayoutParts {
  platform: Platform;
  account: Account;
  ledger: Ledger;
  notifications: Notifications;
}

type Request<Event = PayoutEvent> = Event extends unknown ? Omit<Event, 'now'> : never;

export interface PayoutSteps {
  /**
   * A transaction that has all payouts to itself. They are few, and a studio's reaches into its
   * models' earnings, so one lock is simpler and safer than many.
   */
  exclusively: <Result>(work: (tx: Tx) => Promise<Result>) => Promise<Result>;
  /** Asks for everything that is payable, or throws the first obstacle. */
  request: (tx: Tx, payee: User) => Promise<PayoutRow>;
  /** False if the event means nothing now. */
  advance: (tx: Tx, payout: PayoutRow, request: Request, reason?: string) => Promise<boolean>;
}

const NEWS: Record<PayoutNews, (dollars: string, reason: string) => string> = {
  paid: (dollars, reason) =>
    phrase`Your payout of $${dollars} has been sent to your bank.${reason}`,
  failed: (dollars, reason) =>
    phrase`Your payout of $${dollars} did not reach your bank. It is back in your earnings.${reason}`,
  cancelled: (dollars, reason) =>
    phrase`Your payout of $${dollars} was cancelled. It is back in your earnings.${reason}`,
};

export const payoutsPathOf = (user: User | undefined): string =>
  user?.type === 'model' ? '/creator/payouts' : '/account/payouts';

const chartOf = ({
  state,
  user_id,
  run_id,
  prepared_by,
  deadline,
}: PayoutRow): Stored<typeof payoutMachine> => ({
  state,
  context: {
    payeeId: user_id,
    run:
      run_id && prepared_by && deadline
        ? { id: run_id, preparedBy: prepared_by, deadline: deadline.getTime() }
        : null,
  },
});

export function createPayoutSteps({ platform, ledger, notifications }: PayoutParts): PayoutSteps {
  const { db, clock, outbox } = platform;

  async function moveLines(
    tx: Tx,
    payoutId: number,
    kind: 'withdraw' | 'restore',
  ): Promise<Line[]> {
    const lines = await tx
      .selectFrom('payout_lines')
      .selectAll()
      .where('payout_id', '=', payoutId)
      .execute();
    const outcomes = await ledger.post(
      tx,
      lines.map(({ owner_id, cut_of, cents }): Move => ({
        ...{ kind, userId: owner_id, cutOf: cut_of, millionths: cents * MILLIONTHS_PER_CENT },
        type: kind === 'withdraw' ? 'payout' : 'payout_returned',
        memo: `payout ${payoutId}`,
      })),
    );
    // A refund or a forfeit came between reading the earnings and taking them.
    if (outcomes.some((outcome) => !outcome.ok)) throw payoutRefusals.payout_changed();
    return lines;
  }

  /** The balance in the event is the wallet's, which a payout leaves as it was. */
  async function announceRemoval(tx: Tx, lines: Line[]): Promise<void> {
    for (const ownerId of new Set(lines.map((line) => line.owner_id))) {
      const owner = await findUser(tx, ownerId);
      if (!owner) continue;
      const cents = sumOfCents(lines.filter((line) => line.owner_id === ownerId));
      outbox.publish(tx, channels.user(ownerId), billingEvents.tokens, {
        ...(await ledger.balanceOf(tx, ownerId)),
        username: owner.username,
        membership: owner.membership,
        token_change: (-cents * MILLIONTHS_PER_CENT) / MILLIONTHS,
        type: 'payout',
        pmIsEnabled: false,
      });
    }
  }

  async function applyEffects(
    tx: Tx,
    payout: PayoutRow,
    { effects }: Step<typeof payoutMachine>,
  ): Promise<void> {
    const { id, user_id, cents, reason } = payout;
    for (const effect of effects) {
      if (effect.type === 'takeEarnings')
        await announceRemoval(tx, await moveLines(tx, id, 'withdraw'));
      else if (effect.type === 'returnEarnings') await moveLines(tx, id, 'restore');
      else if (effect.type === 'stopAutomatic') {
        await tx
          .updateTable('payees')
          .set({ is_automatic: false })
          .where('user_id', '=', user_id)
          .execute();
      } else if (effect.type === 'tellPayee') {
        const text = NEWS[effect.params.news]((cents / 100).toFixed(2), reason ? ` ${reason}` : '');
        const path = payoutsPathOf(await findUser(tx, user_id));
        await notifications.send(tx, user_id, { kind: 'money', text, path });
      }
    }
  }

  return {
    exclusively: (work) =>
      db.transaction(async (tx) => {
        await sql`select pg_advisory_xact_lock(hashtextextended('payouts', 0))`.execute(tx);
        return work(tx);
      }),

    async request(tx, user) {
      const { obstacles, lines, payee } = await positionOf(platform, tx, user);
      if (obstacles[0]) throw payoutRefusals[obstacles[0]]();
      if (!payee?.details || !payee.account_hint) throw payoutRefusals.payout_details_missing();

      const first = firstStep(payoutMachine, { payeeId: user.id });
      const payout = await tx
        .insertInto('payouts')
        .values({
          ...{ user_id: user.id, cents: sumOfCents(lines), state: first.state },
          ...{ details: payee.details, account_hint: payee.account_hint, created_at: clock.date() },
        })
        .returningAll()
        .executeTakeFirstOrThrow();
      await tx
        .insertInto('payout_lines')
        .values(lines.map((line) => ({ ...line, payout_id: payout.id })))
        .execute();
      await applyEffects(tx, payout, first);
      return payout;
    },

    async advance(tx, payout, request, reason) {
      const next = step(payoutMachine, chartOf(payout), { ...request, now: clock.now() });
      if (!next.isAccepted) return false;
      const {
        state,
        context: { run },
      } = next;
      const change = {
        state,
        run_id: run?.id ?? null,
        prepared_by: run?.preparedBy ?? null,
        deadline: run && new Date(run.deadline),
        reason: reason ?? null,
        paid_at: state === 'paid' ? clock.date() : null,
      };
      await tx.updateTable('payouts').set(change).where('id', '=', payout.id).execute();
      await applyEffects(tx, { ...payout, ...change }, next);
      return true;
    },
  };
}
