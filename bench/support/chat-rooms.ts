import { spawn, type ChildProcess } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { join } from 'node:path';
import { WebSocket } from 'ws';
import { LOBBY_PATH, socketEvents } from '#protocol/realtime/events.ts';
import { socketRequests } from '#protocol/realtime/requests.ts';
import { roomRequests } from '#protocol/room/events.ts';
import type { Bench } from './benchmark.ts';
import { cpuSecondsOf, pidOf, printedBy, PROBE } from './processes.ts';
import { theModelOf, type Person, type RealSite } from './real-site.ts';

/** One chat room, ours or the peer's. Both are joined with bare sockets that speak their protocol. */
export interface ChatRoom {
  server: ChildProcess;
  cpuSeconds: () => number;
  join: (person: Person) => Promise<WebSocket>;
  say: (socket: WebSocket, message: string) => void;
}

const CLIENT = { perMessageDeflate: false, skipUTF8Validation: true };
const lineOf = (message: string): object => ({ message, client_id: randomUUID().slice(-12) });

/** Resolves at the first frame that `isJoined`. */
function joined(socket: WebSocket, isJoined: (frame: string) => boolean): Promise<WebSocket> {
  return new Promise((resolve, reject) => {
    let last = '';
    const fail = (): void => reject(new Error(`A socket closed while joining, after: ${last}`));
    const look = (data: Buffer): void => {
      if (isJoined((last = data.toString())))
        resolve(socket.off('message', look).off('close', fail));
    };
    socket.on('message', look).on('close', fail).on('error', reject);
  });
}

/** The lobby, or with a model their room, asking for compact frames as our client does. */
export function joinSite(
  site: RealSite,
  { nodeToken: token }: Person,
  model?: Person,
): Promise<WebSocket> {
  const path = LOBBY_PATH + (model ? `/room/${model.name}` : '');
  const socket = new WebSocket(site.url.replace('http', 'ws') + path, CLIENT);
  socket.once('open', () =>
    socket.send(JSON.stringify([socketRequests.authorize.name, { token, compact: true }])),
  );
  return joined(socket, (frame) => frame.includes(socketEvents.caughtUp.name));
}

export const ourRoom = (site: RealSite, model = theModelOf(site)): ChatRoom => ({
  server: site.server,
  cpuSeconds: site.cpuSeconds,
  join: (person) => joinSite(site, person, model),
  say: (socket, message) =>
    socket.send(JSON.stringify([roomRequests.message.name, lineOf(message)])),
});

/** Engine.IO's packet types, and Socket.IO's within them. */
const PACKET = { open: '0', ping: '2', pong: '3', connect: '40', event: '42' };

export async function socketIoRoom(bench: Bench, batchMs = 0): Promise<ChatRoom> {
  const server = spawn(
    process.execPath,
    [join(import.meta.dirname, '../peers/socket-io.js'), String(batchMs)],
    {
      env: { ...process.env, NODE_OPTIONS: PROBE },
      stdio: ['ignore', 'pipe', 'inherit'],
    },
  );
  const exited = once(server, 'exit');
  bench.defer(() => (server.kill(), exited));
  const port = await printedBy(server, /port (\d+)\./);
  return {
    server,
    cpuSeconds: () => cpuSecondsOf(pidOf(server)),
    join({ name }) {
      const socket = new WebSocket(
        `ws://127.0.0.1:${port}/socket.io/?EIO=4&transport=websocket`,
        CLIENT,
      );
      socket.on('message', (data: Buffer) => {
        if (data.length === 1 && data.toString() === PACKET.ping) socket.send(PACKET.pong);
      });
      return joined(socket, (frame) => {
        if (frame.startsWith(PACKET.open)) socket.send(PACKET.connect + JSON.stringify({ name }));
        return frame.startsWith(PACKET.connect);
      });
    },
    say: (socket, message) => socket.send(PACKET.event + JSON.stringify(['line', lineOf(message)])),
  };
}
