import { sql } from 'kysely';
import type { PayoutState } from '#protocol/payouts/records.ts';
import { payoutRefusals } from '#protocol/payouts/refusals.ts';
import { runRoutes } from '#protocol/payouts/routes.ts';
import { Refusal } from '#protocol/refusal.ts';
import { OK } from '#protocol/schemas.ts';
import { HOUR } from '#server/platform/clock.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import { listPayouts } from './listing.ts';
import type { PayoutParts, PayoutSteps } from './payouts.ts';
import { sumOfCents, whyBarred } from './position.ts';
import type { PayoutRow } from './tables.ts';

const RUNS_PER_PAGE = 5;
/** A run is approved in one transaction, which must stay short. The rest wait for another. */
const PAYOUTS_PER_RUN = 500;

export const payoutsInRun = (db: Reader, runId: number, state: PayoutState): Promise<PayoutRow[]> =>
  db
    .selectFrom('payouts')
    .selectAll()
    .where('run_id', '=', runId)
    .where('state', '=', state)
    .orderBy('id')
    .execute();

export function serveRuns({ platform, account }: PayoutParts, steps: PayoutSteps): void {
  const { db, clock, jobs } = platform;
  const { router } = account;
  const { exclusively, advance } = steps;

  async function expectInRun(tx: Tx, runId: number, state: PayoutState): Promise<PayoutRow[]> {
    const payouts = await payoutsInRun(tx, runId, state);
    if (payouts.length === 0) throw payoutRefusals.payout_changed();
    return payouts;
  }

  async function cancelIfBarred(tx: Tx, payout: PayoutRow): Promise<boolean> {
    const reason = await whyBarred(tx, payout, clock.now());
    return reason !== undefined && advance(tx, payout, { type: 'payout.cancel' }, reason);
  }

  async function requestAutomatic(): Promise<void> {
    const payees = await db.root
      .selectFrom('payees')
      .innerJoin('users', 'users.id', 'user_id')
      .selectAll('users')
      .where('is_automatic', '=', true)
      .execute();
    for (const payee of payees) {
      await exclusively((tx) => steps.request(tx, payee)).catch((error: unknown) => {
        if (!(error instanceof Refusal)) throw error;
      });
    }
  }

  jobs.every(HOUR, 'unapproved payout runs', () =>
    exclusively(async (tx) => {
      const overdue = await tx
        .selectFrom('payouts')
        .selectAll()
        .where('state', '=', 'inRun')
        .where('deadline', '<=', clock.date())
        .execute();
      for (const payout of overdue) await advance(tx, payout, { type: 'run.overdue' });
    }),
  );

  router.handle(runRoutes.list, async ({ query }) => {
    const runs = await db.root
      .selectFrom('payout_runs as run')
      .innerJoin('users as preparer', 'preparer.id', 'run.prepared_by')
      .leftJoin('users as approver', 'approver.id', 'approved_by')
      .select([
        'run.id',
        'run.created_at',
        'downloads',
        'preparer.username as prepared_by',
        'approver.username as approved_by',
      ])
      .select(sql<number>`count(*) over ()`.as('total'))
      .where(
        sql<boolean>`exists (select from payouts where run_id = run.id and state <> 'cancelled')`,
      )
      .orderBy('run.id', 'desc')
      .limit(RUNS_PER_PAGE)
      .offset((query.page - 1) * RUNS_PER_PAGE)
      .execute();
    const payouts = await listPayouts(
      db.root,
      sql`run_id = any(${runs.map(({ id }) => id)}::bigint[])`,
    );
    return {
      ...OK,
      waiting: await listPayouts(db.root, sql`state = 'requested'`),
      runs: runs.map((run) => ({
        ...run,
        created_at: run.created_at.toISOString(),
        payouts: payouts.filter((payout) => payout.run_id === run.id),
      })),
      total: runs[0]?.total ?? 0,
      per_page: RUNS_PER_PAGE,
    };
  });

  router.handle(runRoutes.prepare, async ({ visitor: { user } }) => {
    await requestAutomatic();
    const id = await exclusively(async (tx) => {
      const waiting = await tx
        .selectFrom('payouts')
        .selectAll()
        .where('state', '=', 'requested')
        .orderBy('id')
        .limit(PAYOUTS_PER_RUN)
        .execute();
      const chosen: PayoutRow[] = [];
      for (const payout of waiting) if (!(await cancelIfBarred(tx, payout))) chosen.push(payout);
      if (chosen.length === 0) return undefined;

      const run = await tx
        .insertInto('payout_runs')
        .values({ prepared_by: user.id, created_at: clock.date() })
        .returning('id')
        .executeTakeFirstOrThrow();
      for (const payout of chosen)
        await advance(tx, payout, { type: 'run.prepared', runId: run.id, by: user.id });
      await account.audit(tx, {
        actor: user,
        action: 'payout.prepare',
        details: { run: run.id, cents: sumOfCents(chosen) },
      });
      return run.id;
    });
    if (id === undefined) throw payoutRefusals.run_empty();
    return { ...OK, id };
  });

  router.handle(runRoutes.approve, ({ visitor: { user }, params: { id }, body }) =>
    exclusively(async (tx) => {
      const payouts = await expectInRun(tx, id, 'inRun');
      if (sumOfCents(payouts) !== body.expected_cents) throw payoutRefusals.payout_changed();
      let cents = 0;
      for (const payout of payouts) {
        if (await cancelIfBarred(tx, payout)) continue;
        if (!(await advance(tx, payout, { type: 'run.approved', by: user.id })))
          throw payoutRefusals.second_approver();
        cents += payout.cents;
      }
      if (cents > 0)
        await tx
          .updateTable('payout_runs')
          .set({ approved_by: user.id })
          .where('id', '=', id)
          .execute();
      await account.audit(tx, {
        actor: user,
        action: 'payout.approve',
        details: { run: id, cents },
      });
      return OK;
    }),
  );

  router.handle(runRoutes.discard, ({ visitor: { user }, params: { id } }) =>
    exclusively(async (tx) => {
      for (const payout of await expectInRun(tx, id, 'inRun'))
        await advance(tx, payout, { type: 'run.discarded' });
      await account.audit(tx, { actor: user, action: 'payout.discard', details: { run: id } });
      return OK;
    }),
  );

  router.handle(runRoutes.settle, ({ visitor: { user }, params: { id } }) =>
    exclusively(async (tx) => {
      const payouts = await expectInRun(tx, id, 'approved');
      for (const payout of payouts) await advance(tx, payout, { type: 'bank.paid' });
      await account.audit(tx, {
        actor: user,
        action: 'payout.paid',
        details: { run: id, cents: sumOfCents(payouts) },
      });
      return OK;
    }),
  );

  router.handle(runRoutes.stop, ({ visitor: { user }, params: { id }, body }) =>
    exclusively(async (tx) => {
      const payout = await tx
        .selectFrom('payouts')
        .selectAll()
        .where('id', '=', id)
        .executeTakeFirst();
      if (!payout) throw payoutRefusals.payout_not_found();
      // Calling one's own payout failed would let it be paid twice.
      if (payout.user_id === user.id) throw payoutRefusals.own_payout();
      const type = body.outcome === 'failed' ? 'bank.failed' : 'payout.cancel';
      if (!(await advance(tx, payout, { type }, body.reason)))
        throw payoutRefusals.payout_changed();
      const details = { payout: id, reason: body.reason };
      await account.audit(tx, {
        actor: user,
        action: `payout.${body.outcome}`,
        subjectId: payout.user_id,
        details,
      });
      return OK;
    }),
  );
}
