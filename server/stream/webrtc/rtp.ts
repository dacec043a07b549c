import { NAL, nalType, readSps, splitNals, type PictureSize } from '../h264.ts';

const AGGREGATE_NAL = 24;

/** The marker bit, which video sets on the last packet of each frame. */
export const endsFrame = (packet: Buffer): boolean => ((packet[1] ?? 0) & 0x80) !== 0;

function payloadOf(packet: Buffer): Buffer {
  const first = packet.readUInt8(0);
  const afterSources = 12 + 4 * (first & 0x0f);
  const extension = first & 0x10 ? 4 + 4 * packet.readUInt16BE(afterSources + 2) : 0;
  const padding = first & 0x20 ? packet.readUInt8(packet.length - 1) : 0;
  return packet.subarray(afterSources + extension, packet.length - padding);
}

function h264Size(payload: Buffer): PictureSize | undefined {
  const nals = nalType(payload) === AGGREGATE_NAL ? splitNals(payload.subarray(1), 2) : [payload];
  const sps = nals.find((nal) => nalType(nal) === NAL.sps);
  return sps && readSps(sps);
}

/** The payload descriptor is in RFC 7741, section 4.2, and the frame header in RFC 6386, 9.1. */
function vp8Size(payload: Buffer): PictureSize | undefined {
  const first = payload.readUInt8(0);
  if ((first & 0x17) !== 0x10) return undefined;
  let at = 1;
  if (first & 0x80) {
    const present = payload.readUInt8(at++);
    if (present & 0x80) at += payload.readUInt8(at) & 0x80 ? 2 : 1;
    if (present & 0x40) at++;
    if (present & 0x30) at++;
  }
  if (payload.readUInt8(at) & 1) return undefined;
  return {
    width: payload.readUInt16LE(at + 6) & 0x3fff,
    height: payload.readUInt16LE(at + 8) & 0x3fff,
  };
}

/** The picture size, if this packet starts a keyframe and is well formed. */
export function sizeIn(packet: Buffer, codec: 'h264' | 'vp8'): PictureSize | undefined {
  try {
    return (codec === 'h264' ? h264Size : vp8Size)(payloadOf(packet));
  } catch {
    return undefined;
  }
}
