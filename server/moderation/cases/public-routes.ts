import { moderationRefusals } from '#protocol/moderation/refusals.ts';
import { reportRoutes as routes } from '#protocol/moderation/routes.ts';
import { OK } from '#protocol/schemas.ts';
import { addressKey, type User, type Visitor } from '#server/account/index.ts';
import { languageAsked } from '#server/account/index.ts';
import { dated, instantOf } from '../listing.ts';
import { moderationSettings } from '../settings.ts';
import { accepts, type Target } from './cases.ts';
import type { Desk } from './desk.ts';
import { outcomeOf } from './effects.ts';
import { newReceipt } from './intake.ts';
import type { CaseRow } from './tables.ts';

/** Reports, takedown requests and appeals. */
export function serveReports({ platform, account, cases, intake, evidence }: Desk): void {
  const { db, limiter, mailer } = platform;
  const { router } = account;
  const { reportRate } = platform.settings(moderationSettings);
  const count = ({ user, ip }: Visitor): Promise<void> =>
    limiter.take(`report:${user?.id ?? addressKey(ip)}`, reportRate);

  router.handle(routes.report, async ({ visitor, body: { kind, id, reason, details } }) => {
    await count(visitor);
    const target = await intake.capture(kind, id, visitor);
    if (!target) throw moderationRefusals.report_target_gone();
    const reporterId = visitor.user?.id ?? null;
    if (reporterId !== null && target.ownerId === reporterId)
      throw moderationRefusals.report_self();
    const receipt = newReceipt();
    await intake.file(target, { reason, details, reporterId, receipt });
    return { ...OK, receipt };
  });

  // The answer is the same whether or not anything was found, so it tells a stranger nothing.
  router.handle(routes.takedown, async ({ visitor, body, request }) => {
    await count(visitor);
    const { reason, details, name, email, capacity, signature, work, postal_address } = body;
    const claimant = { name, email, capacity, signature, work, postal_address };
    const receipt = newReceipt();
    const places: { location: string; target: Target }[] = [];
    for (const location of new Set(body.locations)) {
      const unknown = { kind: 'address', id: location, title: location, path: null } as const;
      const target = (await intake.locate(location)) ?? { ...unknown, ownerId: null };
      places.push({ location, target });
    }
    // In one order, as each place takes a lock.
    const keyOf = ({ kind, id }: Target): string => `${kind} ${id}`;
    places.sort((a, b) => keyOf(a.target).localeCompare(keyOf(b.target)));

    const opened = await db.transaction(async (tx) => {
      const filed = [];
      for (const { location, target } of places) {
        const filing = { reason, details, claimant, receipt, location, reporterId: null };
        filed.push({ target, row: await intake.add(tx, target, filing) });
      }
      const date = new Date(cases.timeFor(reason).dueMs).toUTCString();
      await mailer.send(tx, {
        to: email,
        language: languageAsked(request),
        subject: `Your request ${receipt}`,
        text: `We have your request, and will decide on it by ${date}.\n\n${platform.url}/legal/takedown/${receipt}`,
      });
      return filed;
    });
    for (const { row, target } of opened) await evidence.keep(row.id, target);
    return { ...OK, receipt };
  });

  router.handle(routes.receipt, async ({ params }) => {
    const receipt = params.receipt.toUpperCase();
    const rows = await db.root
      .selectFrom('case_reports as report')
      .innerJoin('cases', 'cases.id', 'report.case_id')
      .select(['location', 'report.created_at', 'report.reason', 'state', 'context'])
      .where('receipt', '=', receipt)
      .orderBy('report.id')
      .execute();
    if (rows.length === 0) throw moderationRefusals.receipt_not_found({ field: 'receipt' });
    const items = rows.map((row) => {
      const outcome = outcomeOf(row);
      // Its own deadline, as the case's would give away that others have reported it.
      const { nowMs, dueMs } = cases.timeFor(row.reason);
      const deadlineMs = outcome === 'open' ? row.created_at.getTime() + dueMs - nowMs : null;
      return { ...dated(row), outcome, deadline_at: instantOf(deadlineMs) };
    });
    return { ...OK, receipt, items };
  });

  const appealEvent = () => ({ type: 'appeal.filed', ...cases.timeFor('other') }) as const;
  const mayAppeal = (row: CaseRow): boolean => !row.is_purged && accepts(row, appealEvent());
  /** A child-safety case is in none of these states. */
  const decisionsAbout = (user: User) =>
    db.root
      .selectFrom('cases')
      .selectAll()
      .where('owner_id', '=', user.id)
      .where('state', 'in', ['actioned', 'appealed', 'referred', 'upheld', 'overturned']);

  router.handle(routes.decisions, async ({ visitor }) => {
    const rows = await decisionsAbout(visitor.user).orderBy('id', 'desc').limit(100).execute();
    const decisions = rows.map((row) => ({
      ...dated(row),
      is_removed: row.context.isRemoved,
      may_appeal: mayAppeal(row),
      suspended_until: instantOf(row.context.suspendedUntilMs),
    }));
    return { ...OK, decisions };
  });

  router.handle(routes.appeal, async ({ visitor, params: { id }, body }) => {
    const user = visitor.user;
    if (!(await decisionsAbout(user).where('id', '=', id).executeTakeFirst()))
      throw moderationRefusals.case_not_found();
    await db.transaction(async (tx) => {
      const row = await cases.lock(tx, id);
      if (!mayAppeal(row)) throw moderationRefusals.case_moved_on();
      await cases.send(tx, row, appealEvent());
      await cases.record(tx, row, user, 'appeal', body.statement);
    });
    return OK;
  });
}
