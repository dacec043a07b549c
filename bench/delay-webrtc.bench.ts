import { setTimeout as sleep } from 'node:timers/promises';
import type { Benchmark } from './support/benchmark.ts';
import { medianDelay } from './support/clock-broadcast.ts';
import { theModelOf } from './support/real-site.ts';
import { interleave, mediansOf, ratioAtMost } from './support/report.ts';
import { memberPage, startTwinBroadcast } from './support/twin-broadcast.ts';

const ROUNDS = 5;
/** A new connection's jitter buffer takes this long to find its level. */
const SETTLE_MS = 8000;

export const measure: Benchmark = async (bench) => {
  const { site, peer } = await startTwinBroadcast(bench);
  const page = await memberPage(await bench.startBrowser(), site);

  async function delayAt(url: string, playing: string): Promise<number> {
    await page.goto(url);
    await page.locator(playing).waitFor();
    await sleep(SETTLE_MS);
    return medianDelay(page, 30, 110);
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
