import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import fastifyStatic from '@fastify/static';
import type { Browser, Page } from '@playwright/test';
import Fastify from 'fastify';
import { broadcastRoutes } from '#protocol/stream/routes.ts';
import type { Bench, Benchmark } from './support/benchmark.ts';
import { CLOCK, paintClock, readDelay } from './support/painted-clock.ts';
import { median, ratioAtMost } from './support/report.ts';

const SETTLE_MS = 10_000;
const SAMPLES = 40;
const SAMPLE_GAP_MS = 400;

/** One encoder feeds both sides: the site over RTMP, and ffmpeg's own HLS writer. */
function startEncoder(bench: Bench, rtmpUrl: string): void {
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

async function watchRoom(
  browser: Browser,
  url: string,
  transport: 'webrtc' | 'hls',
): Promise<Page> {
  const page = await browser.newPage();
  await page.goto(url);
  await page.getByRole('button', { name: 'Video settings' }).click();
  await page.getByRole('menuitemradio', { name: new RegExp(transport, 'i') }).click();
  await page.locator(`[data-transport=${transport}]`).waitFor();
  return page;
}

/** The peer: those segments from a file server, in hls.js as it comes. */
async function watchPlainHls(bench: Bench, browser: Browser): Promise<Page> {
  await copyFile(
    fileURLToPath(import.meta.resolve('hls.js/dist/hls.min.js')),
    join(bench.folder, 'hls.js'),
  );
  await writeFile(
    join(bench.folder, 'index.html'),
    `<video muted autoplay></video><script src="hls.js"></script><script>
      const hls = new Hls();
      hls.loadSource('plain.m3u8');
      hls.attachMedia(document.querySelector('video'));
    </script>`,
  );
  const server = Fastify({ forceCloseConnections: true }).register(fastifyStatic, {
    root: bench.folder,
  });
  bench.defer(() => server.close());
  const page = await browser.newPage();
  await page.goto(await server.listen({ host: '127.0.0.1', port: 0 }));
  return page;
}

async function medianDelay(page: Page): Promise<number> {
  const samples: number[] = [];
  while (samples.length < SAMPLES) {
    samples.push(await readDelay(page));
    await sleep(SAMPLE_GAP_MS);
  }
  return median(samples);
}

/** From a frame entering the encoder to its showing in Chromium, for three viewers at once. */
export const measure: Benchmark = async (bench) => {
  const site = await bench.startSite({ FOOTLIGHT_DEMO_ROOMS: '0' });
  const browser = await bench.startBrowser();
  const { obs } = await (await site.client('demo_model')).call(broadcastRoutes.settings, {});
  startEncoder(bench, `${obs.server}/${obs.stream_key}`);
  await sleep(SETTLE_MS);

  const room = `${site.url}/demo_model`;
  const pages = [
    await watchRoom(browser, room, 'webrtc'),
    await watchRoom(browser, room, 'hls'),
    await watchPlainHls(bench, browser),
  ];
  await sleep(SETTLE_MS);
  const [webRtc = NaN, hls = NaN, plain = NaN] = await Promise.all(pages.map(medianDelay));

  return [
    ratioAtMost(0.6, {
      name: 'picture-delay-hls',
      unit: 'ms',
      ours: hls,
      peer: plain,
      peerName: "ffmpeg's plain 1-second segments",
    }),
    ratioAtMost(0.25, {
      name: 'picture-delay-webrtc',
      unit: 'ms',
      ours: webRtc,
      peer: hls,
      peerName: 'our HLS',
    }),
  ];
};
