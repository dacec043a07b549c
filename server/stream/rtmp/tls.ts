import { readFileSync } from 'node:fs';
import type { Socket } from 'node:net';
import { createSecureContext, TLSSocket, type SecureContext } from 'node:tls';
import { OperatorError } from '#server/platform/settings.ts';
import type { StreamConfig } from '../settings.ts';

/** TLS opens with this byte, and RTMP with 3, so one port serves both. */
const TLS_HANDSHAKE = 0x16;
const REREAD_MS = 60_000;

export type Certificate = () => SecureContext;

/** A renewed certificate is picked up without a restart. One that is half written is passed over. */
export function certificateOf({
  rtmpsCertificate,
  rtmpsKey,
}: StreamConfig): Certificate | undefined {
  if (!rtmpsCertificate) return undefined;
  let held: SecureContext | undefined;
  let readAt = -Infinity;

  const current: Certificate = () => {
    if (held && Date.now() - readAt < REREAD_MS) return held;
    readAt = Date.now();
    try {
      const [cert, key] = [rtmpsCertificate, rtmpsKey ?? rtmpsCertificate].map((path) =>
        readFileSync(path),
      );
      return (held = createSecureContext({ cert, key }));
    } catch (error) {
      if (held) return held;
      throw new OperatorError(
        `The certificate for RTMPS cannot be used (${(error as Error).message}). Check FOOTLIGHT_RTMPS_CERTIFICATE and FOOTLIGHT_RTMPS_KEY.`,
      );
    }
  };
  current();
  return current;
}

/** Hands on the connection as it is, or inside TLS if that is how it opens. */
export function unwrap(
  socket: Socket,
  certificate: Certificate,
  withinMs: number,
  serve: (socket: Socket) => void,
): void {
  const silence = setTimeout(() => socket.destroy(), withinMs).unref();
  socket.on('error', () => socket.destroy());
  socket.once('readable', () => {
    clearTimeout(silence);
    const first = socket.read() as Buffer | null;
    if (!first) return void socket.destroy();
    socket.unshift(first);
    if (first[0] !== TLS_HANDSHAKE) return serve(socket);
    serve(new TLSSocket(socket, { isServer: true, secureContext: certificate() }));
  });
}
