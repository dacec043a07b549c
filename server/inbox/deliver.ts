import { sql } from 'kysely';
import { inboxEvents } from '#protocol/inbox/events.ts';
import type { PrivateMessage } from '#protocol/inbox/records.ts';
import type { User } from '#server/account/index.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import { channels } from '#server/platform/outbox.ts';
import type { InboxParts } from './parts.ts';

const EVENTS = { fans: inboxEvents.toFans, followers: inboxEvents.toFollowers };

export async function unreadOf(db: Reader, userIds: number[]): Promise<(userId: number) => number> {
  const rows = await db
    .selectFrom('conversations')
    .select(['user_id', sql<number>`sum(unread)::int`.as('count')])
    .where('user_id', 'in', userIds)
    .where('unread', '>', 0)
    .groupBy('user_id')
    .execute();
  const counts = new Map(rows.map((row) => [row.user_id, row.count]));
  return (userId) => counts.get(userId) ?? 0;
}

interface Delivery {
  sender: User;
  recipientIds: number[];
  text: string;
  sentTo: PrivateMessage['sentTo'];
}

/** Puts a message into inboxes, in a fixed number of statements. The caller has checked access. */
export async function deliver(
  { platform: { clock, outbox }, notifications }: InboxParts,
  tx: Tx,
  { sender, recipientIds, text, sentTo }: Delivery,
): Promise<PrivateMessage[]> {
  const now = clock.date();
  const { username } = sender;
  const messages = await tx
    .insertInto('private_messages')
    .values(
      recipientIds.map((id) => ({
        sender_id: sender.id,
        recipient_id: id,
        text,
        sent_to: sentTo,
        created_at: now,
      })),
    )
    .returning(['id', 'recipient_id'])
    .execute();
  const sides = await tx
    .insertInto('conversations')
    .values(
      recipientIds.map((id) => ({
        user_id: id,
        other_id: sender.id,
        is_open: true,
        unread: 1,
        updated_at: now,
      })),
    )
    .onConflict((conflict) =>
      conflict
        .columns(['user_id', 'other_id'])
        .doUpdateSet({ is_open: true, unread: sql`conversations.unread + 1`, updated_at: now }),
    )
    .returning(['user_id', 'unread'])
    .execute();

  // One notification for a run of messages.
  const newlyUnread = sides.filter(({ unread }) => unread === 1).map((side) => side.user_id);
  await notifications.send(tx, newlyUnread, {
    kind: 'message',
    text: `${sender.display_name} sent you a message.`,
    path: `/inbox/${username}`,
  });

  const unread = await unreadOf(tx, recipientIds);
  return messages.map(({ id, recipient_id: to }) => {
    const message = { id, isOwn: false, message: text, sentTo, created_at: now.toISOString() };
    const event = sentTo ? EVENTS[sentTo] : inboxEvents.message;
    outbox.publish(tx, channels.user(to), event, {
      ...message,
      username,
      pmUnreadCount: unread(to),
    });
    return message;
  });
}
