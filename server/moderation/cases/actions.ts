import type { CaseEvent } from '#machines/moderation/case.machine.ts';
import {
  MAX_SUSPENSION_DAYS,
  type CaseAction,
  type CaseActionType,
} from '#protocol/moderation/cases.ts';
import { moderationRefusals } from '#protocol/moderation/refusals.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { findUser, isAdmin, type User } from '#server/account/index.ts';
import { DAY } from '#server/platform/clock.ts';
import type { Tx } from '#server/platform/db/database.ts';
import { requireOutranks } from '../people.ts';
import { moderationSettings } from '../settings.ts';
import { accepts, type Target } from './cases.ts';
import type { Desk } from './desk.ts';
import type { CaseRow } from './tables.ts';

/** The actions that are one event of the chart and nothing more. */
const PLAIN = {
  claim: 'case.claim',
  hide: 'content.hide',
  dismiss: 'case.dismiss',
  refer: 'appeal.refer',
  grant: 'appeal.grant',
  deny: 'appeal.deny',
} as const;
const EXPLAINED_TO_OWNER: CaseActionType[] = ['act', 'refer', 'grant', 'deny'];

/** What staff do in a case. */
export interface CaseActions {
  isRemovable: (row: CaseRow) => boolean;
  openTo: (row: CaseRow, actor: User) => CaseActionType[];
  /** On a locked row. `found` is what was captured at the address of a `locate`. */
  take: (tx: Tx, row: CaseRow, actor: User, action: CaseAction, found?: Target) => Promise<void>;
}

export function createCaseActions({ platform, cases, reportables }: Desk): CaseActions {
  const { clock } = platform;
  const { holdDays } = platform.settings(moderationSettings);
  const isRemovable = ({ kind }: CaseRow): boolean => !!reportables.get(kind)?.takeDown;

  function openTo(row: CaseRow, actor: User): CaseActionType[] {
    if (row.is_restricted && !isAdmin(actor)) return ['note'];
    const can = (type: keyof typeof PLAIN): boolean => accepts(row, { type: PLAIN[type] });
    const isUndecided = accepts(row, { type: 'case.act', removes: true, suspendUntilMs: null });
    const isOnHold = (row.held_until?.getTime() ?? 0) > clock.now();
    const open: Record<CaseActionType, boolean> = {
      claim: can('claim'),
      locate: isUndecided && row.kind === 'address',
      hide: can('hide') && isRemovable(row),
      act: isUndecided && (isRemovable(row) || row.owner_id !== null),
      ...{ grant: can('grant'), deny: can('deny'), refer: can('refer') },
      escalate: isUndecided,
      record_report: isAdmin(actor),
      dismiss: can('dismiss'),
      hold: !isOnHold,
      release_hold: isOnHold && isAdmin(actor) && row.state !== 'escalated',
      note: true,
    };
    return (Object.keys(open) as CaseActionType[]).filter((type) => open[type]);
  }

  async function requireMaySuspend(tx: Tx, { owner_id }: CaseRow, actor: User): Promise<void> {
    const owner = await findUser(tx, owner_id ?? 0);
    if (owner) requireOutranks(actor, owner);
  }

  /** Does the part of an action that lies outside the chart, and gives its event, if it has one. */
  async function prepare(
    ...[tx, row, actor, action, found]: Parameters<CaseActions['take']>
  ): Promise<CaseEvent | undefined> {
    const hold = { held_until: clock.date(holdDays * DAY) };
    switch (action.type) {
      case 'note':
        return undefined;
      case 'hold':
        return void (await cases.change(tx, row, hold));
      case 'release_hold':
        return void (await cases.change(tx, row, { held_until: null }));
      case 'locate': {
        if (!found) throw moderationRefusals.address_unknown({ field: 'address' });
        const { kind, id: target_id, ownerId: owner_id, title, path } = found;
        return void (await cases.change(tx, row, { kind, target_id, owner_id, title, path }));
      }
      case 'record_report': {
        const { authority, reference } = action;
        const report = { case_id: row.id, authority, reference, created_at: clock.date() };
        await tx.insertInto('authority_reports').values(report).execute();
        if (row.state === 'escalated') return { type: 'authority.told' };
        return void (await cases.change(tx, row, hold));
      }
      case 'escalate': {
        await requireMaySuspend(tx, row, actor);
        const suspendUntilMs = clock.now() + MAX_SUSPENSION_DAYS * DAY;
        return { type: 'case.escalate', suspendUntilMs, ...cases.timeFor('minor') };
      }
      case 'act': {
        const { removes, suspend_days: days } = action;
        if (!removes && days === 0) throw moderationRefusals.nothing_chosen();
        if (removes && !isRemovable(row)) throw moderationRefusals.nothing_to_remove();
        if (days > 0 && row.owner_id === null) throw moderationRefusals.case_has_no_owner();
        if (days > 0) await requireMaySuspend(tx, row, actor);
        return {
          type: 'case.act',
          removes,
          suspendUntilMs: days ? clock.now() + days * DAY : null,
        };
      }
      default:
        return { type: PLAIN[action.type] };
    }
  }

  return {
    isRemovable,
    openTo,
    async take(tx, before, actor, action, found) {
      const { type } = action;
      if (!openTo(before, actor).includes(type)) {
        const couldAnAdmin = openTo(before, { ...actor, roles: ['ADMIN'] }).includes(type);
        throw couldAnAdmin
          ? shellRefusals.forbidden({ who: 'admins' })
          : moderationRefusals.case_moved_on();
      }
      const event = await prepare(tx, before, actor, action, found);
      const note = 'note' in action ? action.note : '';
      if (event) {
        const explanation = EXPLAINED_TO_OWNER.includes(type) ? note : before.explanation;
        const row = await cases.change(tx, before, { assignee_id: actor.id, explanation });
        await cases.send(tx, row, event);
      }
      await cases.record(tx, before, actor, type, note);
    },
  };
}
