import { MESSAGE, type Message } from './chunks.ts';

/** What an audio or video message holds. RTMP carries them as the bodies of FLV tags. */
export type Tag =
  | { kind: 'videoConfig'; config: Buffer }
  | { kind: 'video'; isKeyframe: boolean; shownAtMs: number }
  | { kind: 'audioConfig' | 'audio' | 'other' | 'unsupported_video' | 'unsupported_audio' };

const H264 = 7;
const AAC = 10;
const FRAME = { key: 1, command: 5 };
const PACKET = { config: 0, data: 1 };
/** Marks "enhanced RTMP", which encoders use for HEVC and AV1. */
const ENHANCED = 0x80;

/** Throws a RangeError if the tag is cut short. */
export function readTag({ type, payload, timestampMs }: Message): Tag {
  if (payload.length === 0) return { kind: 'other' };
  const first = payload.readUInt8(0);
  if (type === MESSAGE.audio) {
    if (first >> 4 !== AAC) return { kind: 'unsupported_audio' };
    if (payload.length <= 2) return { kind: 'other' };
    return { kind: payload.readUInt8(1) === PACKET.config ? 'audioConfig' : 'audio' };
  }
  if (first & ENHANCED || (first & 0x0f) !== H264) return { kind: 'unsupported_video' };
  if (first >> 4 === FRAME.command || payload.length === 5) return { kind: 'other' };
  const packet = payload.readUInt8(1);
  if (packet === PACKET.config) return { kind: 'videoConfig', config: payload.subarray(5) };
  if (packet !== PACKET.data) return { kind: 'other' };
  const shownAtMs = timestampMs + payload.readIntBE(2, 3);
  return { kind: 'video', isKeyframe: first >> 4 === FRAME.key, shownAtMs };
}

export const flvHeader = (hasAudio: boolean): Buffer =>
  Buffer.of(...Buffer.from('FLV'), 1, hasAudio ? 5 : 1, 0, 0, 0, 9, 0, 0, 0, 0);

export function writeTag({ type, payload }: Message, timestampMs: number): Buffer {
  const tag = Buffer.alloc(11 + payload.length + 4);
  tag.writeUInt8(type, 0);
  tag.writeUIntBE(payload.length, 1, 3);
  tag.writeUIntBE(timestampMs & 0xffffff, 4, 3);
  tag.writeUInt8(timestampMs >>> 24, 7);
  payload.copy(tag, 11);
  tag.writeUInt32BE(11 + payload.length, 11 + payload.length);
  return tag;
}
