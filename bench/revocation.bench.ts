import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { privateRoutes } from '#protocol/shows/routes.ts';
import { broadcastRoutes } from '#protocol/stream/routes.ts';
import type { Benchmark } from './support/benchmark.ts';
import { medianDelay, startEncoder } from './support/clock-broadcast.ts';
import { median, ratioAtMost } from './support/report.ts';

const ROUNDS = 5;
const SETTLE_MS = 4000;
const STILL_MS = 3000;

/** Resolves, once the picture has stood still for a while, with when its last frame was shown. */
function lastFrameAt(page: Page): Promise<number> {
  return page
    .locator('[data-transport] video')
    .evaluate(async (video: HTMLVideoElement, stillMs) => {
      for (;;) {
        const shownAtMs = Date.now();
        const hasMoved = await new Promise((resolve) => {
          video.requestVideoFrameCallback(() => resolve(true));
          setTimeout(() => resolve(false), stillMs);
        });
        if (!hasMoved) return shownAtMs;
      }
    }, STILL_MS);
}

/**
 * From the model's acceptance of a private leaving their machine, to the last frame that an outsider
 * sees over WebRTC. The outsider's page hears nothing on its sockets, so only the server stops it.
 */
export const measure: Benchmark = async (bench) => {
  const site = await bench.startSite({ FOOTLIGHT_DEMO_ROOMS: '0' });
  const [model, buyer] = [await site.client('demo_model'), await site.client('demo_member')];
  const { obs } = await model.call(broadcastRoutes.settings, {});
  startEncoder(bench, `${obs.server}/${obs.stream_key}`);
  const page = await (await bench.startBrowser()).newPage();
  await page.routeWebSocket(/./, () => {});
  await sleep(SETTLE_MS);

  const params = { username: 'demo_model' };
  const [delays, cuts]: [number[], number[]] = [[], []];
  while (cuts.length < ROUNDS) {
    await page.goto(`${site.url}/${params.username}`);
    await page.locator('[data-transport=webrtc]').waitFor();
    await buyer.call(privateRoutes.request, { params, body: {} });
    await sleep(SETTLE_MS);
    delays.push(await medianDelay(page, 8));

    const stopped = lastFrameAt(page);
    await sleep(500);
    const revokedAtMs = Date.now();
    await model.call(privateRoutes.accept, { params, body: {} });
    cuts.push((await stopped) - revokedAtMs);
    await model.call(privateRoutes.end, { params });
    await model.call(broadcastRoutes.backToPublic, {});
  }

  return [
    ratioAtMost(3, {
      name: 'revocation-webrtc',
      unit: 'ms',
      ours: median(cuts),
      peer: median(delays),
      peerName: 'the picture delay of the same run',
    }),
  ];
};
