/** The little of H.264 that the server reads. Every function throws a RangeError on bad input. */

export const NAL = { sps: 7, pps: 8 };
export const nalType = (nal: Buffer): number => nal.readUInt8(0) & 0x1f;

export interface PictureSize {
  width: number;
  height: number;
}

export interface Picture extends PictureSize {
  /** 8-bit 4:2:0, the only format that every browser decodes. */
  isCommonFormat: boolean;
}

const PROFILES_WITH_FORMAT = [44, 83, 86, 100, 110, 118, 122, 128, 134, 135, 138, 139, 244];

function bitReader(nal: Buffer) {
  const bytes = nal.filter((byte, at) => !(byte === 3 && nal[at - 1] === 0 && nal[at - 2] === 0));
  let position = 8;
  function bits(count: number): number {
    let value = 0;
    for (const end = position + count; position < end; position++) {
      const byte = bytes[position >> 3];
      if (byte === undefined) throw new RangeError('The sequence parameter set is cut short.');
      value = value * 2 + ((byte >> (7 - (position & 7))) & 1);
    }
    return value;
  }
  function unsigned(): number {
    let zeros = 0;
    while (bits(1) === 0) if (++zeros > 32) throw new RangeError('A number is too long.');
    return 2 ** zeros - 1 + bits(zeros);
  }
  function signed(): number {
    const code = unsigned();
    return code % 2 === 1 ? (code + 1) / 2 : -code / 2;
  }
  return { bits, unsigned, signed };
}

function skipScalingLists({ bits, signed }: ReturnType<typeof bitReader>, count: number): void {
  for (let list = 0; list < count; list++) {
    if (bits(1) === 0) continue;
    for (let left = list < 6 ? 16 : 64, scale = 8; left > 0 && scale !== 0; left--) {
      scale = (scale + signed()) & 0xff;
    }
  }
}

/** Reads a sequence parameter set, as laid out in section 7.3.2.1.1 of the standard. */
export function readSps(nal: Buffer): Picture {
  const reader = bitReader(nal.subarray(0, 1024));
  const { bits, unsigned, signed } = reader;
  const profile = bits(8);
  bits(16); // constraints and level
  unsigned(); // id

  let chroma = 1;
  let extraDepth = 0;
  if (PROFILES_WITH_FORMAT.includes(profile)) {
    chroma = unsigned();
    if (chroma === 3) bits(1);
    extraDepth = unsigned() + unsigned();
    bits(1);
    if (bits(1)) skipScalingLists(reader, chroma === 3 ? 12 : 8);
  }

  unsigned(); // frame number size
  const orderType = unsigned();
  if (orderType === 0) unsigned();
  if (orderType === 1) {
    bits(1);
    signed();
    signed();
    for (let left = unsigned(); left > 0; left--) signed();
  }
  unsigned(); // reference frames
  bits(1);

  const columns = unsigned() + 1;
  const rows = unsigned() + 1;
  const fields = bits(1) ? 1 : 2;
  bits(fields);
  const [cropX, cropY] = bits(1) ? [unsigned() + unsigned(), unsigned() + unsigned()] : [0, 0];
  const width = columns * 16 - cropX * (chroma === 1 || chroma === 2 ? 2 : 1);
  const height = (rows * 16 - cropY * (chroma === 1 ? 2 : 1)) * fields;
  if (width <= 0 || height <= 0) throw new RangeError('The picture has no size.');
  return { width, height, isCommonFormat: chroma === 1 && extraDepth === 0 };
}

/** Splits units that each follow their own length. */
export function splitNals(bytes: Buffer, lengthBytes: 2 | 4): Buffer[] {
  const nals: Buffer[] = [];
  for (let at = 0; at < bytes.length;) {
    const start = at + lengthBytes;
    at = start + bytes.readUIntBE(at, lengthBytes);
    if (at > start) nals.push(bytes.subarray(start, at));
  }
  return nals;
}

/** The first sequence parameter set of a decoder configuration record (`avcC`). */
export const spsOfConfig = (config: Buffer): Buffer =>
  config.subarray(8, 8 + config.readUInt16BE(6));

export function writeConfig(sps: Buffer, pps: Buffer): Buffer {
  const sized = (nal: Buffer): Buffer => Buffer.from([nal.length >> 8, nal.length, ...nal]);
  return Buffer.from([1, ...sps.subarray(1, 4), 0xff, 0xe1, ...sized(sps), 1, ...sized(pps)]);
}
