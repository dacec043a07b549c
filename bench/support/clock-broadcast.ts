import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import type { Bench } from './benchmark.ts';
import { CLOCK, paintClock, readDelay } from './painted-clock.ts';
import { median } from './report.ts';

const SAMPLE_GAP_MS = 400;

/** Sends the painted clock to the site over RTMP, and to ffmpeg's own HLS writer. */
export function startEncoder(bench: Bench, rtmpUrl: string): void {
  const { width, height, frameRate } = CLOCK;
  const plainHls =
    '[f=hls:hls_time=1:hls_flags=delete_segments+temp_file:bsfs/v=dump_extra]plain.m3u8';
  const command = [
    `-v error -probesize 32 -f rawvideo -pix_fmt gray -s ${width}x${height} -r ${frameRate} -i pipe:0`,
    `-f lavfi -i testsrc2=size=${width}x360:rate=${frameRate} -f lavfi -i sine=sample_rate=48000`,
    '-filter_complex [1][0]overlay=shortest=1[picture] -map [picture] -map 2 -shortest',
    `-c:v libx264 -preset ultrafast -tune zerolatency -pix_fmt yuv420p -b:v 1M -g ${frameRate}`,
    `-c:a aac -flags +global_header -f tee [f=flv:flush_packets=1]${rtmpUrl}|${plainHls}`,
  ].flatMap((words) => words.split(' '));
  const encoder = spawn('ffmpeg', command, {
    cwd: bench.folder,
    stdio: ['pipe', 'ignore', 'inherit'],
  });
  const closed = once(encoder, 'close');
  // If it dies it says why, and the viewers fail for want of a picture.
  encoder.stdin.on('error', () => {});
  const stopClock = paintClock(encoder.stdin);
  bench.defer(() => {
    stopClock();
    encoder.kill('SIGKILL');
    return closed;
  });
}

export async function medianDelay(page: Page, count = 40): Promise<number> {
  const samples: number[] = [];
  while (samples.length < count) {
    samples.push(await readDelay(page));
    await sleep(SAMPLE_GAP_MS);
  }
  return median(samples);
}
