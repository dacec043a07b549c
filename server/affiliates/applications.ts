import { sql } from 'kysely';
import { affiliateMachine } from '#machines/affiliates/affiliate.machine.ts';
import { affiliateRefusals } from '#protocol/affiliates/refusals.ts';
import { affiliateRoutes } from '#protocol/affiliates/routes.ts';
import { OWN_ADVERTS } from '#protocol/affiliates/rules.ts';
import { OK } from '#protocol/schemas.ts';
import type { Reader } from '#server/platform/db/database.ts';
import { firstStep, step } from '#server/platform/step.ts';
import { affiliateSettings, findAffiliate, termsFor, type AffiliateParts } from './parts.ts';

/** A code that is also one of the site's adverts would earn from members whom the site paid for. */
async function isTaken(db: Reader, code: string, userId: number): Promise<boolean> {
  const { rows } = await sql`
    select from affiliates where code = ${code} and user_id <> ${userId}
    union all
    select from token_packs, unnest(advert_ids) advert where lower(advert) = ${code}`.execute(db);
  return rows.length > 0 || OWN_ADVERTS.some((advert) => advert === code);
}

export function serveApplications({ platform, account }: AffiliateParts): void {
  const { db, clock } = platform;
  const { isOpen } = platform.settings(affiliateSettings);

  account.router.handle(affiliateRoutes.programme, async ({ visitor: { user } }) => {
    const own = user ? await findAffiliate(db.root, user.id) : undefined;
    return { ...OK, is_open: isOpen, terms: termsFor(platform, user, own), own: own ?? null };
  });

  account.router.handle(affiliateRoutes.apply, ({ visitor: { user }, body }) =>
    db.transaction(async (tx) => {
      if (!isOpen) throw affiliateRefusals.affiliates_closed();
      await account.screenText(tx, { code: body.code });
      await sql`select pg_advisory_xact_lock(hashtextextended('affiliate codes', 0))`.execute(tx);
      const earlier = await findAffiliate(tx, user.id);
      const { state, isAccepted } = earlier
        ? step(affiliateMachine, { state: earlier.state, context: {} }, { type: 'affiliate.apply' })
        : firstStep(affiliateMachine, undefined);
      if (!isAccepted) throw affiliateRefusals.affiliate_already();
      if (await isTaken(tx, body.code, user.id))
        throw affiliateRefusals.affiliate_code_taken({ field: 'code' });

      const application = { ...body, state, reason: null, created_at: clock.date() };
      await tx
        .insertInto('affiliates')
        .values({ ...application, user_id: user.id })
        .onConflict((conflict) => conflict.column('user_id').doUpdateSet(application))
        .execute();
      return OK;
    }),
  );
}
