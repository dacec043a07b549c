import { sql, type RawBuilder } from 'kysely';
import type { Referral, Tally } from '#protocol/affiliates/records.ts';
import { affiliateRefusals } from '#protocol/affiliates/refusals.ts';
import { affiliateRoutes } from '#protocol/affiliates/routes.ts';
import { PER_PAGE, periodEnding, type Period } from '#protocol/ledger/inputs.ts';
import { OK } from '#protocol/schemas.ts';
import type { Reader } from '#server/platform/db/database.ts';
import { isAffiliate, type AffiliateParts } from './parts.ts';

const TOP_CAMPAIGNS = 50;
const NOTHING: Tally = { visits: 0, sign_ups: 0, payments: 0, sales_cents: 0, commission_cents: 0 };

/** The commissions whose payment has not been reversed. */
export const stands: RawBuilder<boolean> = sql`commissions.state in ('clearing', 'credited')`;

const utcDay = (column: string): RawBuilder<string> =>
  sql`(${sql.ref(column)} at time zone 'UTC')::date`;

/** One row for each day, one for each campaign, and one for the whole period, which has neither. */
async function talliesOf(db: Reader, affiliateId: number, { from, to }: Period) {
  const { rows } = await sql<Tally & Record<'day' | 'campaign', string | null>>`
    select to_char(day, 'YYYY-MM-DD') as day, campaign, sum(visits)::bigint as visits,
      sum(sign_ups)::bigint as sign_ups, sum(payments)::bigint as payments,
      sum(sales_cents)::bigint as sales_cents, sum(cents)::bigint as commission_cents
    from (
      select day, campaign, visits, 0 as sign_ups, 0 as payments, 0 as sales_cents, 0 as cents
      from affiliate_visits where affiliate_id = ${affiliateId} and day >= ${from}::date
      union all
      select ${utcDay('created_at')}, campaign, 0, 1, 0, 0, 0
      from referrals where affiliate_id = ${affiliateId} and created_at >= ${new Date(from)}
      union all
      select ${utcDay('commissions.created_at')}, campaign, 0, 0, 1, sale_cents, cents
      from commissions join referrals using (member_id, affiliate_id)
      where affiliate_id = ${affiliateId} and commissions.created_at >= ${new Date(from)} and ${stands}
    ) events
    where day <= ${to}::date
    group by grouping sets ((events.day), (campaign), ()) having count(*) > 0
    order by 1, commission_cents desc, visits desc, campaign`.execute(db);
  return rows;
}

export function serveStatistics({ platform: { db, clock }, account }: AffiliateParts): void {
  async function requireAffiliate(userId: number): Promise<void> {
    if (!(await isAffiliate(db.root, userId))) throw affiliateRefusals.affiliates_only();
  }

  account.router.handle(affiliateRoutes.statistics, async ({ visitor: { user }, query }) => {
    await requireAffiliate(user.id);
    const period = periodEnding(clock.now(), query.days);
    const rows = await talliesOf(db.root, user.id, period);
    const open = await db.root
      .selectFrom('commissions')
      .select([
        sql<number>`coalesce(sum(cents) filter (where state = 'clearing'), 0)`.as('clearing_cents'),
        sql<number>`coalesce(sum(owed_cents), 0)`.as('owed_cents'),
      ])
      .where('affiliate_id', '=', user.id)
      .executeTakeFirstOrThrow();
    return {
      ...{ ...OK, ...period, ...open },
      total: rows.find(({ day, campaign }) => day === null && campaign === null) ?? NOTHING,
      days: rows.flatMap(({ day, ...row }) => (day === null ? [] : { ...row, day })),
      campaigns: rows
        .flatMap(({ campaign, ...row }) => (campaign === null ? [] : { ...row, campaign }))
        .slice(0, TOP_CAMPAIGNS),
    };
  });

  account.router.handle(affiliateRoutes.referrals, async ({ visitor: { user }, query }) => {
    await requireAffiliate(user.id);
    const { rows } = await sql<Referral & { total: number }>`
      select number, total, day, campaign, earned.* from (
        select member_id, campaign, to_char(${utcDay('created_at')}, 'YYYY-MM-DD') as day,
          row_number() over (order by created_at, member_id) as number, count(*) over () as total
        from referrals where affiliate_id = ${user.id}
        order by number desc limit ${PER_PAGE} offset ${(query.page - 1) * PER_PAGE}
      ) page, lateral (
        select count(*) as payments, coalesce(sum(cents), 0) as commission_cents
        from commissions where member_id = page.member_id and ${stands}
      ) earned order by number desc`.execute(db.root);
    return { ...OK, referrals: rows, total: rows[0]?.total ?? 0 };
  });
}
