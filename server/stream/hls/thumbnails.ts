import { Readable } from 'node:stream';
import { Semaphore } from 'async-mutex';
import { THUMBNAIL } from '#protocol/stream/video.ts';
import { words, type Ffmpeg } from '../ffmpeg.ts';
import type { Rendition } from './rendition.ts';

const FRESH_MS = (THUMBNAIL.refreshSeconds - 1) * 1000;
/** Up to this age, the old picture is served while the new one is made. */
const USABLE_MS = 3 * THUMBNAIL.refreshSeconds * 1000;
const GIVE_UP_MS = 20_000;
const AT_ONCE = 2;

const OPTIONS = words(
  '-threads 1 -f mp4 -i pipe:0 -an -frames:v 1 -q:v 4 -f mjpeg',
  `-vf scale=${THUMBNAIL.width}:${THUMBNAIL.height}:force_original_aspect_ratio=decrease pipe:1`,
);

export type Thumbnails = (rendition: Rendition) => Promise<Buffer | undefined>;

interface Album {
  jpeg?: Buffer;
  takenAtMs: number;
  making?: Promise<void>;
}

/** Decodes one keyframe, and only when someone asks. A room that nobody lists costs nothing. */
export function createThumbnails(ffmpeg: Ffmpeg): Thumbnails {
  const albums = new WeakMap<Rendition, Album>();
  const turns = new Semaphore(AT_ONCE);

  async function take(rendition: Rendition, album: Album): Promise<void> {
    const part = rendition.newestKeyframe;
    if (!part) return;
    const output: Buffer[] = [];
    const input = Readable.from([part.init.bytes, part.bytes]);
    const run = ffmpeg.run(OPTIONS, input, (bytes) => output.push(bytes));
    const timer = setTimeout(run.kill, GIVE_UP_MS);
    await run.ended;
    clearTimeout(timer);
    // A failure counts as a try too, so that a broken picture is not decoded for every request.
    album.takenAtMs = performance.now();
    if (output.length > 0) album.jpeg = Buffer.concat(output);
  }

  return async (rendition) => {
    await rendition.until(() => rendition.nextPart > 0, GIVE_UP_MS);
    const album = albums.get(rendition) ?? { takenAtMs: -Infinity };
    albums.set(rendition, album);
    const ageMs = performance.now() - album.takenAtMs;
    if (ageMs > FRESH_MS) {
      album.making ??= turns
        .runExclusive(() => take(rendition, album))
        .finally(() => (album.making = undefined));
    }
    if (!album.jpeg || ageMs > USABLE_MS) await album.making;
    return album.jpeg;
  };
}
