import { open } from 'node:fs/promises';
import type { FileKind } from '#protocol/media/records.ts';
import { uploadRefusals } from '#protocol/media/refusals.ts';
import { MEGABYTE, type MediaConfig } from '../settings.ts';

/** Over the first bytes, written as hexadecimal or as text. The first match decides. */
const SIGNATURES: [FileKind | 'heic', BufferEncoding, RegExp][] = [
  ['picture', 'hex', /^(ffd8ff|89504e47)/],
  ['picture', 'latin1', /^(GIF8|RIFF.{4}WEBP|.{4}ftypavif)/s],
  ['heic', 'latin1', /^.{4}ftyp(hei[cxms]|hev[cxms]|mif1|msf1)/s],
  ['video', 'latin1', /^(.{4}(ftyp|moov|mdat|wide|free|skip)|RIFF.{4}AVI |FLV)/s],
  // Matroska and WebM, then the transport streams of camcorders.
  ['video', 'hex', /^(1a45dfa3|47.{374}47.{374}47|.{8}47.{382}47.{382}47)/],
];

/** What a file's name says that it holds, if it says. */
export function kindByName(filename: string): FileKind | undefined {
  if (/\.(jpe?g|png|gif|webp|avif|hei[cf])$/i.test(filename)) return 'picture';
  return /\.(mp4|m4v|mov|webm|mkv|avi|3gp|flv|m2?ts|ts)$/i.test(filename) ? 'video' : undefined;
}

export function checkSize(config: MediaConfig, kind: FileKind, bytes: number): void {
  const limitMb = kind === 'picture' ? config.pictureMb : config.videoMb;
  if (bytes === 0) throw uploadRefusals.file_empty();
  if (bytes > limitMb * MEGABYTE)
    throw uploadRefusals.file_too_large({ limit: `${limitMb} MB for a ${kind}` });
}

/** What a file really holds. Only these formats ever reach a decoder. */
export async function sniff(path: string, filename: string): Promise<FileKind> {
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(512)).finally(() => file.close());
  const holds = SIGNATURES.find(([, encoding, start]) =>
    start.test(buffer.toString(encoding)),
  )?.[0];
  if (!holds) throw uploadRefusals.file_unknown();
  if (holds === 'heic') throw uploadRefusals.file_heic();
  const named = kindByName(filename) ?? holds;
  if (named !== holds) throw uploadRefusals.file_mislabelled({ named, holds });
  return holds;
}
