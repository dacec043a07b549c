import { setTimeout as sleep } from 'node:timers/promises';
import type { Benchmark } from './support/benchmark.ts';
import { medianDelay } from './support/clock-broadcast.ts';
import { theModelOf } from './support/real-site.ts';
import { interleave, mediansOf, ratioAtMost } from './support/report.ts';
import { memberPage, startTwinBroadcast } from './support/twin-broadcast.ts';

const ROUNDS = 9;
/** At 30, frames keep step with the screen, and each join draws a fixed wait of up to 17 ms by lot. */
const FRAME_RATE = 25;
/** A new connection's jitter buffer takes this long to find its level. */
const SETTLE_MS = 6000;

export const measure: Benchmark = async (bench) => {
  const { site, peer } = await startTwinBroadcast(bench, { frameRate: FRAME_RATE });
  const page = await memberPage(await bench.startBrowser(), site);

  async function delayAt(url: string, playing: string): Promise<number> {
    await page.goto(url);
    await page.locator(playing).waitFor();
    await sleep(SETTLE_MS);
    return medianDelay(page, 30, 70);
  }

  const delays = await interleave(ROUNDS, {
    ours: () => delayAt(`/${theModelOf(site).name}`, '[data-transport=webrtc]'),
    peer: () => delayAt(peer.pageUrl, 'video'),
  });
  return [
    ratioAtMost(1, {
      name: 'delay-webrtc',
      unit: 'ms',
      peerName: 'MediaMTX',
      ...mediansOf(delays.ours, delays.peer),
    }),
  ];
};
