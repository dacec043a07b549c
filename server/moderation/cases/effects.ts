import { sql } from 'kysely';
import type { Alert, caseMachine } from '#machines/moderation/case.machine.ts';
import type { CaseState, Outcome } from '#protocol/moderation/cases.ts';
import { phrase } from '#protocol/phrase.ts';
import { findUser } from '#server/account/index.ts';
import { DAY } from '#server/platform/clock.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { EffectOf } from '#server/platform/step.ts';
import { cutOff } from '../cut-off.ts';
import type { ModerationParts } from '../parts.ts';
import { staffIds } from '../people.ts';
import type { Reportables } from '../reportable.ts';
import { moderationSettings } from '../settings.ts';
import { openReport } from './sealing.ts';
import type { CaseRow } from './tables.ts';

const ALERTS: Record<Alert, (id: number) => string> = {
  urgent: (id) => phrase`Case ${id} needs attention now.`,
  due_soon: (id) => phrase`Case ${id} is close to its deadline.`,
  appeal: (id) => phrase`Case ${id} was appealed.`,
};
const TO_REPORTERS: Record<Outcome, string> = {
  open: phrase`is being reviewed.`,
  removed: phrase`was reviewed, and the content was removed.`,
  actioned: phrase`was reviewed, and we have taken action.`,
  declined: phrase`was reviewed, and we found no breach of our rules.`,
};
const TO_OWNER: Partial<Record<CaseState, string>> = {
  actioned: phrase`Staff have taken action on your account. Read why, and how to appeal.`,
  referred: phrase`Your appeal was referred to a neutral body.`,
  upheld: phrase`Your appeal was not granted.`,
  overturned: phrase`Your appeal was granted.`,
};

export function outcomeOf({ state, context }: Pick<CaseRow, 'state' | 'context'>): Outcome {
  if (context.isRemoved) return 'removed';
  if (state === 'waiting' || state === 'reviewing') return 'open';
  return state === 'dismissed' || state === 'overturned' ? 'declined' : 'actioned';
}

/** Carries out what the chart asks for. The row already holds the case's new state. */
export function createEffects(
  parts: ModerationParts,
  reportables: Reportables,
): (tx: Tx, row: CaseRow, effect: EffectOf<typeof caseMachine>) => Promise<unknown> {
  const { platform, account, notifications } = parts;
  const { clock, mailer, vault } = platform;
  const { holdDays } = platform.settings(moderationSettings);

  async function restore(tx: Tx, { kind, target_id }: CaseRow): Promise<void> {
    const removedByAnother = await tx
      .selectFrom('cases')
      .select('id')
      .where((row) => row.and({ kind, target_id }))
      .where(sql<boolean>`(context->>'isRemoved')::boolean`)
      .executeTakeFirst();
    if (!removedByAnother) await reportables.get(kind)?.restore?.(tx, target_id);
  }

  async function endOfSuspension(tx: Tx, userId: number): Promise<number> {
    const { suspended_until } = await tx
      .selectFrom('users')
      .select('suspended_until')
      .where('id', '=', userId)
      .forNoKeyUpdate()
      .executeTakeFirstOrThrow();
    return suspended_until?.getTime() ?? 0;
  }

  async function suspend(tx: Tx, userId: number, untilMs: number): Promise<void> {
    const until = Math.max(untilMs, await endOfSuspension(tx, userId));
    await account.updateUser(tx, userId, { suspended_until: new Date(until) });
  }

  /** What other cases have imposed goes on. */
  async function liftSuspension(tx: Tx, userId: number): Promise<void> {
    const current = await endOfSuspension(tx, userId);
    const cases = tx.selectFrom('cases').select('context').where('owner_id', '=', userId);
    const ends = (await cases.execute()).map(({ context }) => context.suspendedUntilMs ?? 0);
    const until = Math.min(current, Math.max(0, ...ends));
    const suspended_until = until > clock.now() ? new Date(until) : null;
    await account.updateUser(tx, userId, { suspended_until });
  }

  async function alertStaff(tx: Tx, { id, owner_id }: CaseRow, about: Alert): Promise<void> {
    const staff = (await staffIds(tx)).filter((one) => one !== owner_id);
    const [text, path] = [ALERTS[about](id), `/admin/cases/${id}`];
    await notifications.send(tx, staff, { kind: 'account', text, path });
  }

  async function tellReporters(tx: Tx, row: CaseRow): Promise<void> {
    const what = TO_REPORTERS[outcomeOf(row)];
    const reports = await tx
      .selectFrom('case_reports')
      .selectAll()
      .distinctOn('receipt')
      .where('case_id', '=', row.id)
      .execute();
    for (const report of reports) {
      const { receipt, reporter_id } = report;
      const path = `/legal/takedown/${receipt}`;
      const to = openReport(vault, report).claimant?.email;
      if (to) {
        const text = phrase`A place named in your request ${receipt} ${what}\n\n${platform.url}${path}`;
        await mailer.send(tx, { to, subject: `Your request ${receipt}`, text });
      } else if (reporter_id !== null && ![row.owner_id, row.assignee_id].includes(reporter_id)) {
        const text = phrase`Your report ${what}`;
        await notifications.send(tx, reporter_id, { kind: 'account', text, path });
      }
    }
  }

  return async (tx, row, effect) => {
    const { id, owner_id: ownerId } = row;
    switch (effect.type) {
      case 'takeDown':
        return reportables.get(row.kind)?.takeDown?.(tx, row.target_id);
      case 'restore':
        return restore(tx, row);
      case 'suspend':
        return ownerId && suspend(tx, ownerId, effect.params.untilMs);
      case 'liftSuspension':
        return ownerId && liftSuspension(tx, ownerId);
      case 'cutStream': {
        const owner = await findUser(tx, ownerId ?? 0);
        return owner?.type === 'model' && cutOff(parts, tx, owner.id);
      }
      case 'placeHold': {
        const hold = { held_until: clock.date(holdDays * DAY), is_restricted: true };
        return tx.updateTable('cases').set(hold).where('id', '=', id).execute();
      }
      case 'alertStaff':
        return alertStaff(tx, row, effect.params.about);
      case 'tellReporters':
        return tellReporters(tx, row);
      case 'tellOwner': {
        const notice = { text: TO_OWNER[row.state] ?? '', path: '/account/decisions' };
        return ownerId && notifications.send(tx, ownerId, { kind: 'account', ...notice });
      }
      default:
        return undefined;
    }
  };
}
