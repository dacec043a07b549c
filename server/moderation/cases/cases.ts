import { sql, type Updateable } from 'kysely';
import { caseMachine, type CaseEvent } from '#machines/moderation/case.machine.ts';
import {
  OPEN_STATES,
  severityOf,
  type CaseState,
  type ReportKind,
  type ReportReason,
} from '#protocol/moderation/cases.ts';
import { moderationRefusals } from '#protocol/moderation/refusals.ts';
import type { User } from '#server/account/index.ts';
import { DAY, HOUR, MINUTE } from '#server/platform/clock.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { Tables } from '#server/platform/db/tables.ts';
import { firstStep, step, type Stored } from '#server/platform/step.ts';
import type { ModerationParts } from '../parts.ts';
import type { Captured, Reportables } from '../reportable.ts';
import { moderationSettings } from '../settings.ts';
import { createEffects } from './effects.ts';
import type { CaseRow } from './tables.ts';

type Chart = Stored<typeof caseMachine>;

export interface Target extends Omit<Captured, 'id'> {
  kind: ReportKind;
  id: string;
}

/** The rows of cases, and the only code that moves their chart. */
export interface Cases {
  /** Joins the undecided case about this target, or opens one. The row is locked. */
  open: (tx: Tx, target: Target, reason: ReportReason) => Promise<CaseRow>;
  /** A case about the viewer is not found. */
  lock: (tx: Tx, id: number, viewer?: User) => Promise<CaseRow>;
  /** Takes one step from a locked row, or throws `case_moved_on`. */
  send: (tx: Tx, row: CaseRow, event: CaseEvent) => Promise<CaseRow>;
  change: (tx: Tx, row: CaseRow, change: Updateable<Tables['cases']>) => Promise<CaseRow>;
  /** Adds to the case's history and to the audit log. */
  record: (tx: Tx, row: CaseRow, actor: User, action: string, note?: string) => Promise<void>;
  /** From now until the deadline for this reason. */
  timeFor: (reason: ReportReason) => { nowMs: number; dueMs: number };
}

function chartOf({ state, context }: CaseRow): Chart {
  if (state === 'waiting' || state === 'reviewing') return { state: { open: state }, context };
  if (state === 'appealed' || state === 'referred') return { state: { appeal: state }, context };
  return { state, context };
}

export function accepts(row: CaseRow, event: CaseEvent): boolean {
  const { state: value, context } = chartOf(row);
  const snapshot = caseMachine.resolveState({ value, context });
  return snapshot.status === 'active' && snapshot.can(event);
}

const columnsOf = ({ state, context }: Chart) => ({
  state: (typeof state === 'string' ? state : Object.values(state)[0]) as CaseState,
  context: JSON.stringify(context),
  reason: context.reason,
  severity: severityOf(context.reason),
  deadline_at: context.dueMs === null ? null : new Date(context.dueMs),
});

export function createCases(parts: ModerationParts, reportables: Reportables): Cases {
  const { db, clock, jobs } = parts.platform;
  const { urgentHours, consentHours, caseDays } = parts.platform.settings(moderationSettings);
  const perform = createEffects(parts, reportables);
  const hoursFor: Partial<Record<ReportReason, number>> = {
    minor: urgentHours,
    danger: urgentHours,
    non_consent: consentHours,
  };

  const timeFor: Cases['timeFor'] = (reason) => {
    const [nowMs, hours] = [clock.now(), hoursFor[reason]];
    return { nowMs, dueMs: nowMs + (hours ? hours * HOUR : caseDays * DAY) };
  };

  const change: Cases['change'] = (tx, { id }, columns) =>
    tx
      .updateTable('cases')
      .set(columns)
      .where('id', '=', id)
      .returningAll()
      .executeTakeFirstOrThrow();

  const lock: Cases['lock'] = async (tx, id, viewer) => {
    const found = tx.selectFrom('cases').selectAll().where('id', '=', id).forNoKeyUpdate();
    const row = await found.executeTakeFirst();
    if (!row || row.owner_id === viewer?.id) throw moderationRefusals.case_not_found();
    return row;
  };

  const send: Cases['send'] = async (tx, before, event) => {
    const taken = step(caseMachine, chartOf(before), event);
    if (!taken.isAccepted) throw moderationRefusals.case_moved_on();
    const columns = columnsOf(taken);
    const row = await change(tx, before, {
      ...columns,
      was_late: before.was_late || (before.context.dueMs ?? Infinity) < clock.now(),
      closed_at: OPEN_STATES.includes(columns.state) ? null : clock.date(),
    });
    for (const effect of taken.effects) await perform(tx, row, effect);
    return row;
  };

  jobs.every(MINUTE, 'case deadlines', () =>
    db.transaction(async (tx) => {
      const nowMs = clock.now();
      const due = await tx
        .selectFrom('cases')
        .selectAll()
        .where('closed_at', 'is', null)
        .where(sql`(context->>'remindMs')::numeric`, '<=', nowMs)
        .limit(100)
        .forNoKeyUpdate()
        .skipLocked()
        .execute();
      for (const row of due) await send(tx, row, { type: 'deadline.checked', nowMs });
    }),
  );

  return {
    ...{ lock, send, change, timeFor },
    async open(tx, { kind, id, ownerId, title, path }, reason) {
      // Two reports at once must not open two cases.
      await sql`select pg_advisory_xact_lock(hashtext(${`case ${kind}`}), hashtext(${id}))`.execute(
        tx,
      );
      const report = { reason, ...timeFor(reason) };
      const running = await tx
        .selectFrom('cases')
        .selectAll()
        .where((row) => row.and({ kind, target_id: id }))
        .where('state', 'in', ['waiting', 'reviewing'])
        .forNoKeyUpdate()
        .executeTakeFirst();
      if (running) return send(tx, running, { type: 'report.added', ...report });

      const first = firstStep(caseMachine, report);
      const row = await tx
        .insertInto('cases')
        .values({
          ...{ kind, target_id: id, owner_id: ownerId, title, path, created_at: clock.date() },
          ...columnsOf(first),
        })
        .returningAll()
        .executeTakeFirstOrThrow();
      for (const effect of first.effects) await perform(tx, row, effect);
      return row;
    },
    async record(tx, { id, owner_id }, actor, action, note = '') {
      await tx
        .insertInto('case_history')
        .values({ case_id: id, actor_id: actor.id, action, note, created_at: clock.date() })
        .execute();
      await parts.account.audit(tx, {
        ...{ actor, action: `case.${action}`, details: { case: id } },
        subjectId: owner_id ?? undefined,
      });
    },
  };
}
