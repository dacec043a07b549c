import { sql } from 'kysely';
import { inboxEvents } from '#protocol/inbox/events.ts';
import type { PrivateMessage } from '#protocol/inbox/records.ts';
import { inboxRefusals } from '#protocol/inbox/refusals.ts';
import { inboxRoutes } from '#protocol/inbox/routes.ts';
import { findUserByName, type Member, type User } from '#server/account/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import { answerOnce } from '#server/platform/idempotency.ts';
import { channels } from '#server/platform/outbox.ts';
import { deliver, unreadOf } from './deliver.ts';
import { inboxSettings, type InboxParts } from './parts.ts';
import { between, findOther, lockPair, relationOf, whyNotWrite } from './people.ts';

type Tidying = 'read' | 'closed' | 'deleted';

/** What a member does to their conversations, whether by a call or on the socket. */
export interface Conversations {
  open: (member: Member, username: string) => Promise<void>;
  send: (
    member: Member,
    username: string,
    text: string,
    idempotencyKey?: string,
  ) => Promise<PrivateMessage>;
  tidy: (member: Member, username: string, how: Tidying) => Promise<void>;
}

export function createConversations(parts: InboxParts): Conversations {
  const { platform } = parts;
  const { db, clock, outbox, limiter } = platform;
  const limits = platform.settings(inboxSettings);

  /** The member's own side. Being written to never counts against the limit. */
  async function openSide(tx: Tx, member: Member, other: User): Promise<void> {
    const { id } = member.user;
    await lockPair(tx, id, other.id);
    const relation = await relationOf(tx, id, other.id);
    const refusal = await whyNotWrite(parts, tx, { member, other, relation });
    if (refusal) throw refusal;
    const { count, isOpen } = await tx
      .selectFrom('conversations')
      .select([
        sql<number>`count(*)`.as('count'),
        sql<boolean | null>`bool_or(other_id = ${other.id})`.as('isOpen'),
      ])
      .where('user_id', '=', id)
      .where('is_open', '=', true)
      .executeTakeFirstOrThrow();
    if (!isOpen && count >= limits.conversations)
      throw inboxRefusals.pm_limit({ limit: limits.conversations });
    const change = { is_open: true, updated_at: clock.date() };
    await tx
      .insertInto('conversations')
      .values({ user_id: id, other_id: other.id, ...change })
      .onConflict((conflict) => conflict.columns(['user_id', 'other_id']).doUpdateSet(change))
      .execute();
    if (!isOpen)
      outbox.publish(tx, channels.user(id), inboxEvents.opened, { username: other.username });
  }

  return {
    async open(member, username) {
      const other = await findOther(parts, db.root, member, username);
      await db.transaction((tx) => openSide(tx, member, other));
    },

    async send(member, username, text, idempotencyKey) {
      const { user: sender } = member;
      const other = await findOther(parts, db.root, member, username);
      const { hasWritten, wasWrittenTo } = await relationOf(db.root, sender.id, other.id);
      await limiter.take(`pm:${sender.id}`, limits.messageRate);
      if (!hasWritten && !wasWrittenTo)
        await limiter.take(`stranger:${sender.id}`, limits.strangerRate);
      const attempt = {
        route: inboxRoutes.send,
        now: clock.date(),
        userId: sender.id,
        idempotencyKey,
      };
      return db.transaction(async (tx) => {
        // Only the id is remembered with the key, so that a message's text is stored in one place.
        const id = await answerOnce(tx, { ...attempt, parameters: [other.id, text] }, async () => {
          await openSide(tx, member, other);
          const [sent] = await deliver(parts, tx, {
            sender,
            recipientIds: [other.id],
            text,
            sentTo: null,
          });
          outbox.publish(tx, channels.user(sender.id), inboxEvents.message, {
            ...(sent as PrivateMessage),
            isOwn: true,
            username: other.username,
            pmUnreadCount: (await unreadOf(tx, [sender.id]))(sender.id),
          });
          return (sent as PrivateMessage).id;
        });
        return {
          id,
          isOwn: true,
          message: text,
          sentTo: null,
          created_at: attempt.now.toISOString(),
        };
      });
    },

    // It asks for no access: a conversation with someone who is now hidden can still be put away.
    async tidy({ user }, username, how) {
      const other = await findUserByName(db.root, username);
      if (!other) return;
      const latest = sql<number>`(select coalesce(max(id), 0) from private_messages where ${between(user.id, other.id)})`;
      const changes = {
        read: {},
        closed: { is_open: false },
        deleted: { is_open: false, cleared_through: latest },
      };
      await db.transaction(async (tx) => {
        await lockPair(tx, user.id, other.id);
        const side = await tx
          .updateTable('conversations')
          .set({ unread: 0, ...changes[how] })
          .where('user_id', '=', user.id)
          .where('other_id', '=', other.id)
          .$if(how === 'read', (sides) => sides.where('unread', '>', 0))
          .returning('user_id')
          .executeTakeFirst();
        if (!side) return;
        await parts.notifications.markSeen(tx, user.id, `/inbox/${other.username}`);
        const pmUnreadCount = (await unreadOf(tx, [user.id]))(user.id);
        outbox.publish(tx, channels.user(user.id), inboxEvents[how], {
          username: other.username,
          pmUnreadCount,
        });
      });
    },
  };
}
