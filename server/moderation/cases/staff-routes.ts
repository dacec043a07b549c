import { sql } from 'kysely';
import type { CaseRecord, CaseSummary } from '#protocol/moderation/cases.ts';
import { moderationRefusals } from '#protocol/moderation/refusals.ts';
import { safetyRoutes as routes } from '#protocol/moderation/staff-routes.ts';
import { OK } from '#protocol/schemas.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { isAdmin, type User } from '#server/account/index.ts';
import { dated, instantOf, pageOf } from '../listing.ts';
import type { CaseActions } from './actions.ts';
import type { Desk } from './desk.ts';
import { openReport } from './sealing.ts';

/** Anything else is downloaded, so that a reported file never runs as a page of this site. */
const SHOWN_INLINE = /^(image\/(jpeg|png|webp|gif|avif)|video\/(mp4|webm))$/;

export function serveCases(desk: Desk, actions: CaseActions): void {
  const { platform, account, cases, evidence, intake } = desk;
  const { db, clock, vault } = platform;
  const { router } = account;

  /** Nobody sees a case about themselves. */
  const casesFor = (viewer: User) =>
    db.root
      .selectFrom('cases')
      .leftJoin('users as owner', 'owner.id', 'owner_id')
      .leftJoin('users as assignee', 'assignee.id', 'assignee_id')
      .selectAll('cases')
      .select(['owner.username as owner', 'assignee.username as assignee'])
      .select(
        sql<number>`(select count(*) from case_reports where case_id = cases.id)`.as('reports'),
      )
      .where('owner_id', 'is distinct from', viewer.id);

  async function findCase(viewer: User, id: number) {
    const row = await casesFor(viewer).where('cases.id', '=', id).executeTakeFirst();
    if (!row) throw moderationRefusals.case_not_found();
    return row;
  }

  const summaryOf = (row: Awaited<ReturnType<typeof findCase>>): CaseSummary => ({
    ...dated(row),
    deadline_at: instantOf(row.deadline_at),
    is_overdue: row.deadline_at !== null && row.deadline_at < clock.date(),
    held_until: row.held_until && row.held_until > clock.date() ? instantOf(row.held_until) : null,
  });

  router.handle(routes.queue, async ({ visitor, query: { view, owner, page } }) => {
    const all = casesFor(visitor.user);
    const byUrgency = all.orderBy('severity').orderBy('deadline_at').orderBy('cases.id');
    const byAge = all.orderBy('cases.id', 'desc');
    const views = {
      open: byUrgency.where('closed_at', 'is', null),
      appeals: byUrgency.where('state', 'in', ['appealed', 'referred']),
      held: byAge.where('held_until', '>', clock.date()),
      closed: byAge.where('closed_at', 'is not', null),
    };
    const chosen = owner
      ? byAge.where(sql`lower(owner.username)`, '=', owner.toLowerCase())
      : views[view];
    const { rows, total } = await pageOf(chosen, page);
    return { ...OK, total, cases: rows.map(summaryOf) };
  });

  async function reportsOf(caseId: number): Promise<CaseRecord['reportList']> {
    const rows = await db.root
      .selectFrom('case_reports')
      .leftJoin('users', 'users.id', 'reporter_id')
      .selectAll('case_reports')
      .select('username as reporter')
      .where('case_id', '=', caseId)
      .orderBy('case_reports.id')
      .execute();
    return rows.map((row) => ({ ...dated(row), ...openReport(vault, row) }));
  }

  router.handle(routes.case, async ({ visitor: { user }, params: { id } }) => {
    const row = await findCase(user, id);
    const is_restricted = row.is_restricted && !isAdmin(user);
    const history = await db.root
      .selectFrom('case_history')
      .leftJoin('users', 'users.id', 'actor_id')
      .selectAll('case_history')
      .select('username as actor')
      .where('case_id', '=', id)
      .orderBy('case_history.id')
      .execute();
    const authorityReports = await db.root
      .selectFrom('authority_reports')
      .selectAll()
      .where('case_id', '=', id)
      .orderBy('id')
      .execute();
    return {
      ...OK,
      case: {
        ...{ ...summaryOf(row), path: row.path, is_restricted },
        is_removed: row.context.isRemoved,
        is_removable: actions.isRemovable(row),
        suspended_until: instantOf(row.context.suspendedUntilMs),
        reportList: is_restricted ? [] : await reportsOf(id),
        evidence: is_restricted ? [] : await evidence.list(db.root, id),
        history: history.map(dated),
        authorityReports: authorityReports.map(dated),
        actions: actions.openTo(row, user),
      },
    };
  });

  router.handle(routes.act, async ({ visitor: { user }, params: { id }, body }) => {
    const found = body.type === 'locate' ? await intake.locate(body.address) : undefined;
    await db.transaction(async (tx) =>
      actions.take(tx, await cases.lock(tx, id, user), user, body, found),
    );
    if (found) await evidence.keep(id, found);
    return OK;
  });

  router.handle(routes.evidence, async ({ visitor: { user }, params, reply }) => {
    const row = await findCase(user, params.id);
    if (row.is_restricted && !isAdmin(user)) throw shellRefusals.forbidden({ who: 'admins' });
    const file = await evidence.readFile(row.id, params.evidence_id);
    if (!file) throw shellRefusals.not_found();
    await db.transaction((tx) =>
      account.audit(tx, {
        ...{ actor: user, action: 'case.view_evidence', subjectId: row.owner_id ?? undefined },
        details: { case: row.id, evidence: params.evidence_id },
      }),
    );
    if (SHOWN_INLINE.test(file.type)) reply.type(file.type);
    else reply.header('content-disposition', 'attachment');
    return file.bytes;
  });
}
