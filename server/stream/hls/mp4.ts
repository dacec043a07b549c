import { NAL, nalType, readSps, splitNals, spsOfConfig, writeConfig } from '../h264.ts';
import type { PictureSize } from '../h264.ts';

/** An initialisation section: what a decoder needs before any fragment. */
export interface Init extends PictureSize {
  bytes: Buffer;
  /** As a playlist names them. */
  codecs: string;
}

export interface Fragment {
  init: Init;
  bytes: Buffer;
  /** By the media's own clock, which starts anew with each run of ffmpeg. */
  atSeconds: number;
  seconds: number;
  startsWithKeyframe: boolean;
}

/** What makes ffmpeg write the fragments that {@link createMp4Reader} reads. Video comes first. */
export const MP4_OPTIONS = {
  movflags: 'empty_moov+default_base_moof+frag_keyframe+skip_trailer',
  frag_duration: '300000',
  flush_packets: '1',
  // A silent microphone must not hold the picture back.
  max_interleave_delta: '50000',
};

export const mp4Output = (moreFlags = ''): string[] => [
  ...Object.entries({ ...MP4_OPTIONS, movflags: MP4_OPTIONS.movflags + moreFlags }).flatMap(
    ([name, value]) => [`-${name}`, value],
  ),
  ...['-f', 'mp4', 'pipe:1'],
];

const VIDEO_TRACK = 1;
const AAC_CODEC = 'mp4a.40.2';
const NOT_A_KEYFRAME = 0x10000;
const MAX_BOX_BYTES = 32 * 1024 * 1024;
const MAX_SAMPLES = 10_000;
const MAX_HELD_BOXES = 64;
/** Where the children of a box start, if not right after its header. */
const CHILDREN_AT: Record<string, number> = { stsd: 16, avc1: 86 };
const TO_CONFIG = ['moov', 'trak', 'mdia', 'minf', 'stbl', 'stsd', 'avc1', 'avcC'];

const typeOf = (box: Buffer): string => box.toString('latin1', 4, 8);

function boxesIn(bytes: Buffer): Buffer[] {
  const boxes: Buffer[] = [];
  for (let at = 0; at < bytes.length;) {
    const size = bytes.readUInt32BE(at);
    if (size < 8) throw new RangeError('A box is too small.');
    boxes.push(bytes.subarray(at, (at += size)));
  }
  return boxes;
}

const childrenOf = (box: Buffer): Buffer[] => boxesIn(box.subarray(CHILDREN_AT[typeOf(box)] ?? 8));

/** The first box down a path of types, as a view of the same memory. */
function find(boxes: Buffer[], [type, ...rest]: string[]): Buffer {
  const box = boxes.find((one) => typeOf(one) === type);
  if (!box) throw new RangeError(`No ${type} box.`);
  return rest.length > 0 ? find(childrenOf(box), rest) : box;
}

function describe(bytes: Buffer): Init {
  const boxes = boxesIn(bytes);
  const sps = spsOfConfig(find(boxes, TO_CONFIG).subarray(8));
  const tracks = childrenOf(find(boxes, ['moov'])).filter((box) => typeOf(box) === 'trak');
  const video = `avc1.${sps.toString('hex', 1, 4)}`;
  const { width, height } = readSps(sps);
  return { bytes, width, height, codecs: tracks.length > 1 ? `${video},${AAC_CODEC}` : video };
}

/** The same section for new parameter sets. */
function reconfigure({ bytes }: Init, sps: Buffer, pps: Buffer): Init {
  const old = find(boxesIn(bytes), TO_CONFIG);
  const start = old.byteOffset - bytes.byteOffset + 8;
  const config = writeConfig(sps, pps);
  const next = Buffer.concat([
    bytes.subarray(0, start),
    config,
    bytes.subarray(start + old.length - 8),
  ]);
  // Every box around the record starts where it did, and grows as much as the record.
  for (let depth = 1; depth <= TO_CONFIG.length; depth++) {
    const box = find(boxesIn(bytes), TO_CONFIG.slice(0, depth));
    next.writeUInt32BE(box.length + next.length - bytes.length, box.byteOffset - bytes.byteOffset);
  }
  const { width, height } = readSps(sps);
  const entry = find(boxesIn(next), TO_CONFIG.slice(0, -1));
  entry.writeUInt16BE(width, 32);
  entry.writeUInt16BE(height, 34);
  const header = find(boxesIn(next), ['moov', 'trak', 'tkhd']);
  header.writeUInt16BE(width, header.length - 8);
  header.writeUInt16BE(height, header.length - 4);
  return describe(next);
}

function timescaleOf({ bytes }: Init): number {
  const header = find(boxesIn(bytes), ['moov', 'trak', 'mdia', 'mdhd']);
  const timescale = header.readUInt32BE(header.readUInt8(8) === 1 ? 28 : 20);
  if (timescale === 0) throw new RangeError('The picture has no clock.');
  return timescale;
}

/** Reads, in order, the fields of a box that its flags say are present. */
function optionalFields(box: Buffer, start: number): (flag: number) => number | undefined {
  const flags = box.readUIntBE(9, 3);
  let at = start;
  return (flag) => (flags & flag ? box.readUInt32BE((at += 4) - 4) : undefined);
}

/** Undefined if the fragment holds only sound. */
function readVideo(
  fragment: Buffer,
): { atTicks: number; ticks: number; keyframe?: Buffer } | undefined {
  const track = childrenOf(find(boxesIn(fragment), ['moof']))
    .filter((box) => typeOf(box) === 'traf')
    .map(childrenOf)
    .find((boxes) => find(boxes, ['tfhd']).readUInt32BE(12) === VIDEO_TRACK);
  if (!track) return undefined;

  const header = optionalFields(find(track, ['tfhd']), 16);
  header(0x2);
  const usual = { ticks: header(0x8) ?? 0, size: header(0x10) ?? 0, flags: header(0x20) ?? 0 };

  const run = find(track, ['trun']);
  const field = optionalFields(run, 16);
  const [offset = 0, firstFlags] = [field(0x1), field(0x4)];
  const length = run.readUInt32BE(12);
  if (length > MAX_SAMPLES) throw new RangeError(`A fragment claims ${length} samples.`);
  const samples = Array.from({ length }, () => ({
    ticks: field(0x100) ?? usual.ticks,
    size: field(0x200) ?? usual.size,
    flags: field(0x400) ?? usual.flags,
    shownAfter: field(0x800),
  }));
  const [first] = samples;
  const isKeyframe = first && !((firstFlags ?? first.flags) & NOT_A_KEYFRAME);
  const time = find(track, ['tfdt']);
  return {
    atTicks: time.readUInt8(8) === 1 ? Number(time.readBigUInt64BE(12)) : time.readUInt32BE(12),
    ticks: samples.reduce((sum, { ticks }) => sum + ticks, 0),
    keyframe: isKeyframe ? fragment.subarray(offset, offset + first.size) : undefined,
  };
}

/**
 * A browser changes its picture size as its connection allows, and says so only inside the
 * keyframe. ffmpeg copies that along unseen, but players go by the initialisation section.
 */
function initFor(keyframe: Buffer, init: Init): Init {
  const nals = splitNals(keyframe, 4);
  const [sps, pps] = [NAL.sps, NAL.pps].map((type) => nals.find((nal) => nalType(nal) === type));
  if (!sps || !pps) return init;
  const { width, height } = readSps(sps);
  return width === init.width && height === init.height ? init : reconfigure(init, sps, pps);
}

/** Gives a function that takes one run of ffmpeg's output, as it arrives. */
export function createMp4Reader(onFragment: (fragment: Fragment) => void): (bytes: Buffer) => void {
  let pending: Buffer = Buffer.alloc(0);
  let held: Buffer[] = [];
  let init: Init | undefined;

  function readBox(box: Buffer): void {
    if (held.push(box) > MAX_HELD_BOXES) throw new RangeError('Boxes come with no picture.');
    const type = typeOf(box);
    if (type === 'moov') init = describe(Buffer.concat(held.splice(0)));
    if (type !== 'mdat' || !init) return;
    const video = readVideo(Buffer.concat(held.slice(-2)));
    // Sound without a picture waits for the next fragment, as every part needs a duration.
    if (!video) return void (held = held.slice(-20));
    if (video.keyframe) init = initFor(video.keyframe, init);
    onFragment({
      init,
      bytes: Buffer.concat(held.splice(0)),
      atSeconds: video.atTicks / timescaleOf(init),
      seconds: video.ticks / timescaleOf(init),
      startsWithKeyframe: video.keyframe !== undefined,
    });
  }

  return (bytes) => {
    pending = Buffer.concat([pending, bytes]);
    while (pending.length >= 8) {
      const size = pending.readUInt32BE(0);
      if (size < 8 || size > MAX_BOX_BYTES) throw new RangeError(`A box claims ${size} bytes.`);
      if (pending.length < size) return;
      readBox(pending.subarray(0, size));
      pending = pending.subarray(size);
    }
  };
}
