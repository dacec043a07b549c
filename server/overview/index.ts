import { sql, type RawBuilder } from 'kysely';
import { daysAfter, periodEnding } from '#protocol/ledger/inputs.ts';
import { overviewRoutes } from '#protocol/overview/routes.ts';
import type { ResponseOf } from '#protocol/route.ts';
import { OK } from '#protocol/schemas.ts';
import type { Account } from '#server/account/index.ts';
import { saleEvents, within } from '#server/finance/index.ts';
import type { Reader } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import { watchAudience } from './audience.ts';

export { overviewMigrations } from './tables.ts';

type Takings = ResponseOf<typeof overviewRoutes.money>['days'][number];

/** Runs queries that each give one number, as one statement. */
const numbersOf = <Name extends string>(db: Reader, queries: Record<Name, RawBuilder<unknown>>) =>
  db
    .selectNoFrom(
      Object.entries<RawBuilder<unknown>>(queries).map(([name, query]) => sql`(${query})`.as(name)),
    )
    .executeTakeFirstOrThrow() as Promise<Record<Name, number>>;

export function createOverview({
  platform,
  account,
}: {
  platform: Platform;
  account: Account;
}): void {
  const { db, clock } = platform;
  const readAudience = watchAudience(platform);

  account.router.handle(overviewRoutes.safety, async ({ visitor: { user } }) => {
    // Nobody learns of a case about themselves, not even from a count.
    const cases = sql`
      select count(*) from cases where closed_at is null and owner_id is distinct from ${user.id}`;
    const { overdue_cases, ...waiting } = await numbersOf(db.root, {
      cases,
      overdue_cases: sql`${cases} and deadline_at < ${clock.date()}`,
      uploads: sql`select count(*) from uploads where status in ('inReview', 'quarantined')`,
      tickets: sql`select count(*) from support_tickets where state = 'waiting'`,
      identities: sql`
        select (select count(*) from applications where status = 'pending')
          + (select count(*) from age_checks where method = 'manual' and status = 'pending')`,
    });
    return { ...OK, audience: await readAudience(), waiting, overdue_cases };
  });

  account.router.handle(overviewRoutes.money, async ({ query }) => {
    const period = periodEnding(clock.now(), query.days);
    const earlier = { from: daysAfter(period.from, -query.days), to: daysAfter(period.from, -1) };
    const { rows: days } = await sql<Takings>`
      select to_char(at at time zone 'UTC', 'YYYY-MM-DD') as day,
        count(*) filter (where sign = 1) as payments,
        coalesce(sum(price_cents) filter (where sign = 1), 0) as sales_cents,
        coalesce(sum(price_cents) filter (where sign = -1), 0) as reversed_cents
      from ${saleEvents(period)} events group by 1 order by 1`.execute(db.root);
    const totals = await numbersOf(db.root, {
      buyers: sql`select count(distinct user_id) from orders where ${within('paid_at', period)}`,
      sign_ups: sql`select count(*) from users where ${within('created_at', period)}`,
      earlier_cents: sql`
        select coalesce(sum(sign * price_cents), 0) from ${saleEvents(earlier)} events`,
    });
    const waiting = await numbersOf(db.root, {
      payments: sql`select count(*) from orders where status in ('review', 'unsure')`,
      payouts: sql`select count(*) from payouts where state in ('requested', 'inRun')`,
      affiliates: sql`select count(*) from affiliates where state = 'applied'`,
    });
    return { ...OK, ...period, ...totals, days, waiting, audience: await readAudience() };
  });
}
