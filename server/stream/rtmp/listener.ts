import { once } from 'node:events';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { addressKey } from '#server/account/index.ts';
import { serveRtmp, type SessionOptions } from './session.ts';
import { unwrap, type Certificate } from './tls.ts';

/** Connections that have not shown a valid key. */
const MAX_STRANGERS = { perAddress: 32, inAll: 1024 };

export interface RtmpListener {
  port: number;
  /** Opens or shuts the port. Encoders that are connected stay. */
  accept: (isOn: boolean) => Promise<void>;
  close: () => void;
}

export async function listenForRtmp(
  at: { host: string; port: number },
  options: SessionOptions,
  certificate?: Certificate,
): Promise<RtmpListener> {
  const sockets = new Set<Socket>();
  const strangers = new Map<Socket, string>();

  /** The oldest gives way, so that idle connections cannot keep a real encoder out. */
  function makeRoomFor(address: string): void {
    const neighbours = [...strangers.keys()].filter((other) => strangers.get(other) === address);
    const [oldest] =
      neighbours.length >= MAX_STRANGERS.perAddress
        ? neighbours
        : strangers.size >= MAX_STRANGERS.inAll
          ? strangers.keys()
          : [];
    if (oldest) strangers.delete(oldest.destroy());
  }

  const server = createServer({ noDelay: true }, (socket) => {
    const address = addressKey(socket.remoteAddress ?? '');
    makeRoomFor(address);
    sockets.add(socket);
    strangers.set(socket, address);
    socket.once('close', () => {
      sockets.delete(socket);
      strangers.delete(socket);
    });
    const serve = (plain: Socket): void =>
      serveRtmp(plain, {
        ...options,
        async admit(key, refuse) {
          const publisher = await options.admit(key, refuse);
          if (publisher) strangers.delete(socket);
          return publisher;
        },
      });
    if (certificate) unwrap(socket, certificate, options.admitWithinMs, serve);
    else serve(socket);
  });

  await once(server.listen(at), 'listening');
  server.on('error', options.onFault);
  const { port } = server.address() as AddressInfo;
  return {
    port,
    async accept(isOn) {
      if (isOn === server.listening) return;
      if (isOn) await once(server.listen({ ...at, port }), 'listening');
      else server.close();
    },
    close() {
      server.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}
