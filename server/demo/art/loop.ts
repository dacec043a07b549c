import { execFile } from 'node:child_process';
import { mkdtemp, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import sharp from 'sharp';
import { sceneFor, type Look } from './scene.ts';
import { box, cycle, repeat, shape, svgDocument } from './svg.ts';

export const LOOP = { width: 640, height: 360, framesPerSecond: 25, seconds: 4 } as const;

/** Layers are drawn larger than the frame, so that their edges stay out of it as they drift. */
const LAYER = { width: 704, height: 396 };
const STRIP = { width: LOOP.width, height: 6 };
const BARS = ['#ebebeb', '#ebd34a', '#4ad6eb', '#4ad66d', '#d64ad6', '#eb4a4a', '#4a5feb', '#222'];

function filterGraph(): string {
  const { width, height, framesPerSecond, seconds } = LOOP;
  const turn = `2*PI*t/${seconds}`;
  const drift = (x: number, y: number): string =>
    `overlay=x='(W-w)/2+${x}*sin(${turn})':y='(H-h)/2+${y}*cos(${turn})':format=yuv444`;
  return [
    `[0]crop=${width}:${height},format=yuv444p,loop=-1:1[back]`,
    `[back][1]${drift(-22, 5)}[middle]`,
    `[middle][2]${drift(14, -7)}[front]`,
    `[front][3]overlay=y=H-h[barred]`,
    `color=white:s=16x${STRIP.height * 2}:r=${framesPerSecond}[marker]`,
    `[barred][marker]overlay=x='W*t/${seconds}':y=H-h,format=yuv420p[video]`,
    // A fifth that swells from silence and back, so that the seam does not click.
    `aevalsrc='0.02*sin(PI*t/${seconds})*(sin(2*PI*220*t)+sin(2*PI*330*t))':s=48000:c=stereo[audio]`,
  ].join(';');
}

/**
 * Writes an MP4 that repeats without a seam, encoded as a well set up OBS would send it, so that
 * it can be streamed by copying. The file appears whole or not at all.
 */
export async function renderLoop(
  look: Look,
  { ffmpeg, outPath }: { ffmpeg: string; outPath: string },
): Promise<void> {
  const { palette, layers } = sceneFor(look);
  const bars = repeat(BARS.length, (i) => shape(box(i * 80, 0, 80, STRIP.height), cycle(BARS, i)));
  const drawings = [
    ...layers.map((layer) => svgDocument(palette, layer, LAYER)),
    svgDocument(palette, bars, STRIP, `0 0 ${STRIP.width} ${STRIP.height}`),
  ];
  const folder = await mkdtemp(join(dirname(outPath), '.loop-'));
  try {
    const rate = String(LOOP.framesPerSecond);
    const inputs = await Promise.all(
      drawings.map(async (drawing, index) => {
        const path = join(folder, `${index}.png`);
        await sharp(drawing).png({ compressionLevel: 1 }).toFile(path);
        return ['-framerate', rate, '-i', path];
      }),
    );
    const draft = join(folder, 'loop.mp4');
    await promisify(execFile)(ffmpeg, [
      ...['-nostdin', '-loglevel', 'error', ...inputs.flat()],
      ...['-filter_complex', filterGraph(), '-map', '[video]', '-map', '[audio]'],
      ...['-t', String(LOOP.seconds), '-r', rate],
      ...['-c:v', 'libx264', '-preset', 'veryfast', '-profile:v', 'baseline', '-crf', '23'],
      ...['-g', rate, '-sc_threshold', '0', '-maxrate', '900k', '-bufsize', '900k'],
      ...['-c:a', 'aac', '-aac_coder', 'fast', '-b:a', '48k', '-movflags', '+faststart', draft],
    ]);
    await rename(draft, outPath);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
