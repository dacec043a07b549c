import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import type { Bench } from './benchmark.ts';
import { CLOCK, paintClock, readDelay } from './painted-clock.ts';
import { median } from './report.ts';

const SAMPLE_GAP_MS = 400;

export const rtmpOutput = (url: string): string => `[f=flv:flush_packets=1]${url}`;
const PLAIN_HLS_OUTPUT =
  '[f=hls:hls_time=1:hls_flags=delete_segments+temp_file:bsfs/v=dump_extra]plain.m3u8';

/** Sends the painted clock to the site over RTMP, and to ffmpeg's own HLS writer. */
export const startEncoder = (bench: Bench, rtmpUrl: string): void =>
  encodeClock(bench, [rtmpOutput(rtmpUrl), PLAIN_HLS_OUTPUT], { hasSound: true });

/** One encoding at 1 Mbit/s with a keyframe each second, of which every output gets a copy. */
export function encodeClock(
  bench: Bench,
  outputs: string[],
  { hasSound, frameRate = 30 }: { hasSound: boolean; frameRate?: number },
): void {
  const { width, height } = CLOCK;
  const command = [
    `-v error -probesize 32 -f rawvideo -pix_fmt gray -s ${width}x${height} -r ${frameRate} -i pipe:0`,
    `-f lavfi -i testsrc2=size=${width}x360:rate=${frameRate} -f lavfi -i sine=sample_rate=48000`,
    '-filter_complex [1][0]overlay=shortest=1[picture] -map [picture] -shortest',
    hasSound ? '-map 2 -c:a aac' : '-an',
    `-c:v libx264 -preset ultrafast -tune zerolatency -pix_fmt yuv420p -b:v 1M -g ${frameRate}`,
    `-flags +global_header -f tee ${outputs.join('|')}`,
  ].flatMap((words) => words.split(' '));
  const encoder = spawn('ffmpeg', command, {
    cwd: bench.folder,
    stdio: ['pipe', 'ignore', 'inherit'],
  });
  const closed = once(encoder, 'close');
  // If it dies it says why, and the viewers fail for want of a picture.
  encoder.stdin.on('error', () => {});
  const stopClock = paintClock(encoder.stdin, frameRate);
  bench.defer(() => {
    stopClock();
    encoder.kill('SIGKILL');
    return closed;
  });
}

export async function medianDelay(page: Page, count = 40, gapMs = SAMPLE_GAP_MS): Promise<number> {
  const samples: number[] = [];
  while (samples.length < count) {
    samples.push(await readDelay(page));
    await sleep(gapMs);
  }
  return median(samples);
}
