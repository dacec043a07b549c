import { roomEvents, roomRequests } from '#protocol/room/events.ts';
import { statusUpdate } from '#protocol/room/status.ts';
import { tipEvents } from '#protocol/tips/events.ts';
import { findUser } from '#server/account/index.ts';
import { sharedRead } from '#server/platform/in-turns.ts';
import type { RoomPeer } from '#server/realtime/index.ts';
import type { Chat } from './chat.ts';
import type { Extended } from './extensions.ts';
import type { RoomParts } from './parts.ts';
import { createPresence } from './presence.ts';
import type { Records, Standings } from './records.ts';
import { chatUpdateOf, type Announcer } from './status.ts';
import { readRoom } from './tables.ts';
import { serveUserLists } from './user-lists.ts';

/** Everything that a room's socket hears on joining, and may say afterwards. */
export function serveRoomSocket(
  parts: RoomParts,
  records: Records,
  chat: Chat,
  announcer: Announcer,
  extended: Extended,
): void {
  const {
    platform: { db },
    realtime,
    stream,
  } = parts;
  const standingsAtJoin = new WeakMap<RoomPeer, Standings>();
  const toldPermissions = new WeakMap<RoomPeer, string>();

  function tellPermission(peer: RoomPeer, { permissionOf }: Standings): void {
    const permission = permissionOf(peer.visitor);
    if (toldPermissions.get(peer) === JSON.stringify(permission)) return;
    toldPermissions.set(peer, JSON.stringify(permission));
    peer.send(roomEvents.permission, permission);
  }

  const { message, update, userCount, userJoined, userLeft } = roomEvents;
  realtime.addTemplates([
    message,
    update,
    userCount,
    userJoined,
    userLeft,
    statusUpdate,
    tipEvents.received,
  ]);

  realtime.describeRoomUserWith(async (peer) => {
    const standings = await records.standings(db.root, peer.model, [peer.visitor]);
    standingsAtJoin.set(peer, standings);
    return standings.recordOf(peer.visitor, peer.id);
  });

  const readState = sharedRead(async (modelId: number) => {
    // Read again, as a socket is admitted before its place in the feed is fixed.
    const model = await findUser(db.root, modelId);
    return {
      room: await readRoom(db.root, modelId),
      video: await stream.statusOf(db.root, modelId),
      settings: model && (await extended.settingsOf(db.root, model)),
    };
  });

  realtime.room.onSnapshot(async ({ visitor, model, send }, heads) => {
    const history = await chat.history(visitor, model.id, heads.room);
    const { room, video, settings } = await readState(model.id);
    send(roomEvents.history, history);
    send(roomEvents.update, chatUpdateOf(video, room));
    send(roomEvents.subject, room);
    if (settings) send(roomEvents.modelSettings, settings);
  });

  realtime.room.onJoin((peer) => {
    const standings = standingsAtJoin.get(peer);
    if (standings) tellPermission(peer, standings);
    standingsAtJoin.delete(peer);
  });

  realtime.room.handle(
    roomRequests.message,
    async (peer, { message: text, client_id: clientId }) => {
      const origin = { socketId: peer.id, language: peer.connection.language, clientId };
      await chat.say(peer.visitor, peer.model, text, origin);
      if (clientId) peer.send(roomEvents.accepted, { client_id: clientId });
    },
  );

  serveUserLists(parts, createPresence(parts, records, announcer, tellPermission));
}
