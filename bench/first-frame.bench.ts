import { setTimeout as sleep } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import type { Benchmark } from './support/benchmark.ts';
import { theModelOf } from './support/real-site.ts';
import { interleave, mediansOf, ratioAtMost } from './support/report.ts';
import { memberPage, startTwinBroadcast } from './support/twin-broadcast.ts';

const JOINS = 30;
const KEYFRAME_MS = 1000;
/** Too short for a card's preview to start. */
const POINTING_MS = 300;

/** Runs in every page, and notes when a video shows its second frame. */
const WATCHER = `
  const watched = new WeakSet();
  document.addEventListener('loadstart', ({ target: video }) => {
    if (watched.has(video)) return;
    watched.add(video);
    video.requestVideoFrameCallback(() =>
      video.requestVideoFrameCallback(() => (window.movingAt ??= Date.now())));
  }, true);`;

/** Points at the link at a random moment between two keyframes, and clicks it. */
async function timeToMove(page: Page, link: string): Promise<number> {
  await page.locator(link).first().waitFor();
  await sleep(KEYFRAME_MS * (1 + Math.random()));
  await page.locator(link).first().hover();
  await sleep(POINTING_MS);
  const clickedAt = await page
    .locator(link)
    .first()
    .evaluate((element: HTMLElement) => {
      const now = Date.now();
      setTimeout(() => element.click());
      return now;
    });
  await page.mouse.move(0, 0);
  const movingAt = await page.waitForFunction(
    () => Reflect.get(window, 'movingAt') as unknown,
    null,
    { polling: 250 },
  );
  return Number(await movingAt.jsonValue()) - clickedAt;
}

export const measure: Benchmark = async (bench) => {
  const { site, peer } = await startTwinBroadcast(bench);
  const page = await memberPage(await bench.startBrowser(), site);
  await page.addInitScript(WATCHER);

  const sides = {
    async ours() {
      await page.goto('/');
      return timeToMove(page, `main a[href="/${theModelOf(site).name}"]`);
    },
    // The link stands on the peer's own origin, so that the browser needs no new process.
    async peer() {
      await page.goto(`${peer.pageUrl}reader.js`);
      await page.setContent(`<a href="${peer.pageUrl}">Watch</a>`);
      return timeToMove(page, 'a');
    },
  };
  await interleave(2, sides);
  const times = await interleave(JOINS, sides);
  return [
    ratioAtMost(1, {
      name: 'first-frame',
      unit: 'ms',
      peerName: "MediaMTX's player page",
      ...mediansOf(times.ours, times.peer),
    }),
  ];
};
