import { serveApplications } from './applications.ts';
import { serveAttribution } from './attribution.ts';
import { runCommissions } from './commissions.ts';
import { serveEntrance } from './entrance.ts';
import { isAffiliate, type AffiliateParts } from './parts.ts';
import { serveStaff } from './staff.ts';
import { serveStatistics } from './statistics.ts';

export { affiliateSettings, isAffiliate } from './parts.ts';
export { affiliatesMigrations } from './tables.ts';

/** Build it after finance, whose sales tax a commission leaves out. */
export function createAffiliates(parts: AffiliateParts): void {
  parts.account.extendIdentity(async (db, { user }) => {
    if (!user) return {};
    const userTracking = await db
      .selectFrom('referrals')
      .innerJoin('affiliates', 'user_id', 'affiliate_id')
      .select('code as advert_id')
      .where('member_id', '=', user.id)
      .executeTakeFirst();
    const is_affiliate = await isAffiliate(db, user.id);
    return { userTracking: userTracking ?? null, user: { is_affiliate } };
  });

  serveApplications(parts);
  serveAttribution(parts);
  serveEntrance(parts);
  serveStatistics(parts);
  serveStaff(parts);
  runCommissions(parts);
}
