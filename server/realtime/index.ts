import type { FastifyInstance } from 'fastify';
import { Gauge } from 'prom-client';
import { accessRefusals } from '#protocol/access/refusals.ts';
import type { SocketEvent } from '#protocol/event.ts';
import { LOBBY_PATH, lobbyEvents } from '#protocol/realtime/events.ts';
import type { Message, Templates } from '#protocol/realtime/wire.ts';
import type { Access } from '#server/access/index.ts';
import { findUserByName, type Account, type User, type Visitor } from '#server/account/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { Migrations } from '#server/platform/db/tables.ts';
import { sharedRead } from '#server/platform/in-turns.ts';
import type { Platform } from '#server/platform/index.ts';
import { channels } from '#server/platform/outbox.ts';
import { createSorter } from './audience.ts';
import { readEvents, type EventQuery } from './events.ts';
import { createFeeds } from './feeds.ts';
import { createGateway } from './gateway.ts';
import { roomPath, serveLobby } from './lobby.ts';
import { addTemplates } from './parcel.ts';
import { createHooks, type LobbyPeer, type RoomPeer, type SocketHooks } from './peer.ts';
import { createRoster } from './roster.ts';
import { Session, type SocketKind } from './session.ts';
import { realtimeSettings } from './settings.ts';

export { Parcel } from './parcel.ts';
export type { LobbyPeer, RoomPeer } from './peer.ts';
export { realtimeSettings };

/** The outbox's tables belong to the platform, since every area writes to them. */
export const realtimeMigrations: Migrations = {};

/** Both kinds of socket. To send an event, publish it to `platform.outbox`. */
export interface Realtime {
  lobby: SocketHooks<LobbyPeer>;
  /** Only a visitor who may read a room's chat gets in, and only for as long as they may. */
  room: SocketHooks<RoomPeer>;
  /** About how many sockets this process writes a room's events to. */
  audienceSize: (modelId: number) => number;
  /** Supplies the user of a room socket's `v3.authorize.success`. */
  describeRoomUserWith: (describe: (peer: RoomPeer) => Promise<object>) => void;
  /** Gives frequent events a compact form. Call it before the server starts. */
  addTemplates: (events: SocketEvent[]) => void;
  /** Stored events, less those whose audience leaves this visitor out. */
  readEvents: (visitor: Visitor, query: EventQuery) => Promise<Message[]>;
  /** Reloads every open page, except while it is broadcasting or in a paid show. */
  refreshPages: (tx: Tx) => void;
  /** For testers: cuts every socket as a failed network would, and refuses new ones for a while. */
  dropSockets: (refuseSeconds?: number) => void;
}

export function createRealtime(parts: {
  platform: Platform;
  http: FastifyInstance;
  account: Account;
  access: Access;
}): Realtime {
  const { platform, http, account, access } = parts;
  const { db, outbox, metrics } = platform;
  const limits = platform.settings(realtimeSettings);
  const templates: Templates = {};
  const feeds = createFeeds(platform, access, limits);
  const roster = createRoster(parts, feeds);
  const gateway = createGateway(platform, http, limits);
  const session = { platform, account, limits, feeds, roster, templates };
  const [lobbyHooks, lobby] = createHooks<LobbyPeer>();
  const [roomHooks, room] = createHooks<RoomPeer>();
  let describeRoomUser: ((peer: RoomPeer) => Promise<object>) | undefined;

  const findNamed = sharedRead((name: string) => findUserByName(db.root, name));
  const readShared = sharedRead((query: EventQuery) => readEvents(db.root, query));

  async function findModel(username: string): Promise<User> {
    const model = /^[\w-]+$/.test(username) && (await findNamed(username));
    if (!model) throw accessRefusals.room_not_found();
    return model;
  }

  serveLobby(platform, access, feeds, lobby);
  const lobbyKind: SocketKind<LobbyPeer> = {
    hooks: lobbyHooks,
    findModel: () => Promise.resolve(null),
    channelsOf: ({ visitor: { user } }) => [
      channels.site(),
      ...(user ? [channels.user(user.id)] : []),
    ],
  };
  const roomKind: SocketKind<RoomPeer> = {
    hooks: roomHooks,
    findModel,
    channelsOf: ({ model }) => [channels.room(model.id)],
    describe: (peer) => describeRoomUser?.(peer),
  };
  gateway.accept(LOBBY_PATH, (connection) => new Session(session, lobbyKind, connection).start());
  gateway.accept(roomPath(':username'), (connection, { username }) =>
    new Session(session, roomKind, connection, username).start(),
  );

  new Gauge({
    name: 'footlight_sockets',
    help: 'Authorized sockets on this process, by kind and by whether their tab is in view.',
    labelNames: ['kind', 'tab'],
    registers: [metrics],
    collect() {
      this.reset();
      for (const { model, isHidden } of roster.peers.keys()) {
        this.inc({ kind: model ? 'room' : 'lobby', tab: isHidden ? 'hidden' : 'visible' });
      }
    },
  });

  return {
    lobby,
    room,
    audienceSize: roster.countAround,
    describeRoomUserWith: (describe) => void (describeRoomUser = describe),
    addTemplates: (events) => addTemplates(templates, events),
    async readEvents(visitor, query) {
      const parcelFor = createSorter(db.root, access, await readShared(query));
      return (await parcelFor(visitor)).messages;
    },
    refreshPages: (tx) => outbox.publish(tx, channels.site(), lobbyEvents.refresh, {}),
    dropSockets: gateway.dropSockets,
  };
}
