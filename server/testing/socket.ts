import { WebSocket, type ClientOptions } from 'ws';
import type { PayloadOf, SocketEvent } from '#protocol/event.ts';
import { LOBBY_PATH, lobbyEvents, socketEvents, type Position } from '#protocol/realtime/events.ts';
import { lobbyRequests, socketRequests } from '#protocol/realtime/requests.ts';
import {
  decodeFrame,
  type Message,
  type Payload,
  type Templates,
} from '#protocol/realtime/wire.ts';
import type { SiteClient } from '../platform/client.ts';

const PATIENCE_MS = 30_000;

type Heard<E extends SocketEvent> = PayloadOf<E> & Partial<Position>;

/** A real socket that remembers everything it hears. */
export interface TestSocket {
  ws: WebSocket;
  /** The text of each frame, as it came. */
  frames: string[];
  messages: Message[];
  /** Resolves with the close code. */
  closed: Promise<number>;
  send: (event: { name: string }, payload?: Payload) => void;
  /** Every payload of this event so far, checked against its schema. */
  all: <E extends SocketEvent>(event: E) => Heard<E>[];
  /** The oldest matching payload that `next` has not yet given, waiting for it if need be. */
  next: <E extends SocketEvent>(
    event: E,
    matches?: (payload: Heard<E>) => boolean,
  ) => Promise<Heard<E>>;
  close: () => Promise<number>;
}

export async function openSocket(url: string, options?: ClientOptions): Promise<TestSocket> {
  const ws = new WebSocket(url.replace(/^http/, 'ws'), options);
  const frames: string[] = [];
  const messages: Message[] = [];
  const given = new Set<Payload>();
  let templates: Templates = {};

  ws.on('message', (data: Buffer) => {
    frames.push(data.toString());
    const decoded = decodeFrame(data.toString(), templates, (entry) => {
      throw new Error(`The server sent an unreadable message: ${JSON.stringify(entry)}`);
    });
    for (const [name, payload] of decoded) {
      if (name !== socketEvents.templates.name) continue;
      ({ templates } = socketEvents.templates.payload.parse(payload));
    }
    messages.push(...decoded);
  });
  const closed = new Promise<number>((resolve) => ws.on('close', resolve));
  await new Promise((resolve, reject) => ws.on('open', resolve).on('error', reject));

  const all: TestSocket['all'] = (event) =>
    messages
      .filter(([name]) => name === event.name)
      .map(([, payload]) => (event.payload.parse(payload), payload as Heard<typeof event>));

  const next: TestSocket['next'] = async (event, matches = () => true) => {
    const deadline = Date.now() + PATIENCE_MS;
    for (;;) {
      const found = all(event).find((payload) => !given.has(payload) && matches(payload));
      if (found) return (given.add(found), found);
      if (ws.readyState === ws.CLOSED || Date.now() > deadline) {
        throw new Error(`No ${event.name} came. The last frames:\n${frames.slice(-5).join('\n')}`);
      }
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
  };

  return {
    ...{ ws, frames, messages, closed, all, next },
    send: ({ name }, payload = {}) => ws.send(JSON.stringify([name, payload])),
    close: () => (ws.close(), closed),
  };
}

/** `extra` joins the payload of `v3.authorize`, as in `{ compact: true, cursors: { room: 3 } }`. */
async function join(url: string, client: SiteClient, extra?: Payload): Promise<TestSocket> {
  const { user } = await client.identity();
  const socket = await openSocket(url);
  socket.send(socketRequests.authorize, { token: user.node_token, version: 'test', ...extra });
  await socket.next(socketEvents.caughtUp);
  return socket;
}

/** An authorized lobby socket. */
export const joinLobby = (
  site: { url: string },
  client: SiteClient,
  extra?: Payload,
): Promise<TestSocket> => join(site.url + LOBBY_PATH, client, extra);

/** An authorized room socket, found through a lobby socket as any client would find it. */
export async function joinRoom(
  site: { url: string },
  client: SiteClient,
  room: string,
  extra?: Payload,
): Promise<TestSocket> {
  const lobby = await joinLobby(site, client);
  lobby.send(lobbyRequests.discover, { room });
  const { url } = await lobby.next(lobbyEvents.discovered).finally(lobby.close);
  return join(url, client, extra);
}
