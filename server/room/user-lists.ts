import type { Message } from '#protocol/realtime/wire.ts';
import { roomEvents, roomRequests } from '#protocol/room/events.ts';
import type { ChatUser } from '#protocol/room/records.ts';
import { busRecovered } from '#server/platform/bus.ts';
import { MINUTE } from '#server/platform/clock.ts';
import { inTurns } from '#server/platform/in-turns.ts';
import { Parcel, type RoomPeer } from '#server/realtime/index.ts';
import type { RoomParts } from './parts.ts';
import { isListedFor, readMembers } from './presence-store.ts';
import { presenceChanged, type Presence } from './presence.ts';
import { runsRoom } from './records.ts';
import { readRoom } from './tables.ts';

interface Listener {
  /** The count that it was last told. */
  count?: number;
  /** `wanted` until it has the whole list, and then which of the two lists it follows. */
  list?: 'wanted' | 'public' | 'whole';
}

interface OpenRoom {
  listeners: Map<RoomPeer, Listener>;
  /** The list as its followers have it. */
  members: ChatUser[];
  refresh: () => Promise<void>;
}

/** The events that turn one list into another. */
function changesBetween(room: string, before: ChatUser[], now: ChatUser[]): Parcel {
  const known = new Map(before.map((user) => [user.username, JSON.stringify(user)]));
  const staying = new Set(now.map((user) => user.username));
  const left = before.filter((user) => !staying.has(user.username));
  const joined = now.filter((user) => known.get(user.username) !== JSON.stringify(user));
  return new Parcel([
    ...left.map((user): Message => [roomEvents.userLeft.name, { room, user }]),
    ...joined.map((user): Message => [roomEvents.userJoined.name, { user }]),
  ]);
}

/** Keeps the viewer count and the user list current on this process's room sockets. */
export function serveUserLists({ platform, realtime }: RoomParts, presence: Presence): void {
  const { db, bus, jobs } = platform;
  const rooms = new Map<number, OpenRoom>();

  async function tell(modelId: number, room: OpenRoom): Promise<void> {
    const followers = new Set(
      [...room.listeners].filter(([, { list }]) => list).map(([peer]) => peer),
    );
    const { viewers: count } = await readRoom(db.root, modelId);
    const members = followers.size > 0 ? await readMembers(db.root, modelId) : [];
    const before = room.members;
    room.members = members;

    const countParcel = new Parcel([[roomEvents.userCount.name, { user_count: count }]]);
    const changes: { public?: Parcel; whole?: Parcel } = {};
    for (const [peer, listener] of room.listeners) {
      if (listener.count !== count && !peer.isHidden) {
        listener.count = count;
        peer.connection.deliver(countParcel);
      }
      // One that asked during the reads above is answered by the next turn.
      if (!listener.list || !followers.has(peer)) continue;
      const list = runsRoom(peer.visitor, peer.model) ? 'whole' : 'public';
      const shown = (users: ChatUser[]): ChatUser[] =>
        users.filter((user) => isListedFor(list === 'whole', user));
      peer.connection.deliver(
        listener.list === list
          ? (changes[list] ??= changesBetween(peer.model.username, shown(before), shown(members)))
          : new Parcel([[roomEvents.userList.name, { count, users: shown(members) }]]),
      );
      listener.list = list;
    }
  }

  async function refreshAll(): Promise<void> {
    for (const room of [...rooms.values()]) await room.refresh();
  }

  bus.subscribe(presenceChanged, ({ modelId }) => rooms.get(modelId)?.refresh());
  bus.subscribe(busRecovered, refreshAll);
  jobs.every(MINUTE, 'user lists', refreshAll);

  realtime.room.onJoin((peer) => {
    const modelId = peer.model.id;
    const room: OpenRoom = rooms.get(modelId) ?? {
      listeners: new Map(),
      members: [],
      refresh: inTurns(() => tell(modelId, room)),
    };
    rooms.set(modelId, room);
    room.listeners.set(peer, {});
  });

  realtime.room.onLeave((peer) => {
    const listeners = rooms.get(peer.model.id)?.listeners;
    listeners?.delete(peer);
    if (listeners?.size === 0) rooms.delete(peer.model.id);
  });

  realtime.room.handle(roomRequests.startUserList, async (peer) => {
    // So that someone who has just come in finds themselves in the list.
    await presence.settle(peer.model.id);
    const room = rooms.get(peer.model.id);
    const listener = room?.listeners.get(peer);
    if (listener) listener.list = 'wanted';
    await room?.refresh();
  });

  realtime.room.handle(roomRequests.stopUserList, (peer) => {
    delete rooms.get(peer.model.id)?.listeners.get(peer)?.list;
  });
}
