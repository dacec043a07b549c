import { sql } from 'kysely';
import { affiliateRoutes, type Arrival } from '#protocol/affiliates/routes.ts';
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
export function serveAttribution({ platform, account, shell }: AffiliateParts): void {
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

  /** A white-label may shut out links, and its owner gets whomever no link brought. */
  async function creditFor({ id, cmp }: Arrival, host: string | undefined) {
    const { theme } = shell.configAt(host);
    const linked = theme?.is_allow_affiliate_id === false ? undefined : await ownerOf(id);
    if (linked || !theme?.owner_webmaster_username)
      return { affiliateId: linked, campaign: campaignOf(cmp), isByLink: linked !== undefined };
    const owner = await db.root
      .selectFrom('affiliates')
      .innerJoin('users', 'users.id', 'user_id')
      .select('user_id')
      .where('username', '=', theme.owner_webmaster_username)
      .where('affiliates.state', '=', 'active')
      .executeTakeFirst();
    return { affiliateId: owner?.user_id, campaign: theme.sitecode, isByLink: false };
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

  account.router.handle(affiliateRoutes.visit, async ({ visitor, body, request }) => {
    const { affiliateId, campaign, isByLink } = await creditFor(body, request.headers.host);
    if (affiliateId && !visitor.user && !(await isRepeat(affiliateId, visitor.ip))) {
      const day = dayOf(clock.now());
      await sql`
        insert into affiliate_visits (affiliate_id, day, campaign, visits)
        select ${affiliateId}::bigint, ${day}::date,
          case when count(*) < ${CAMPAIGNS_PER_DAY} or bool_or(campaign = ${campaign})
            then ${campaign} else '' end, 1
        from affiliate_visits where affiliate_id = ${affiliateId} and day = ${day}::date
        on conflict (affiliate_id, day, campaign) do update set visits = affiliate_visits.visits + 1
      `.execute(db.root);
    }
    return { ...OK, is_affiliate: isByLink };
  });

  account.router.handle(affiliateRoutes.claim, async ({ visitor: { user }, body, request }) => {
    const { affiliateId: affiliate_id, campaign } = await creditFor(body, request.headers.host);
    const isNew = clock.now() - user.created_at.getTime() < CLAIM_MS;
    if (!affiliate_id || affiliate_id === user.id || !isNew) return OK;
    await db.root
      .insertInto('referrals')
      .values({ member_id: user.id, affiliate_id, campaign, created_at: user.created_at })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    return OK;
  });
}
