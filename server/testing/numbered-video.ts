import { spawn } from 'node:child_process';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { broadcastRoutes } from '#protocol/stream/routes.ts';
import type { SiteClient } from '../platform/client.ts';
import { isLit, PATTERN, pixelAt, readNumber } from './frame-numbers.ts';
import { untilStatus } from './video.ts';

const { width, height, frameRate } = PATTERN;
const GREY = `-f rawvideo -pix_fmt gray -s ${width}x${height}`;

function paint(number: number): Uint8Array {
  const line = (y: number) =>
    Buffer.from(Array.from({ length: width }, (_, x) => (isLit(number, x / width, y) ? 255 : 0)));
  return Buffer.concat([0, 1].map((y) => Buffer.alloc((width * height) / 2, line(y))));
}

/** Broadcasts numbered frames over RTMP. Gives a function that tells the newest one's number. */
export async function goLiveNumbered(model: SiteClient): Promise<() => number> {
  const { server, stream_key } = (await model.call(broadcastRoutes.settings, {})).obs;
  const options = [
    `-v error -probesize 32 ${GREY} -r ${frameRate} -i pipe:0 -c:v libx264 -threads 1`,
    `-preset ultrafast -tune zerolatency -pix_fmt yuv420p -g ${frameRate} -sc_threshold 0`,
    `-flush_packets 1 -f flv ${server}/${stream_key}`,
  ];
  const encoder = spawn('ffmpeg', options.join(' ').split(' '), {
    stdio: ['pipe', 'ignore', 'ignore'],
  });
  encoder.stdin.on('error', () => {});
  let number = 0;
  const timer = setInterval(() => encoder.stdin.write(paint(++number)), 1000 / frameRate);
  onTestFinished(() => {
    clearInterval(timer);
    encoder.kill('SIGKILL');
  });
  await untilStatus(model, 'online');
  return () => number;
}

/** The number of each frame in a video or a picture. */
export async function numbersIn(bytes: Buffer): Promise<number[]> {
  const options = `-v quiet -threads 1 -i pipe:0 -an -vsync passthrough ${GREY} pipe:1`;
  const decoder = spawn('ffmpeg', options.split(' '));
  decoder.stdin.on('error', () => {}).end(bytes);
  const pixels = await buffer(decoder.stdout);
  return Array.from({ length: Math.floor(pixels.length / (width * height)) }).flatMap(
    (_, frame) => readNumber((x, y) => pixels[frame * width * height + pixelAt(x, y)] ?? 0) ?? [],
  );
}
