import { sql, type RawBuilder } from 'kysely';
import type { EarnedTip } from '#protocol/tips/events.ts';
import { RECENT_TIPS } from '#protocol/tips/rules.ts';
import { MILLIONTHS } from '#server/ledger/index.ts';
import { DAY, HOUR, type Clock } from '#server/platform/clock.ts';
import type { Reader } from '#server/platform/db/database.ts';
import type { ChatFacts } from '#server/room/index.ts';

/** Takes `earned` in millionths, as it is stored. */
export const describeEarned = (
  tip: Omit<EarnedTip, 'created_at'> & { created_at: Date },
): EarnedTip => ({
  id: tip.id,
  sender_name: tip.sender_name,
  tokens: tip.tokens,
  earned: tip.earned / MILLIONTHS,
  comment: tip.comment,
  created_at: tip.created_at.toISOString(),
});

export async function recentTipsOf(db: Reader, modelId: number): Promise<EarnedTip[]> {
  const tips = await db
    .selectFrom('tips')
    .innerJoin('users', 'users.id', 'tips.sender_id')
    .select([
      'tips.id',
      'username as sender_name',
      'tokens',
      'earned',
      'comment',
      'tips.created_at',
    ])
    .where('model_id', '=', modelId)
    .orderBy('tips.id', 'desc')
    .limit(RECENT_TIPS)
    .execute();
  return tips.map(describeEarned);
}

/** What each of these members has tipped in one room. */
export const tipTotalsOf = (
  modelId: number,
  userIds: number[],
  clock: Clock,
): RawBuilder<Pick<ChatFacts, 'hasTipped' | 'recentTips'> & { user_id: number }> => sql`
  select sender_id as user_id, true as "hasTipped",
    coalesce(sum(tokens) filter (where created_at > ${clock.date(-DAY)}), 0) as "recentTips"
  from tips where model_id = ${modelId} and sender_id = any(${userIds}::bigint[])
  group by sender_id`;

export const tippedLastHour = (clock: Clock): RawBuilder<number> => sql`(
  select coalesce(sum(tokens), 0) from tips
  where tips.model_id = users.id and tips.created_at > ${clock.date(-HOUR)})`;
