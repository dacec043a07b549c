import { sql } from 'kysely';
import { CENTS_PER_TOKEN, TOKENS_PER_DOLLAR } from '#protocol/billing/rules.ts';
import { spendingRoutes, type Spending } from '#protocol/billing/spending-routes.ts';
import { OK } from '#protocol/schemas.ts';
import type { Terms } from '#server/ledger/index.ts';
import { DAY, MINUTE } from '#server/platform/clock.ts';
import { afterCommit, type Tx } from '#server/platform/db/database.ts';
import type { Charges } from '../charges.ts';
import type { Orders } from '../orders.ts';
import { forEachMember, SWEEP_PAGE, type Parts } from '../parts.ts';
import type { Subscriptions } from '../subscriptions.ts';
import { allowanceOf, findTerms } from './allowance.ts';
import { watchDailyLimit } from './limits.ts';
import { createPostPay } from './post-pay.ts';
import { createReUps, type ReUps } from './re-up.ts';
import { lockTerms, saveTerms } from './terms.ts';

interface Shop {
  orders: Orders;
  charges: Charges;
  subscriptions: Subscriptions;
}

async function describe(parts: Parts, userId: number): Promise<Spending> {
  const { platform, ledger, config, billers } = parts;
  const db = platform.db.root;
  const row = await findTerms(db, userId);
  const { spentTokens, isExcluded } = await allowanceOf(parts, db, userId);
  const plan = row?.reup.context.plan;
  return {
    ...OK,
    limits: {
      daily_limit: row?.daily_limit ?? null,
      site_limit: config.dailyCap,
      raise: row?.raise_at ? { to: row.raise_to, at: row.raise_at.toISOString() } : null,
      spent_today: spentTokens / TOKENS_PER_DOLLAR,
      excluded_until: (isExcluded && row?.excluded_until?.toISOString()) || null,
    },
    postpay: {
      isOffered: config.hasPostPay && billers.some(({ charge }) => charge),
      state: (row?.postpay.state ?? 'off') as Spending['postpay']['state'],
      isOn: row?.postpay.context.isAgreed ?? false,
      owed: (await ledger.standingOf(db, userId)).creditOwed / TOKENS_PER_DOLLAR,
      cap: config.postPayCap,
    },
    reUp: {
      state: row?.reup.state ?? 'off',
      plan: plan
        ? { tokens: plan.tokens, amount: plan.cents / 100, threshold: plan.threshold }
        : null,
    },
  };
}

/** Daily limits, self-exclusion, post-pay and auto re-up, applied to every spend by the ledger. */
export function createSpending(parts: Parts, { orders, charges, subscriptions }: Shop): ReUps {
  const { platform, account, ledger } = parts;
  const { db, clock, jobs } = platform;
  const wake = (tx: Tx): void => afterCommit(tx, () => void sweep.run());
  const raiseLimit = watchDailyLimit(parts);
  const stepPostPay = createPostPay(parts, orders, charges, wake);
  const reUps = createReUps(parts, orders, charges, wake);

  const sweep = jobs.every(MINUTE / 2, 'spending terms', async () => {
    const now = clock.date();
    const isDue = (at: Date | null): boolean => at !== null && at <= now;
    const due = await db.root
      .selectFrom('spending_terms')
      .select('user_id')
      .where(sql<Date>`least(raise_at, postpay_due_at, reup_due_at)`, '<=', now)
      .limit(SWEEP_PAGE)
      .execute();
    await forEachMember(parts, due, async (tx, { user_id }) => {
      const row = await lockTerms(tx, user_id);
      if (isDue(row.raise_at)) await raiseLimit(tx, row);
      if (isDue(row.reup_due_at)) await reUps.whenDue(tx, row);
      if (isDue(row.postpay_due_at)) await stepPostPay(tx, row, 'postpay.overdue');
    });
  });

  ledger.setSpendPolicy({
    async termsOf(reader, userIds, { lock }) {
      const { rows } = await sql<{ user_id: number }>`
        select user_id from spending_terms where user_id = any(${userIds}::bigint[])
        order by user_id ${lock ? sql`for update` : sql``}`.execute(reader);
      const terms = new Map<number, Terms>();
      for (const { user_id } of rows)
        terms.set(user_id, (await allowanceOf(parts, reader, user_id)).terms);
      return terms;
    },
    // These steps only set deadlines, so a spend never waits for a member's lock or for a biller.
    async afterSpending(tx, userId) {
      const row = await findTerms(tx, userId);
      if (!row) return;
      if (row.postpay.state === 'open') await stepPostPay(tx, row, 'credit.drawn');
      await reUps.afterSpending(tx, row);
    },
  });

  async function stopCharging(tx: Tx, userId: number): Promise<void> {
    const row = await lockTerms(tx, userId);
    await stepPostPay(tx, row, 'postpay.stop');
    if (row.reup.state !== 'off') await reUps.stop(tx, userId);
    await subscriptions.cancelAll(tx, userId);
  }

  orders.on(['charged_back'], (tx, { user_id }) => stopCharging(tx, user_id));
  account.onLeave('asked', (tx, user) => stopCharging(tx, user.id));

  account.router.handle(spendingRoutes.exclude, ({ visitor: { user }, body }) =>
    db.transaction(async (tx) => {
      const current = (await lockTerms(tx, user.id)).excluded_until?.getTime() ?? 0;
      await saveTerms(tx, user.id, {
        excluded_until: new Date(Math.max(current, clock.now() + body.days * DAY)),
      });
      await stopCharging(tx, user.id);
      return OK;
    }),
  );

  account.router.handle(spendingRoutes.overview, ({ visitor }) => describe(parts, visitor.user.id));

  account.router.handle(spendingRoutes.dailyLimit, async ({ visitor }) => {
    const { payable, terms } = await allowanceOf(parts, db.root, visitor.user.id);
    const tokens = Math.min(terms.limit?.tokens ?? Infinity, terms.credit?.tokens ?? Infinity);
    return { ...OK, avail: Math.min(payable.cents, tokens * CENTS_PER_TOKEN) / 100 };
  });

  return reUps;
}
