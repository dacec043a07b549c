import { PassThrough } from 'node:stream';
import { words, type Ffmpeg } from '../ffmpeg.ts';
import type { PictureSize } from '../h264.ts';
import { createMp4Reader, mp4Output } from './mp4.ts';
import type { Part, Rendition, Segment } from './rendition.ts';

/** One rung of the ladder. */
export interface Variant extends PictureSize {
  name: string;
  bitsPerSecond: number;
  codecs: string;
}

/** It starts this many segments back, so that its first playlist comes at once. */
const HEAD_START_SEGMENTS = 3;
/** Past this, ffmpeg has fallen too far behind for live video. */
const MAX_BACKLOG_BYTES = 16 * 1024 * 1024;
/** Less than a frame, and more than the rounding of two clocks. */
const SAME_MOMENT_SECONDS = 0.005;

function optionsFor(ffmpeg: Ffmpeg, { width, height, bitsPerSecond }: Variant): string[] {
  return [
    ...words('-threads 1 -probesize 32 -analyzeduration 0 -fpsprobesize 0 -f mp4 -i pipe:0'),
    ...words(`-copyts -map 0:v -map 0:a? -c:a copy -vf scale=${width}:${height}`),
    ...ffmpeg.x264,
    // The source's own frames, keyframes and times, so that a player can switch at any segment.
    ...words('-vsync passthrough -enc_time_base -1 -force_key_frames source -g 9999'),
    ...words(`-threads 1 -crf 25 -maxrate ${bitsPerSecond} -bufsize ${bitsPerSecond}`),
    ...words('-avoid_negative_ts disabled -use_editlist 0'),
    ...mp4Output('+frag_discont'),
  ];
}

/**
 * Fills `target` with a smaller copy of `source`, segment for segment. It ends when the source's
 * picture is reconfigured. Gives a function that stops it.
 */
export function transcode(
  ffmpeg: Ffmpeg,
  { source, target, variant }: { source: Rendition; target: Rendition; variant: Variant },
  onEnd: () => void,
): () => void {
  const init = source.growing?.init;
  const input = new PassThrough();
  const segments = (): Segment[] => source.listed.filter((segment) => segment.init === init);

  const read = createMp4Reader((fragment) => {
    const at = fragment.atSeconds + SAME_MOMENT_SECONDS;
    const model = segments().findLast(({ parts }) => (parts[0]?.atSeconds ?? Infinity) <= at);
    if (model) target.add(fragment, model);
    else run.kill();
  });
  const run = ffmpeg.run(optionsFor(ffmpeg, variant), input, read);

  function feed(part: Part): void {
    if (part.init !== init || input.writableLength > MAX_BACKLOG_BYTES) run.kill();
    else input.write(part.bytes);
  }

  input.write(init?.bytes ?? '');
  for (const { parts } of segments().slice(-HEAD_START_SEGMENTS)) parts.forEach(feed);
  const stopFeeding = source.onPart(feed);
  void run.ended.then(() => {
    stopFeeding();
    onEnd();
  });
  return run.kill;
}
