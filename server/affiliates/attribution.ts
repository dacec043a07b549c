import { sql } from 'kysely';
import { affiliateRoutes } from '#protocol/affiliates/routes.ts';
import { CAMPAIGN, CLAIM_MS } from '#protocol/affiliates/rules.ts';
import { dayOf } from '#protocol/ledger/inputs.ts';
import { OK } from '#protocol/schemas.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { addressKey } from '#server/account/index.ts';
import type { AffiliateParts } from './parts.ts';

/** Anyone can make up a campaign's name. Past this many in a day, new ones count as none. */
const CAMPAIGNS_PER_DAY = 200;
const ONCE_AN_HOUR = { count: 1, seconds: 3600 };

const campaignOf = (text = ''): string => (CAMPAIGN.test(text) ? text.toLowerCase() : '');

/** Counts arrivals, and ties a new member to the affiliate whose link brought them. */
export function serveAttribution({ platform, account }: AffiliateParts): void {
  const { db, clock, limiter, signer } = platform;

  async function ownerOf(code: string): Promise<number | undefined> {
    const affiliate = await db.root
      .selectFrom('affiliates')
      .select('user_id')
      .where('code', '=', code.toLowerCase())
      .where('state', '=', 'active')
      .executeTakeFirst();
    return affiliate?.user_id;
  }

  async function isRepeat(affiliateId: number, ip: string): Promise<boolean> {
    try {
      const visitor = signer.digest('affiliate visit', `${affiliateId} ${addressKey(ip)}`);
      await limiter.take(`visit:${visitor}`, ONCE_AN_HOUR);
      return false;
    } catch (error) {
      if (shellRefusals.too_many_requests.is(error)) return true;
      throw error;
    }
  }

  account.router.handle(affiliateRoutes.visit, async ({ visitor, body }) => {
    const affiliateId = await ownerOf(body.id);
    if (affiliateId && !visitor.user && !(await isRepeat(affiliateId, visitor.ip))) {
      const [day, campaign] = [dayOf(clock.now()), campaignOf(body.cmp)];
      await sql`
        insert into affiliate_visits (affiliate_id, day, campaign, visits)
        select ${affiliateId}::bigint, ${day}::date,
          case when count(*) < ${CAMPAIGNS_PER_DAY} or bool_or(campaign = ${campaign})
            then ${campaign} else '' end, 1
        from affiliate_visits where affiliate_id = ${affiliateId} and day = ${day}::date
        on conflict (affiliate_id, day, campaign) do update set visits = affiliate_visits.visits + 1
      `.execute(db.root);
    }
    return { ...OK, is_affiliate: affiliateId !== undefined };
  });

  account.router.handle(affiliateRoutes.claim, async ({ visitor: { user }, body }) => {
    const affiliate_id = await ownerOf(body.id);
    const isNew = clock.now() - user.created_at.getTime() < CLAIM_MS;
    if (!affiliate_id || affiliate_id === user.id || !isNew) return OK;
    const campaign = campaignOf(body.cmp);
    await db.root
      .insertInto('referrals')
      .values({ member_id: user.id, affiliate_id, campaign, created_at: user.created_at })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    return OK;
  });
}
