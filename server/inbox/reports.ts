import { inboxEvents } from '#protocol/inbox/events.ts';
import { findUser } from '#server/account/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import { channels } from '#server/platform/outbox.ts';
import { unreadOf } from './deliver.ts';
import type { InboxParts } from './parts.ts';
import { between } from './people.ts';

/** Staff never browse an inbox. A report shows them this many messages, up to the reported one. */
const CONTEXT = 10;

export function acceptReports({ platform, moderation }: InboxParts): void {
  async function setRemoved(tx: Tx, id: string, is_removed: boolean): Promise<void> {
    const message = await tx
      .updateTable('private_messages')
      .set({ is_removed })
      .where('id', '=', Number(id))
      .returningAll()
      .executeTakeFirst();
    const sender = message && (await findUser(tx, message.sender_id));
    if (!message || !sender) return;
    const to = message.recipient_id;
    const pmUnreadCount = (await unreadOf(tx, [to]))(to);
    platform.outbox.publish(tx, channels.user(to), inboxEvents.deleted, {
      username: sender.username,
      pmUnreadCount,
    });
  }

  moderation.addReportable('message', {
    async capture(db, id, reporter) {
      if (!/^\d{1,15}$/.test(id)) return undefined;
      const message = await db
        .selectFrom('private_messages')
        .selectAll()
        .where('id', '=', Number(id))
        .executeTakeFirst();
      if (!message || message.recipient_id !== reporter?.user?.id) return undefined;
      const lines = await db
        .selectFrom('private_messages')
        .innerJoin('users', 'users.id', 'sender_id')
        .select(['username', 'text'])
        .where(between(message.sender_id, message.recipient_id))
        .where('private_messages.id', '<=', message.id)
        .orderBy('private_messages.id', 'desc')
        .limit(CONTEXT)
        .execute();
      return {
        ownerId: message.sender_id,
        title: `A private message from ${lines[0]?.username}`,
        path: null,
        // Indented, so that a message cannot pose as another person's line.
        text: lines
          .reverse()
          .map(({ username, text }) => `${username}: ${text.replaceAll('\n', '\n    ')}`)
          .join('\n'),
      };
    },
    takeDown: (tx, id) => setRemoved(tx, id, true),
    restore: (tx, id) => setRemoved(tx, id, false),
  });
}
