import { accountEvents } from '#protocol/account/events.ts';
import { LOBBY_PATH, lobbyEvents } from '#protocol/realtime/events.ts';
import { realtimeRefusals } from '#protocol/realtime/refusals.ts';
import { lobbyRequests } from '#protocol/realtime/requests.ts';
import { Refusal } from '#protocol/refusal.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import type { Access } from '#server/access/index.ts';
import { findUser, findUserByName, isSiteModerator, settingsOf } from '#server/account/index.ts';
import type { Platform } from '#server/platform/index.ts';
import { channels } from '#server/platform/outbox.ts';
import type { Feeds } from './feeds.ts';
import type { LobbyPeer, SocketHooks } from './peer.ts';

export const roomPath = (username: string): string => `${LOBBY_PATH}/room/${username}`;

/** The lobby socket's own events. */
export function serveLobby(
  { db, outbox }: Platform,
  access: Access,
  feeds: Feeds,
  lobby: SocketHooks<LobbyPeer>,
): void {
  lobby.handle(lobbyRequests.discover, async ({ visitor, connection, send }, { room }) => {
    try {
      const model = await access.requireRoom(db.root, visitor, room, 'page');
      const url = connection.origin.replace(/^http/, 'ws') + roomPath(model.username);
      send(lobbyEvents.discovered, { room, url });
    } catch (error) {
      // A tab can be looking for several rooms at once.
      if (error instanceof Refusal) error.details.room = room;
      throw error;
    }
  });

  lobby.handle(lobbyRequests.startStatus, async (peer, { cursor }) => {
    const channel = channels.status();
    if (peer.channels.has(channel)) return;
    peer.channels.add(channel);
    const release = peer.connection.hold();
    const { head, missed } = await feeds.follow(peer, channel, cursor);
    const from = missed?.messages.length ? (cursor ?? head) : head;
    peer.send(lobbyEvents.statusStarted, { cursor: from, resumed: missed !== undefined });
    if (missed) peer.connection.write(missed);
    release();
  });

  lobby.handle(lobbyRequests.stopStatus, (peer) => {
    peer.channels.delete(channels.status());
    feeds.unfollow(peer, channels.status());
  });

  lobby.handle(lobbyRequests.toUser, async ({ visitor }, { username, message }) => {
    if (!isSiteModerator(visitor.user)) throw shellRefusals.forbidden({ who: 'site moderators' });
    const user = await findUserByName(db.root, username);
    if (!user) throw realtimeRefusals.user_not_found();
    await db.transaction((tx) => {
      outbox.publish(tx, channels.user(user.id), lobbyEvents.toUser, { message });
      return Promise.resolve();
    });
  });

  lobby.onSnapshot(async ({ visitor, send }) => {
    const user = visitor.user && (await findUser(db.root, visitor.user.id));
    if (user) send(accountEvents.settings, { settings: settingsOf(user) });
  });
}
