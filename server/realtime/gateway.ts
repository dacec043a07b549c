import { once } from 'node:events';
import { ServerResponse, type IncomingMessage } from 'node:http';
import type { Socket } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { Counter } from 'prom-client';
import { WebSocketServer, type WebSocket } from 'ws';
import { lobbyEvents } from '#protocol/realtime/events.ts';
import { realtimeRefusals } from '#protocol/realtime/refusals.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { addressKey } from '#server/account/index.ts';
import { topic } from '#server/platform/bus.ts';
import { SECOND } from '#server/platform/clock.ts';
import type { Platform } from '#server/platform/index.ts';
import { createLocalLimiter } from '#server/platform/limiter.ts';
import { CLOSE, Connection, type Host } from './connection.ts';
import type { Limits } from './settings.ts';

const GOODBYE_MS = 1000;
const socketsDropped = topic<{ refuseSeconds: number }>('realtime.dropped');

/** Turns HTTP requests into connections, within the limits, and ends those that go quiet. */
export interface Gateway {
  accept: (path: string, serve: (connection: Connection, params: Params) => void) => void;
  dropSockets: (refuseSeconds?: number) => void;
}

export type Params = Record<string, string | undefined>;

function destroySocket(this: Socket): void {
  this.destroy();
}

export function createGateway(platform: Platform, http: FastifyInstance, limits: Limits): Gateway {
  const { bus, clock, lifecycle, log, metrics } = platform;
  const server = new WebSocketServer({
    noServer: true,
    clientTracking: false,
    perMessageDeflate: false,
    maxPayload: limits.frameKb * 1024,
    // A client's pings would otherwise be answered without any limit.
    autoPong: false,
  });
  const upgrades = new WeakMap<IncomingMessage, { socket: Socket; head: Buffer }>();
  const connections = new Map<WebSocket, Connection>();
  const unanswered = new WeakSet<WebSocket>();
  const countByAddress = new Map<string, number>();
  const work = createLocalLimiter(clock);
  const cut = new Counter({
    name: 'footlight_sockets_cut_total',
    help: 'Sockets that the server dropped, by cause.',
    labelNames: ['cause'],
    registers: [metrics],
  });
  const host: Host = {
    backlogBytes: limits.backlogKb * 1024,
    charge: (ip) => work.take(addressKey(ip), limits.addressRate),
    onSlowReader: () => cut.inc({ cause: 'slow_reader' }),
    onFailure: (error) => log.error({ err: error }, 'a socket failed'),
  };
  let refusedUntilMs = 0;

  // Sent through the router, an upgrade gets the proxy rules and refusals of any other request.
  http.server.on('upgrade', (request, socket: Socket, head) => {
    socket.on('error', destroySocket);
    upgrades.set(request, { socket, head });
    const response = new ServerResponse(request);
    response.shouldKeepAlive = false;
    try {
      response.assignSocket(socket);
    } catch {
      // An earlier request on this line is still being answered. Uncaught, this ends the process.
      return void socket.destroy();
    }
    response.on('finish', () => socket.destroySoon());
    http.routing(request, response);
  });

  function checkAdmission({ headers, ip }: FastifyRequest, siteOrigin: string): void {
    // Only browsers send an origin, and only they can be made to connect by someone else's page.
    if (headers.origin !== undefined && headers.origin !== siteOrigin) {
      throw realtimeRefusals.foreign_origin();
    }
    if (clock.now() < refusedUntilMs) {
      throw shellRefusals.unavailable({ reason: 'This server takes no sockets at the moment.' });
    }
    if (connections.size >= limits.maxSockets) {
      throw realtimeRefusals.too_many_sockets({ limit: `${limits.maxSockets} per server` });
    }
    if ((countByAddress.get(addressKey(ip)) ?? 0) >= limits.maxSocketsPerAddress) {
      const limit = `${limits.maxSocketsPerAddress} per address`;
      throw realtimeRefusals.too_many_sockets({ limit });
    }
  }

  function countAddress(ip: string, change: number): void {
    const key = addressKey(ip);
    const count = (countByAddress.get(key) ?? 0) + change;
    if (count > 0) countByAddress.set(key, count);
    else countByAddress.delete(key);
  }

  // All sockets share these listeners, as a closure for each would hold its whole HTTP request.
  function onPong(this: WebSocket): void {
    unanswered.delete(this);
  }
  // The library has already closed the socket with the code that names the fault.
  const onError = (): void => cut.inc({ cause: 'bad_frame' });
  function onClose(this: WebSocket): void {
    countAddress(connections.get(this)?.ip ?? '', -1);
    connections.delete(this);
  }

  function track(connection: Connection): void {
    const { ws, ip } = connection;
    connections.set(ws, connection);
    countAddress(ip, 1);
    ws.on('pong', onPong).on('error', onError).on('close', onClose);
  }

  // Not a job: jobs all run at once when the clock jumps, and nobody could answer in between.
  const heartbeat = setInterval(() => {
    for (const ws of connections.keys()) {
      if (unanswered.has(ws)) {
        cut.inc({ cause: 'dead_peer' });
        ws.terminate();
      } else {
        unanswered.add(ws);
        ws.ping();
      }
    }
  }, limits.heartbeatSeconds * SECOND).unref();

  bus.subscribe(socketsDropped, ({ refuseSeconds }) => {
    refusedUntilMs = clock.now() + refuseSeconds * SECOND;
    for (const ws of connections.keys()) ws.terminate();
  });

  lifecycle.onStop(async () => {
    refusedUntilMs = Infinity;
    clearInterval(heartbeat);
    const leaving = [...connections.values()];
    const closed = Promise.allSettled(leaving.map(({ ws }) => once(ws, 'close')));
    for (const connection of leaving) {
      connection.send(lobbyEvents.restarting, {});
      connection.close(CLOSE.restarting, 'The server is restarting.');
    }
    await Promise.race([closed, delay(GOODBYE_MS, undefined, { ref: false })]);
    for (const { ws } of leaving) ws.terminate();
    await closed;
    await Promise.all(leaving.map((connection) => connection.settled()));
  });

  return {
    dropSockets: (refuseSeconds = 0) => bus.publish(socketsDropped, { refuseSeconds }),
    accept(path, serve) {
      http.get(path, { schema: { hide: true } }, async (request, reply) => {
        const upgrade = upgrades.get(request.raw);
        if (!upgrade) throw realtimeRefusals.upgrade_required();
        await host.charge(request.ip);
        const origin = platform.originFor(request.headers.host);
        checkAdmission(request, origin);
        const { socket, head } = upgrade;
        reply.hijack();
        reply.raw.detachSocket(socket);
        server.handleUpgrade(request.raw, socket, head, (ws) => {
          const language =
            /^[a-z]{2}\b/.exec(request.headers['accept-language'] ?? '')?.[0] ?? 'en';
          const connection = new Connection({ ws, socket, origin, language, ip: request.ip }, host);
          track(connection);
          serve(connection, request.params as Params);
        });
      });
    },
  };
}
