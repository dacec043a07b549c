import type { Selectable } from 'kysely';
import {
  fanMembershipMachine,
  nextDeadline,
  paidUntil,
  type FanContext,
  type FanEvent,
} from '#machines/fanclubs/fan-membership.machine.ts';
import { fanclubEvents } from '#protocol/fanclubs/events.ts';
import type { FanMembership } from '#protocol/fanclubs/routes.ts';
import { phrase } from '#protocol/phrase.ts';
import { fileUrl, type User } from '#server/account/index.ts';
import { spendRefusal } from '#server/ledger/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { Tables } from '#server/platform/db/tables.ts';
import { channels } from '#server/platform/outbox.ts';
import { firstStep, step, type EffectOf, type Stored } from '#server/platform/step.ts';
import type { FanclubParts } from './parts.ts';

export type MembershipRow = Selectable<Tables['fan_memberships']>;
type Chart = Stored<typeof fanMembershipMachine>;

const LAPSE_CAUSES = {
  closed: phrase`the club has closed`,
  unpaid: phrase`the renewal could not be paid`,
};

export const contextOf = (row: MembershipRow): FanContext => row.context as FanContext;

const chartOf = (row: MembershipRow): Chart =>
  ({ state: row.level ? { fan: row.state } : row.state, context: contextOf(row) }) as Chart;

export const describePerson = (
  user: Pick<User, 'username' | 'display_name' | 'avatar_file'>,
): FanMembership['model'] => ({
  username: user.username,
  displayName: user.display_name,
  avatarUrl: fileUrl(user.avatar_file),
});

export function describeMembership(
  row: MembershipRow,
  model: Parameters<typeof describePerson>[0],
): FanMembership {
  const context = contextOf(row);
  return {
    model: describePerson(model),
    level: context.level,
    price: context.price,
    paidUntil: new Date(paidUntil(context)).toISOString(),
    isRenewing: row.state === 'renewing',
    isListed: row.is_listed,
  };
}

/** Locks the row of a member and a club, and makes it if they have never met. */
export function lockMembership(
  tx: Tx,
  memberId: number,
  modelId: number,
  now: Date,
): Promise<MembershipRow> {
  const { state, context } = firstStep(fanMembershipMachine, undefined);
  return tx
    .insertInto('fan_memberships')
    .values({
      ...{ member_id: memberId, model_id: modelId, joined_at: now, is_listed: false },
      ...{ state: state as string, context: JSON.stringify(context) },
    })
    .onConflict((conflict) =>
      conflict.columns(['member_id', 'model_id']).doUpdateSet({ member_id: memberId }),
    )
    .returningAll()
    .executeTakeFirstOrThrow();
}

export interface Advanced {
  row: MembershipRow;
  isAccepted: boolean;
  charged: number;
}

/** One step of a locked membership, with its money and its news. A refused charge is thrown. */
export async function advance(
  { platform, ledger, notifications }: FanclubParts,
  tx: Tx,
  { row, model }: { row: MembershipRow; model: User },
  event: FanEvent,
): Promise<Advanced> {
  const next = step(fanMembershipMachine, chartOf(row), event);
  if (!next.isAccepted) return { row, isAccepted: false, charged: 0 };
  const { member_id: userId } = row;
  const { context } = next;
  const modelUsername = model.username;
  const tell = (text: string, to = userId, path = `/${modelUsername}/fanclub`): Promise<void> =>
    notifications.send(tx, to, { kind: 'fanclub', text, path });
  let charged = 0;

  async function apply(effect: EffectOf<typeof fanMembershipMachine>): Promise<void> {
    if (effect.type === 'remind') {
      await tell(
        phrase`Your membership of ${model.display_name}’s fan club renews in three days, for ${context.price} tokens.`,
      );
    } else if (effect.type === 'tellLapsed') {
      const cause = LAPSE_CAUSES[effect.params.cause];
      const error = phrase`Your membership of ${model.display_name}’s fan club has ended, as ${cause}.`;
      platform.outbox.publish(tx, channels.user(userId), fanclubEvents.error, {
        modelUsername,
        error,
      });
      await tell(error);
    } else if (effect.params.tokens > 0) {
      charged = effect.params.tokens;
      const [outcome] = await ledger.post(tx, [
        {
          ...{ kind: 'spend', type: 'fanclub', userId, tokens: charged },
          shares: ledger.sharesOf('fanclub', model.id),
          memo: `${context.level} of user ${model.id}, month ${context.months}`,
        } as const,
      ]);
      if (outcome && !outcome.ok) throw spendRefusal(outcome.refusal);
      await tell(
        phrase`You paid ${charged} tokens for the ${context.level} level of ${model.display_name}’s fan club.`,
      );
      if (effect.params.reason === 'joined')
        await tell(
          phrase`You have a new ${context.level} in your fan club.`,
          model.id,
          '/creator/fanclub',
        );
    }
  }
  for (const effect of next.effects) await apply(effect);

  const state = typeof next.state === 'string' ? next.state : (next.state.fan as string);
  const level = state === 'outside' ? null : context.level;
  const changed = await tx
    .updateTable('fan_memberships')
    .set({
      ...{ state, level, context: JSON.stringify(context) },
      joined_at: new Date(context.startedAtMs),
      due_at: level && new Date(nextDeadline(context, state === 'renewing')),
    })
    .where('member_id', '=', userId)
    .where('model_id', '=', model.id)
    .returningAll()
    .executeTakeFirstOrThrow();
  if (level !== row.level || state !== row.state)
    platform.outbox.publish(tx, channels.user(userId), fanclubEvents.subscriber, {
      modelUsername,
      level,
    });
  return { row: changed, isAccepted: true, charged };
}
