import { sql } from 'kysely';
import type { PayoutOverview } from '#protocol/payouts/records.ts';
import { payoutRefusals } from '#protocol/payouts/refusals.ts';
import { payoutRoutes } from '#protocol/payouts/routes.ts';
import { phrase } from '#protocol/phrase.ts';
import { OK } from '#protocol/schemas.ts';
import type { User } from '#server/account/index.ts';
import { answerOnce } from '#server/platform/idempotency.ts';
import type { Platform } from '#server/platform/index.ts';
import { saveDetails, savePayee, saveTaxForm } from './details.ts';
import { listPayouts } from './listing.ts';
import { payoutsPathOf, type PayoutParts, type PayoutSteps } from './payouts.ts';
import { openPayoutOf, positionOf, requireEarner, sumOfCents } from './position.ts';
import { payoutSettings } from './settings.ts';

const LATEST = 50;

async function overviewOf(platform: Platform, user: User): Promise<PayoutOverview> {
  const db = platform.db.root;
  const { holdingDays, minimumDollars } = platform.settings(payoutSettings);
  const { payee, lines, obstacles, ...position } = await positionOf(platform, db, user);
  const viaStudio = await db
    .selectFrom('payout_lines')
    .innerJoin('payouts', 'payouts.id', 'payout_id')
    .select(['id', 'payout_lines.cents', 'state', 'created_at'])
    .where('owner_id', '=', user.id)
    .where('user_id', '<>', user.id)
    .orderBy('id', 'desc')
    .limit(LATEST)
    .execute();
  return {
    obstacles,
    payable_cents: sumOfCents(lines),
    held_cents: position.heldCents,
    uncollected_cents: position.uncollectedCents,
    minimum_cents: minimumDollars * 100,
    holding_days: holdingDays,
    is_automatic: payee?.is_automatic ?? false,
    details:
      payee?.method && payee.account_hint
        ? {
            method: payee.method,
            account_hint: payee.account_hint,
            usable_at: position.detailsUsableAt.toISOString(),
          }
        : null,
    tax:
      payee?.tax_kind && payee.tax_signed_at
        ? {
            form: payee.tax_kind,
            signed_at: payee.tax_signed_at.toISOString(),
            expires_at: payee.tax_expires_at?.toISOString() ?? null,
          }
        : null,
    payouts: await listPayouts(db, sql`user_id = ${user.id}`, LATEST),
    via_studio: viaStudio.map((row) => ({ ...row, created_at: row.created_at.toISOString() })),
  };
}

export function servePayees(
  { platform, account, notifications }: PayoutParts,
  steps: PayoutSteps,
): void {
  const { db, clock } = platform;
  const { router } = account;

  router.handle(payoutRoutes.overview, async ({ visitor: { user } }) => {
    await requireEarner(db.root, user);
    return { ...OK, ...(await overviewOf(platform, user)) };
  });

  router.handle(payoutRoutes.saveDetails, ({ visitor: { user }, body }) =>
    steps.exclusively(async (tx) => {
      await requireEarner(tx, user);
      account.requireSecondFactor(user);
      await saveDetails(platform, tx, user.id, body);
      const open = await openPayoutOf(tx, user.id);
      if (open)
        await steps.advance(
          tx,
          open,
          { type: 'payout.cancel' },
          phrase`The bank account was changed.`,
        );
      await account.audit(tx, { actor: user, action: 'payout.details', subjectId: user.id });
      const text = phrase`The bank account for your payouts was changed. If that was not you, change your password and tell support now.`;
      await notifications.send(tx, user.id, { kind: 'account', text, path: payoutsPathOf(user) });
      return OK;
    }),
  );

  router.handle(payoutRoutes.saveTaxForm, ({ visitor: { user }, body }) =>
    db.transaction(async (tx) => {
      await requireEarner(tx, user);
      account.requireSecondFactor(user);
      await saveTaxForm(platform, tx, user.id, body);
      await account.audit(tx, {
        actor: user,
        action: 'payout.tax_form',
        subjectId: user.id,
        details: { form: body.form },
      });
      return OK;
    }),
  );

  router.handle(payoutRoutes.setAutomatic, ({ visitor: { user }, body }) =>
    db.transaction(async (tx) => {
      await requireEarner(tx, user);
      await savePayee(tx, user.id, body);
      return OK;
    }),
  );

  router.handle(payoutRoutes.request, ({ visitor: { user }, idempotencyKey }) =>
    steps.exclusively(async (tx) => {
      await requireEarner(tx, user);
      const attempt = { userId: user.id, idempotencyKey, parameters: {} };
      return answerOnce(
        tx,
        { route: payoutRoutes.request, ...attempt, now: clock.date() },
        async () => {
          const { id, cents } = await steps.request(tx, user);
          return { ...OK, id, cents };
        },
      );
    }),
  );

  router.handle(payoutRoutes.cancel, ({ visitor: { user }, params }) =>
    steps.exclusively(async (tx) => {
      const payout = await tx
        .selectFrom('payouts')
        .selectAll()
        .where('id', '=', params.id)
        .executeTakeFirst();
      if (payout?.user_id !== user.id) throw payoutRefusals.payout_not_found();
      if (!(await steps.advance(tx, payout, { type: 'payout.cancel' })))
        throw payoutRefusals.payout_changed();
      return OK;
    }),
  );
}
