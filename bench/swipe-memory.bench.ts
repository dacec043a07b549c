import type { Benchmark } from './support/benchmark.ts';
import { ratioAtMost } from './support/report.ts';

const [EARLY, LATE] = [20, 200];
const PHONE = { viewport: { width: 390, height: 844 }, isMobile: true, hasTouch: true };

export const measure: Benchmark = async (bench) => {
  // The run takes longer than a guest may usually watch a room.
  const site = await bench.startSite({ FOOTLIGHT_DEMO_ROOMS: '4', FOOTLIGHT_GUEST_SECONDS: '0' });
  const page = await (await bench.startBrowser()).newPage(PHONE);
  const devtools = await page.context().newCDPSession(page);
  const playing = page.locator('[data-room][data-playing=true]:not([inert])');

  /** Scripts' objects, the page's own (nodes, connections) and buffers, once garbage is collected. */
  async function megabytes(): Promise<number> {
    await page.waitForFunction(() => !document.querySelector('[data-room][data-playing=false]'));
    for (let pass = 0; pass < 3; pass++) await devtools.send('HeapProfiler.collectGarbage');
    const heap = await devtools.send('Runtime.getHeapUsage');
    return (
      Math.round((heap.usedSize + heap.embedderHeapUsedSize + heap.backingStorageSize) / 1e5) / 10
    );
  }

  await page.goto(`${site.url}/swipe`);
  const readings = [];
  for (let step = 1; step <= LATE; step++) {
    await playing.waitFor();
    // A key is ignored while the last slide is still moving.
    while ((await page.locator(`[data-step="${step}"]`).count()) === 0) {
      await page.keyboard.press('ArrowDown');
      await page.waitForTimeout(50);
    }
    if ((await page.locator('[data-room]').count()) > 3)
      throw new Error('The feed holds more than three players.');
    if (step === EARLY || step === LATE) readings.push(await megabytes());
  }

  const [peer = NaN, ours = NaN] = readings;
  return [
    ratioAtMost(1.3, {
      name: 'swipe-memory',
      unit: 'MB',
      ours,
      peer,
      peerName: `after ${EARLY} swipes`,
    }),
  ];
};
