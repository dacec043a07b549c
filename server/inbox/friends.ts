import { friendEvents } from '#protocol/inbox/events.ts';
import { inboxRefusals } from '#protocol/inbox/refusals.ts';
import { inboxRoutes } from '#protocol/inbox/routes.ts';
import { OK } from '#protocol/schemas.ts';
import { findUserByName, type User } from '#server/account/index.ts';
import { afterCommit, type Tx } from '#server/platform/db/database.ts';
import { channels } from '#server/platform/outbox.ts';
import type { Conversations } from './conversations.ts';
import { inboxSettings, type InboxParts } from './parts.ts';
import { findOther, lockPair, relationOf, whyNotReach } from './people.ts';
import { watchPresence } from './presence.ts';

/** Friend requests and blocks. */
export function serveFriends(parts: InboxParts, conversations: Conversations): void {
  const { platform, account, notifications } = parts;
  const { db, outbox, limiter } = platform;
  const limits = platform.settings(inboxSettings);
  const { router } = account;
  const presence = watchPresence(parts);

  function tellBoth(tx: Tx, a: User, b: User, what: 'request' | 'accepted' | 'deleted'): void {
    outbox.publish(tx, channels.user(a.id), friendEvents[what], { username: b.username });
    outbox.publish(tx, channels.user(b.id), friendEvents[what], { username: a.username });
  }

  async function checkRoom(tx: Tx, user: User): Promise<void> {
    const { count } = await tx
      .selectFrom('friendships')
      .select(({ fn }) => fn.countAll<number>().as('count'))
      .where('user_id', '=', user.id)
      .where('status', '<>', 'TO_CONFIRM')
      .executeTakeFirstOrThrow();
    if (count >= limits.friends) throw inboxRefusals.friend_limit({ limit: limits.friends });
  }

  async function unfriend(tx: Tx, user: User, other: User): Promise<void> {
    const ids = [user.id, other.id];
    await lockPair(tx, user.id, other.id);
    const ended = await tx
      .deleteFrom('friendships')
      .where('user_id', 'in', ids)
      .where('other_id', 'in', ids)
      .returning('status')
      .execute();
    if (ended.length > 0) tellBoth(tx, user, other, 'deleted');
  }

  router.handle(inboxRoutes.befriend, async ({ visitor: member, params }) => {
    const { user } = member;
    const other = await findOther(parts, db.root, member, params.username);
    await limiter.take(`stranger:${user.id}`, limits.strangerRate);
    await db.transaction(async (tx) => {
      await lockPair(tx, user.id, other.id);
      const relation = await relationOf(tx, user.id, other.id);
      const refusal = await whyNotReach(parts, tx, { member, other, relation });
      if (refusal) throw refusal;
      if (relation.friendStatus) throw inboxRefusals.friend_exists();
      await checkRoom(tx, user);
      await tx
        .insertInto('friendships')
        .values([
          { user_id: user.id, other_id: other.id, status: 'REQUESTED' },
          { user_id: other.id, other_id: user.id, status: 'TO_CONFIRM' },
        ])
        .execute();
      const text = `${user.display_name} wants to be your friend.`;
      await notifications.send(tx, other.id, { kind: 'message', text, path: '/inbox?tab=friends' });
      tellBoth(tx, user, other, 'request');
    });
    return OK;
  });

  router.handle(inboxRoutes.accept, async ({ visitor: member, params }) => {
    const { user } = member;
    const other = await findOther(parts, db.root, member, params.username);
    const ids = [user.id, other.id];
    await db.transaction(async (tx) => {
      await lockPair(tx, user.id, other.id);
      const { friendStatus } = await relationOf(tx, user.id, other.id);
      if (friendStatus === 'CONFIRMED') return;
      if (friendStatus !== 'TO_CONFIRM') throw inboxRefusals.friend_request_missing();
      await checkRoom(tx, user);
      await tx
        .updateTable('friendships')
        .set({ status: 'CONFIRMED' })
        .where('user_id', 'in', ids)
        .where('other_id', 'in', ids)
        .execute();
      tellBoth(tx, user, other, 'accepted');
      afterCommit(tx, presence.refresh);
    });
    return OK;
  });

  router.handle(inboxRoutes.unfriend, async ({ visitor: { user }, params }) => {
    const other = await findUserByName(db.root, params.username);
    if (other) await db.transaction((tx) => unfriend(tx, user, other));
    return OK;
  });

  router.handle(inboxRoutes.block, async ({ visitor: member, params }) => {
    const other = await findOther(parts, db.root, member, params.username);
    await db.transaction(async (tx) => {
      await unfriend(tx, member.user, other);
      await tx
        .insertInto('user_blocks')
        .values({ user_id: member.user.id, blocked_id: other.id })
        .onConflict((conflict) => conflict.doNothing())
        .execute();
    });
    await conversations.tidy(member, other.username, 'closed');
    return OK;
  });

  router.handle(inboxRoutes.unblock, async ({ visitor: { user }, params }) => {
    const other = await findUserByName(db.root, params.username);
    await db.root
      .deleteFrom('user_blocks')
      .where('user_id', '=', user.id)
      .where('blocked_id', '=', other?.id ?? 0)
      .execute();
    return OK;
  });
}
