import { randomBytes } from 'node:crypto';
import { readFile, writeFile } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { readHolder } from '#server/platform/data-folder.ts';
import { clip, sendBytes, startUpload, untilProcessed } from '#server/testing/media.ts';
import type { Bench, Benchmark } from './support/benchmark.ts';
import { ratioAtMost } from './support/report.ts';

const MEGABYTE = 1024 * 1024;

/** A short video, and then an MP4 box of noise that players skip, to make up the size. */
function paddedVideo(video: Buffer, size: number): ReadableStream<Uint8Array> {
  const header = Buffer.from('\0\0\0\0free');
  header.writeUInt32BE(size - video.length);
  const noise = randomBytes(MEGABYTE);
  let left = size - video.length - header.length;
  return new ReadableStream({
    start: (stream) => stream.enqueue(Buffer.concat([video, header])),
    pull(stream) {
      stream.enqueue(noise.subarray(0, Math.min(left, MEGABYTE)));
      left -= MEGABYTE;
      if (left <= 0) stream.close();
    },
  });
}

/** The peak of a fresh server's resident memory, from the first byte until the file is processed. */
async function peakMb(bench: Bench, video: Buffer, megabytes: number): Promise<number> {
  const site = await bench.startSite({ FOOTLIGHT_DEMO_ROOMS: '0' });
  const model = await site.client('demo_model');
  const proc = `/proc/${readHolder(site.dataPath)?.pid}`;
  // Starting takes more than any upload, and would hide it. This makes Linux forget that peak.
  await sleep(10_000);
  await writeFile(`${proc}/clear_refs`, '5');

  const size = megabytes * MEGABYTE;
  const address = await startUpload(model, size, 'long.mp4');
  await sendBytes(model, address, 0, paddedVideo(video, size));
  const { status, reason } = await untilProcessed(model, address);
  if (status !== 'ready') throw new Error(`The upload ended as ${status}: ${reason}`);
  const peakKb = /VmHWM:\s+(\d+)/.exec(await readFile(`${proc}/status`, 'utf8'))?.[1];
  return Math.round(Number(peakKb) / 1024);
}

export const measure: Benchmark = async (bench) => {
  const video = await clip();
  return [
    ratioAtMost(1.2, {
      name: 'upload-memory',
      unit: 'MB',
      peer: await peakMb(bench, video, 100),
      peerName: 'the same server taking 100 MB',
      ours: await peakMb(bench, video, 1024),
    }),
  ];
};
