import { sql } from 'kysely';
import { reportReason } from '#protocol/moderation/cases.ts';
import { safetyRoutes, TALLIED, type Tally } from '#protocol/moderation/staff-routes.ts';
import { OK } from '#protocol/schemas.ts';
import { CSV_TYPE, saveAs, writeCsv } from '#server/platform/csv/write.ts';
import type { ModerationParts } from '../parts.ts';

const sumOf = (rows: { tally: Tally }[]): Tally =>
  Object.fromEntries(
    TALLIED.map((name) => [name, rows.reduce((sum, { tally }) => sum + tally[name], 0)]),
  ) as Tally;

/** The report that card networks ask of an adult site each month, even of an empty one. */
export function serveMonthlyReport({ platform: { db, clock }, account }: ModerationParts): void {
  async function casesOf(month: string) {
    const start = new Date(`${month}-01T00:00:00Z`);
    const end = new Date(Date.UTC(start.getUTCFullYear(), start.getUTCMonth() + 1));
    const rows = await db.root
      .selectFrom('cases')
      .selectAll()
      .select([
        sql<number>`(select count(*) from case_reports where case_id = cases.id)`.as('reports'),
        sql<boolean>`exists (select from authority_reports where case_id = cases.id)`.as(
          'was_told',
        ),
      ])
      .where('created_at', '>=', start)
      .where('created_at', '<', end)
      .orderBy('id')
      .execute();
    return rows.map((row) => {
      const { state, context } = row;
      const tally: Tally = {
        cases: 1,
        reports: row.reports,
        removed: Number(context.isRemoved),
        suspended: Number(context.suspendedUntilMs !== null),
        dismissed: Number(state === 'dismissed'),
        open: Number(row.closed_at === null),
        late: Number(row.was_late || (context.dueMs ?? Infinity) < clock.now()),
        appealed: Number(['appealed', 'referred', 'upheld', 'overturned'].includes(state)),
        overturned: Number(state === 'overturned'),
        to_authorities: Number(row.was_told),
      };
      return { ...row, tally };
    });
  }

  account.router.handle(safetyRoutes.month, async ({ params }) => {
    const rows = await casesOf(params.month);
    const reasons = reportReason.options.map((reason) => ({
      reason,
      ...sumOf(rows.filter((row) => row.reason === reason)),
    }));
    return { ...OK, total: sumOf(rows), reasons };
  });

  account.router.handle(safetyRoutes.monthCsv, async ({ params: { month }, reply }) => {
    const rows = await casesOf(month);
    const counts = (tally: Tally): number[] => TALLIED.map((name) => tally[name]);
    saveAs(reply.type(CSV_TYPE), `complaints-${month}.csv`);
    return writeCsv([
      ['case', 'received', 'closed', 'kind', 'reason', 'state', ...TALLIED],
      ...rows.map((row) => [
        ...[row.id, row.created_at, row.closed_at, row.kind, row.reason, row.state],
        ...counts(row.tally),
      ]),
      [`Total for ${month}`, '', '', '', '', '', ...counts(sumOf(rows))],
    ]);
  });
}
