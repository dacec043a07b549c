import { copyFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import fastifyStatic from '@fastify/static';
import type { Browser, Page } from '@playwright/test';
import Fastify from 'fastify';
import { broadcastRoutes } from '#protocol/stream/routes.ts';
import type { Bench, Benchmark } from './support/benchmark.ts';
import { medianDelay, startEncoder } from './support/clock-broadcast.ts';
import { ratioAtMost } from './support/report.ts';
import { chooseTransport } from './support/twin-broadcast.ts';

const SETTLE_MS = 10_000;

async function watchRoom(
  browser: Browser,
  url: string,
  transport: 'webrtc' | 'hls',
): Promise<Page> {
  const page = await browser.newPage();
  await page.goto(url);
  await chooseTransport(page, transport);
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
  const [webRtc = NaN, hls = NaN, plain = NaN] = await Promise.all(
    pages.map((page) => medianDelay(page)),
  );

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
