import type { Settings } from '#protocol/account/settings.ts';
import {
  defaultNotify,
  type NotificationKind,
  type Notify,
} from '#protocol/notifications/rules.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';

/** What some users have chosen. A model's own alerts go before the choice for the kind. */
export type Choices = (userId: number, kind: NotificationKind, modelId?: number | null) => Notify;

export const roomTopic = (modelId: number): string => `room:${modelId}`;

export async function readChoices(db: Reader, userIds: number[]): Promise<Choices> {
  const rows = await db
    .selectFrom('notification_choices')
    .selectAll()
    .where('user_id', 'in', userIds)
    .execute();
  const chosen = new Map(rows.map((row) => [`${row.user_id} ${row.topic}`, row.notify]));
  return (userId, kind, modelId) =>
    (kind === 'live' && modelId ? chosen.get(`${userId} ${roomTopic(modelId)}`) : undefined) ??
    chosen.get(`${userId} ${kind}`) ??
    defaultNotify(kind);
}

export async function writeChoice(
  tx: Tx,
  userId: number,
  topic: string,
  notify: Notify,
): Promise<void> {
  const change = { notify: JSON.stringify(notify) };
  await tx
    .insertInto('notification_choices')
    .values({ user_id: userId, topic, ...change })
    .onConflict((conflict) => conflict.columns(['user_id', 'topic']).doUpdateSet(change))
    .execute();
}

/** The featured show has one channel, which is the account's `featured_show_notification`. */
export const featuredNotify = ({ featured_show_notification: channel }: Settings): Notify => ({
  isEmailEnabled: channel === 'email',
  isSmsEnabled: channel === 'sms',
  isWebEnabled: channel === 'web',
});

/** The channel that was just switched on, or else whichever is left. */
export function featuredChannel(before: Notify, after: Notify): string {
  const channels = { isEmailEnabled: 'email', isSmsEnabled: 'sms', isWebEnabled: 'web' };
  const on = (Object.keys(channels) as (keyof Notify)[]).filter((name) => after[name]);
  const chosen = on.find((name) => !before[name]) ?? on[0];
  return chosen ? channels[chosen] : 'none';
}
