import { inboxEvents, inboxRequests } from '#protocol/inbox/events.ts';
import { inboxRoutes } from '#protocol/inbox/routes.ts';
import { OK } from '#protocol/schemas.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { isSuspended, settingsOf, type Member, type User } from '#server/account/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { LobbyPeer } from '#server/realtime/index.ts';
import { createConversations } from './conversations.ts';
import { deliver, unreadOf } from './deliver.ts';
import { serveFriends } from './friends.ts';
import type { InboxParts } from './parts.ts';
import { readInbox, readThread } from './reading.ts';
import { acceptReports } from './reports.ts';
import { serveMessagesToMany } from './to-many.ts';

export { inboxSettings } from './parts.ts';
export { inboxMigrations } from './tables.ts';

export interface Inbox {
  /** Delivers a message without asking who may write to whom. */
  deliver: (tx: Tx, sender: User, recipientId: number, text: string) => Promise<unknown>;
}

const TIDYINGS = [
  ['read', 'read'],
  ['close', 'closed'],
  ['delete', 'deleted'],
] as const;

export function createInbox(parts: InboxParts): Inbox {
  const { platform, account, realtime, room } = parts;
  const { router } = account;
  const { lobby } = realtime;
  const conversations = createConversations(parts);
  serveFriends(parts, conversations);
  serveMessagesToMany(parts);
  acceptReports(parts);

  account.extendIdentity(async (db, { user }) => {
    if (!user) return {};
    const pmUnreadCount = (await unreadOf(db, [user.id]))(user.id);
    return { pmIsEnabled: settingsOf(user).pm_allow !== 'none', pmUnreadCount };
  });

  room.extendRecord(async (db, { user }, model) => {
    if (!user) return undefined;
    const friendship = await db
      .selectFrom('friendships')
      .select('status')
      .where('user_id', '=', user.id)
      .where('other_id', '=', model.id)
      .executeTakeFirst();
    return { authUser: { friendStatus: friendship?.status ?? null } };
  });

  function memberOf({ visitor }: LobbyPeer): Member {
    const { user, loginId } = visitor;
    if (!user || !loginId || isSuspended(user, platform.clock.now()))
      throw shellRefusals.login_required();
    return { ...visitor, user, loginId };
  }

  router.handle(inboxRoutes.list, async ({ visitor }) => ({
    ...OK,
    ...(await readInbox(parts, visitor)),
  }));
  lobby.handle(inboxRequests.list, async (peer) =>
    peer.send(inboxEvents.list, await readInbox(parts, memberOf(peer))),
  );

  router.handle(inboxRoutes.thread, ({ visitor, params, query }) =>
    readThread(parts, visitor, params.username, query.before),
  );
  lobby.handle(inboxRequests.open, (peer, { username }) =>
    conversations.open(memberOf(peer), username),
  );

  router.handle(inboxRoutes.send, async ({ visitor, params, body, idempotencyKey }) => ({
    ...OK,
    sent: await conversations.send(visitor, params.username, body.message, idempotencyKey),
  }));
  lobby.handle(inboxRequests.message, (peer, { username, message }) =>
    conversations.send(memberOf(peer), username, message),
  );

  for (const [name, how] of TIDYINGS) {
    router.handle(inboxRoutes[name], async ({ visitor, params }) => {
      await conversations.tidy(visitor, params.username, how);
      return OK;
    });
    lobby.handle(inboxRequests[name], (peer, { username }) =>
      conversations.tidy(memberOf(peer), username, how),
    );
  }

  return {
    deliver: (tx, sender, recipientId, text) =>
      deliver(parts, tx, { sender, recipientIds: [recipientId], text, sentTo: null }),
  };
}
