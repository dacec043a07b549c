/** RTMP cuts messages into chunks, and interleaves the chunks of several lanes ("chunk streams"). */

export const MESSAGE = {
  chunkSize: 1,
  abort: 2,
  acknowledgement: 3,
  userControl: 4,
  windowSize: 5,
  peerBandwidth: 6,
  audio: 8,
  video: 9,
  amf3Command: 17,
  command: 20,
};

export interface Message {
  type: number;
  timestampMs: number;
  payload: Buffer;
}

interface Lane {
  type: number;
  length: number;
  timestampMs: number;
  /** The time field of the last header, which a chunk without one repeats. */
  timeField: number;
  isExtended: boolean;
  unfinished: { payload: Buffer; filled: number } | undefined;
}

const DEFAULT_CHUNK_BYTES = 128;
const MAX_LANES = 32;
const EXTENDED = 0xffffff;
const HEADER_BYTES = [11, 7, 3, 0];
const EMPTY: Buffer = Buffer.alloc(0);

/**
 * Gives a function that takes bytes as they arrive. It throws a RangeError on a malformed stream,
 * and before the unfinished messages together could hold more than `maxBytes()`.
 */
export function createChunkReader(
  maxBytes: () => number,
  onMessage: (message: Message) => void,
): (bytes: Buffer) => void {
  const lanes = new Map<number, Lane>();
  let chunkBytes = DEFAULT_CHUNK_BYTES;
  let pending = EMPTY;
  let chunk: { lane: Lane; left: number } | undefined;

  function laneFor(id: number, format: number): Lane {
    const known = lanes.get(id);
    if (known) return known;
    // librtmp opens its control lane with a format 1 header.
    if (format > 1) throw new RangeError('A chunk continues a message that never began.');
    if (lanes.size >= MAX_LANES) throw new RangeError('Too many chunk streams.');
    const blank = { type: 0, length: 0, timestampMs: 0, timeField: 0, isExtended: false };
    const lane = { ...blank, unfinished: undefined };
    lanes.set(id, lane);
    return lane;
  }

  function begin(lane: Lane): NonNullable<Lane['unfinished']> {
    let held = lane.length;
    for (const other of lanes.values()) held += other.unfinished?.payload.length ?? 0;
    if (held > maxBytes()) throw new RangeError(`A message is larger than ${maxBytes()} bytes.`);
    return { payload: Buffer.allocUnsafe(lane.length), filled: 0 };
  }

  /** Changes nothing but the list of lanes until the whole header has arrived. */
  function readHeader(): typeof chunk {
    const first = pending.readUInt8(0);
    const [format, shortId] = [first >> 6, first & 0x3f];
    const start = shortId < 2 ? 2 + shortId : 1;
    let end = start + (HEADER_BYTES[format] ?? 0);
    if (pending.length < end) return undefined;
    const lane = laneFor(shortId < 2 ? 64 + pending.readUIntLE(1, start - 1) : shortId, format);
    if (lane.unfinished && format < 3) throw new RangeError('A message interrupts another.');

    let timeField = format < 3 ? pending.readUIntBE(start, 3) : lane.timeField;
    const isExtended = format < 3 ? timeField === EXTENDED : lane.isExtended;
    if (isExtended) {
      if (pending.length < end + 4) return undefined;
      // Encoders disagree on whether the later chunks of a message repeat the extended time.
      if (!lane.unfinished) timeField = pending.readUInt32BE(end);
      if (pending.readUInt32BE(end) === timeField) end += 4;
    }

    if (!lane.unfinished) {
      if (format < 2) {
        lane.length = pending.readUIntBE(start + 3, 3);
        lane.type = pending.readUInt8(start + 6);
      }
      lane.timestampMs = (format === 0 ? timeField : lane.timestampMs + timeField) >>> 0;
      lane.timeField = timeField;
      lane.isExtended = isExtended;
      lane.unfinished = begin(lane);
    }
    pending = pending.subarray(end);
    return { lane, left: Math.min(chunkBytes, lane.length - lane.unfinished.filled) };
  }

  function finish({ type, timestampMs }: Lane, payload: Buffer): void {
    if (type === MESSAGE.chunkSize) {
      chunkBytes = payload.readInt32BE(0);
      if (chunkBytes < 1) throw new RangeError('The chunk size is not positive.');
    } else if (type === MESSAGE.abort) {
      const lane = lanes.get(payload.readUInt32BE(0));
      if (lane) lane.unfinished = undefined;
    } else {
      onMessage({ type, timestampMs, payload });
    }
  }

  return (bytes) => {
    pending = pending.length > 0 ? Buffer.concat([pending, bytes]) : bytes;
    while (pending.length > 0) {
      chunk ??= readHeader();
      const message = chunk?.lane.unfinished;
      if (!chunk || !message) return;
      const { lane } = chunk;
      const copied = pending.copy(message.payload, message.filled, 0, chunk.left);
      pending = pending.subarray(copied);
      message.filled += copied;
      chunk.left -= copied;
      if (chunk.left === 0) chunk = undefined;
      if (message.filled === message.payload.length) {
        lane.unfinished = undefined;
        finish(lane, message.payload);
      }
    }
  };
}

/** One message at time zero, in chunks of the default size. */
export function writeChunks(type: number, payload: Buffer, streamId = 0): Buffer {
  const lane = type <= MESSAGE.peerBandwidth ? 2 : 3;
  const header = Buffer.alloc(12);
  header.writeUInt8(lane, 0);
  header.writeUIntBE(payload.length, 4, 3);
  header.writeUInt8(type, 7);
  header.writeUInt32LE(streamId, 8);
  const pieces: Buffer[] = [header];
  for (let at = 0; at < payload.length; at += DEFAULT_CHUNK_BYTES) {
    if (at > 0) pieces.push(Buffer.of(0xc0 | lane));
    pieces.push(payload.subarray(at, at + DEFAULT_CHUNK_BYTES));
  }
  return Buffer.concat(pieces);
}
