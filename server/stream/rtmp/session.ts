import { randomBytes } from 'node:crypto';
import type { Socket } from 'node:net';
import { decodeAmf, encodeAmf, type AmfValue } from './amf.ts';
import { createChunkReader, MESSAGE, writeChunks, type Message } from './chunks.ts';

/** Where an accepted encoder's media goes. */
export interface Publisher {
  /** May throw on malformed media, which closes the connection. */
  write: (message: Message) => void;
  /** Called once. `isDeliberate` means that the encoder said goodbye. */
  end: (isDeliberate: boolean) => void;
}

/** Decides on a key. `refuse` tells the encoder why and hangs up, now or at any later time. */
export type Admit = (
  key: string,
  refuse: (reason: string) => void,
) => Promise<Publisher | undefined>;

export interface SessionOptions {
  admit: Admit;
  /** How long a connection may last without being accepted. */
  admitWithinMs: number;
  onFault: (error: unknown) => void;
}

const VERSION = 3;
const HANDSHAKE_BYTES = 1536;
const STREAM_ID = 1;
const WINDOW_BYTES = 2_500_000;
const MIN_WINDOW_BYTES = 4096;
/** All that a stranger may send. Real encoders need about 4 kB. */
const MAX_STRANGER_BYTES = 64 * 1024;
const MAX_MESSAGE_BYTES = 8 * 1024 * 1024;
const MAX_UNSENT_BYTES = 64 * 1024;
/** Closing with unread input resets a connection, which could discard our last words. */
const LINGER_MS = 2000;
const CONTROL = { streamBegin: 0, pingRequest: 6, pingResponse: 7 };

function uint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value >>> 0);
  return bytes;
}

/** Speaks the publishing half of RTMP on one connection. Whatever is malformed closes it. */
export function serveRtmp(socket: Socket, { admit, admitWithinMs, onFault }: SessionOptions): void {
  let phase: 'greeting' | 'connected' | 'deciding' | 'publishing' | 'over' = 'greeting';
  let publisher: Publisher | undefined;
  let handshake: Buffer | undefined = Buffer.alloc(0);
  let receivedBytes = 0;
  let acknowledgedBytes = 0;
  let windowBytes = WINDOW_BYTES;
  let timer = setTimeout(() => socket.destroy(), admitWithinMs);

  function send(type: number, payload: Buffer, streamId?: number): void {
    if (socket.writableLength > MAX_UNSENT_BYTES) socket.destroy();
    if (socket.writable) socket.write(writeChunks(type, payload, streamId));
  }
  const reply = (...values: AmfValue[]): void => send(MESSAGE.command, encodeAmf(...values));
  const control = (event: number, data: Buffer): void =>
    send(MESSAGE.userControl, Buffer.concat([Buffer.of(0, event), data]));
  const report = (level: string, code: string, description: string): void =>
    send(MESSAGE.command, encodeAmf('onStatus', 0, null, { level, code, description }), STREAM_ID);

  function finish(isDeliberate: boolean): void {
    if (phase === 'over') return;
    phase = 'over';
    clearTimeout(timer);
    timer = setTimeout(() => socket.destroy(), LINGER_MS);
    publisher?.end(isDeliberate);
  }

  function refuse(reason: string, code = 'NetStream.Publish.BadName'): void {
    if (phase === 'over') return;
    report('error', code, reason);
    socket.end();
    finish(false);
  }

  async function publish(key: string): Promise<void> {
    phase = 'deciding';
    const accepted = await admit(key, refuse);
    if (!accepted) return;
    if (phase !== 'deciding') return accepted.end(false);
    [phase, publisher] = ['publishing', accepted];
    clearTimeout(timer);
    control(CONTROL.streamBegin, uint32(STREAM_ID));
    report('status', 'NetStream.Publish.Start', 'Publishing.');
  }

  function obey([name, transaction, , argument]: AmfValue[]): void {
    const id = typeof transaction === 'number' ? transaction : 0;
    if (phase === 'greeting') {
      if (name !== 'connect') throw new RangeError('The first command is not connect.');
      phase = 'connected';
      send(MESSAGE.windowSize, uint32(WINDOW_BYTES));
      send(MESSAGE.peerBandwidth, Buffer.concat([uint32(WINDOW_BYTES), Buffer.of(2)]));
      const result = { level: 'status', code: 'NetConnection.Connect.Success', objectEncoding: 0 };
      reply('_result', id, { fmsVer: 'FMS/3,0,1,123', capabilities: 31 }, result);
    } else if (name === 'createStream') {
      reply('_result', id, null, STREAM_ID);
    } else if (name === 'play' || name === 'play2') {
      refuse('This server only accepts broadcasts.', 'NetStream.Play.Failed');
    } else if (name === 'publish') {
      if (phase !== 'connected') throw new RangeError('A connection may publish only once.');
      publish(typeof argument === 'string' ? argument : '').catch((error: unknown) => {
        onFault(error);
        refuse('The server could not start the broadcast. Try again.');
      });
    } else if (name === 'FCUnpublish' || name === 'deleteStream' || name === 'closeStream') {
      // The encoder has more to say before it hangs up, and would report a failure if we did.
      if (phase === 'publishing') finish(true);
    }
  }

  function receive(message: Message): void {
    const { type, payload } = message;
    if (phase === 'over') return;
    if (type === MESSAGE.audio || type === MESSAGE.video) {
      if (!publisher) throw new RangeError('Media came before the key was accepted.');
      publisher.write(message);
    } else if (type === MESSAGE.command || type === MESSAGE.amf3Command) {
      if (payload.length > MAX_STRANGER_BYTES) throw new RangeError('A command is too large.');
      obey(decodeAmf(payload.subarray(type === MESSAGE.command ? 0 : 1)));
    } else if (type === MESSAGE.windowSize) {
      windowBytes = Math.max(MIN_WINDOW_BYTES, payload.readUInt32BE(0));
    } else if (type === MESSAGE.userControl && payload.readUInt16BE(0) === CONTROL.pingRequest) {
      control(CONTROL.pingResponse, payload.subarray(2, 6));
    }
  }

  const readChunks = createChunkReader(
    () => (publisher ? MAX_MESSAGE_BYTES : MAX_STRANGER_BYTES),
    receive,
  );

  function shakeHands(before: Buffer, bytes: Buffer): void {
    const all = (handshake = Buffer.concat([before, bytes]));
    if (all[0] !== VERSION) throw new RangeError('This is not RTMP.');
    const [firstEnd, secondEnd] = [1 + HANDSHAKE_BYTES, 1 + 2 * HANDSHAKE_BYTES];
    if (before.length < firstEnd && all.length >= firstEnd) {
      const ours = [Buffer.of(VERSION), Buffer.alloc(8), randomBytes(HANDSHAKE_BYTES - 8)];
      socket.write(Buffer.concat([...ours, all.subarray(1, firstEnd)]));
    }
    if (all.length < secondEnd) return;
    handshake = undefined;
    readChunks(all.subarray(secondEnd));
  }

  socket.on('data', (bytes: Buffer) => {
    if (phase === 'over') return;
    try {
      receivedBytes += bytes.length;
      if (!publisher && receivedBytes > MAX_STRANGER_BYTES) throw new RangeError('Too much talk.');
      if (handshake) shakeHands(handshake, bytes);
      else readChunks(bytes);
      if (receivedBytes - acknowledgedBytes >= windowBytes) {
        send(MESSAGE.acknowledgement, uint32((acknowledgedBytes = receivedBytes)));
      }
    } catch (error) {
      if (!(error instanceof RangeError)) onFault(error);
      socket.destroy();
    }
  });
  // A reset is followed by `close`, which is all that matters here.
  socket.on('error', () => {});
  socket.on('close', () => {
    finish(false);
    clearTimeout(timer);
  });
}
