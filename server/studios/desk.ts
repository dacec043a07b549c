import { sql } from 'kysely';
import { TOKENS_PER_DOLLAR } from '#protocol/billing/rules.ts';
import { periodEnding, type Period } from '#protocol/ledger/inputs.ts';
import { OK } from '#protocol/schemas.ts';
import type { ReportRow, StudioDesk } from '#protocol/studios/records.ts';
import { studioRoutes } from '#protocol/studios/routes.ts';
import { hasRole } from '#server/account/index.ts';
import { isEarned, MILLIONTHS } from '#server/ledger/index.ts';
import { saveAs, writeCsv } from '#server/platform/csv/write.ts';
import type { Reader } from '#server/platform/db/database.ts';
import { describeContract, isActive, selectContracts, type StudioParts } from './contracts.ts';
import { oversees, postOf, requirePost, type Post } from './posts.ts';

async function deskOf(db: Reader, post: Post, now: Date): Promise<StudioDesk> {
  const { studio, substudioId } = post;
  const contracts = await selectContracts(db)
    .leftJoin('transmissions', 'transmissions.model_id', 'model.id')
    .select(['compliance_status', 'suspended_until', 'transmissions.status'])
    .where('studio_id', '=', studio.id)
    .where('contract.state', 'in', ['invited', 'agreed', 'renegotiating'])
    .orderBy('model.username')
    .execute();
  const { rows: substudios } = await sql<StudioDesk['substudios'][number]>`
    select id, name, array(
      select username from studio_managers join users on users.id = user_id
      where substudio_id = studios.id order by username
    ) as managers
    from studios where parent_id = ${studio.id} order by slug`.execute(db);

  return {
    ...studio,
    is_owner: substudioId === null,
    substudios: substudios.filter(({ id }) => substudioId === null || id === substudioId),
    models: contracts
      .filter((row) => oversees(post, row))
      .map((row) => ({
        ...describeContract(row),
        username: row.username,
        compliance_status: isActive(row.state) ? row.compliance_status : null,
        is_suspended: isActive(row.state) && (row.suspended_until ?? now) > now,
        is_online: isActive(row.state) && row.status === 'online',
      })),
  };
}

/** In millionths. A model's own earnings count from the day of joining to the day of leaving. */
async function reportOf(db: Reader, { studio, substudioId }: Post, { from, to }: Period) {
  const { rows } = await sql<ReportRow & { day: string; type: string }>`
    with ours as (
      select model_id, (started_at at time zone 'UTC')::date as first, (ended_at at time zone 'UTC')::date as last
      from studio_contracts where studio_id = ${studio.id} and started_at is not null
        and (${substudioId}::bigint is null or substudio_id = ${substudioId})
    )
    select username, to_char(day, 'YYYY-MM-DD') as day, earning.type,
      sum(earned)::bigint as earned, sum(cut)::bigint as cut
    from (
      select user_id as model_id, day, type, amount as earned, 0 as cut from ledger_earnings
      where exists (select from ours where model_id = user_id and day between first and coalesce(last, day))
        and ${isEarned}
      union all
      select model_id, day, type, 0, amount from ledger_cut_earnings
      where payee_id = ${studio.owner_id} and model_id in (select model_id from ours) and ${isEarned}
    ) earning join users on users.id = model_id
    where day between ${from}::date and ${to}::date
    group by 1, 2, 3 order by 1, 2, 3`.execute(db);
  return rows;
}

export function serveDesk({ platform: { db, clock }, account }: StudioParts): void {
  const { router } = account;

  router.handle(studioRoutes.desk, async ({ visitor: { user } }) => {
    if (hasRole(user, 'STUDIO_OWNER') && !(await postOf(db.root, user)))
      return { ...OK, studio: null };
    const post = await requirePost(db.root, account, user, 'manager');
    return { ...OK, studio: await deskOf(db.root, post, clock.date()) };
  });

  router.handle(studioRoutes.report, async ({ visitor: { user }, query }) => {
    const post = await requirePost(db.root, account, user, 'manager');
    const totals = new Map<string, ReportRow>();
    for (const { username, earned, cut } of await reportOf(
      db.root,
      post,
      periodEnding(clock.now(), query.days),
    )) {
      const before = totals.get(username) ?? { earned: 0, cut: 0 };
      totals.set(username, { username, earned: before.earned + earned, cut: before.cut + cut });
    }
    const rows = [...totals.values()].map((row) => ({
      ...row,
      earned: row.earned / MILLIONTHS,
      cut: row.cut / MILLIONTHS,
    }));
    return { ...OK, rows: rows.sort((a, b) => b.earned - a.earned) };
  });

  router.handle(studioRoutes.reportFile, async ({ visitor: { user }, query, reply }) => {
    const post = await requirePost(db.root, account, user, 'manager');
    const period = periodEnding(clock.now(), query.days);
    const rows = await reportOf(db.root, post, period);
    const dollars = (amount: number): string =>
      (amount / MILLIONTHS / TOKENS_PER_DOLLAR).toFixed(7);
    saveAs(reply, `${post.studio.slug}-${period.from}-${period.to}.csv`);
    return writeCsv([
      ['model', 'day', 'source', 'model_usd', 'studio_usd'],
      ...rows.map((row) => [
        row.username,
        row.day,
        row.type,
        dollars(row.earned),
        dollars(row.cut),
      ]),
    ]);
  });
}
