import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import type { Page } from '@playwright/test';
import { PART_HOLD_BACK_SECONDS } from '#server/stream/hls/playlists.ts';
import type { Benchmark } from './support/benchmark.ts';
import { medianDelay } from './support/clock-broadcast.ts';
import { theModelOf } from './support/real-site.ts';
import { interleave, mediansOf, ratioAtMost } from './support/report.ts';
import { chooseTransport, memberPage, startTwinBroadcast } from './support/twin-broadcast.ts';

const ROUNDS = 5;
/** Long enough for a player to catch up to its hold-back. */
const SETTLE_MS = 10_000;

/** MediaMTX's hold-back cannot be set, so its player is given ours, and our rate of catching up. */
const PEER_PLAYER = {
  liveSyncDuration: PART_HOLD_BACK_SECONDS,
  maxLiveSyncPlaybackRate: 1.1,
  enableWorker: false,
};

async function playPeer(page: Page, hlsUrl: string): Promise<void> {
  const pageUrl = new URL('/player', hlsUrl).href;
  await page.route(
    pageUrl,
    (route) => route.fulfill({ contentType: 'text/html', body: '<video muted autoplay></video>' }),
    { times: 1 },
  );
  await page.goto(pageUrl);
  await page.addScriptTag({ path: fileURLToPath(import.meta.resolve('hls.js/dist/hls.min.js')) });
  await page.addScriptTag({
    content: `const hls = new Hls(${JSON.stringify(PEER_PLAYER)});
      hls.attachMedia(document.querySelector('video'));
      hls.loadSource(${JSON.stringify(hlsUrl)});`,
  });
}

async function watch(page: Page): Promise<{ delayMs: number; stalls: number }> {
  await page.waitForFunction(() => (document.querySelector('video')?.played.length ?? 0) > 0);
  const stalls = await page.locator('video').evaluateHandle((video) => {
    const tally = { count: 0 };
    video.addEventListener('waiting', () => tally.count++);
    return tally;
  });
  await sleep(SETTLE_MS);
  return { delayMs: await medianDelay(page, 30, 110), stalls: (await stalls.jsonValue()).count };
}

export const measure: Benchmark = async (bench) => {
  const { site, peer } = await startTwinBroadcast(bench);
  const page = await memberPage(await bench.startBrowser(), site);
  const room = `/${theModelOf(site).name}`;
  await page.goto(room);
  await chooseTransport(page, 'hls');

  const { ours, theirs } = await interleave(ROUNDS, {
    async ours() {
      await page.goto(room);
      await page.locator('[data-transport=hls]').waitFor();
      return watch(page);
    },
    theirs: () => playPeer(page, peer.hlsUrl).then(() => watch(page)),
  });

  const [ourStalls = 0, theirStalls = 0] = [ours, theirs].map((rounds) =>
    rounds.reduce((sum, { stalls }) => sum + stalls, 0),
  );
  const peerName = 'MediaMTX';
  return [
    ratioAtMost(1, {
      name: 'delay-hls',
      unit: 'ms',
      peerName,
      ...mediansOf(
        ours.map(({ delayMs }) => delayMs),
        theirs.map(({ delayMs }) => delayMs),
      ),
    }),
    // Counted as unbroken stretches, since no stalls at all would give no ratio.
    ratioAtMost(1, {
      name: 'delay-hls-stalls',
      unit: `stretches of play in ${ROUNDS} joins`,
      peerName,
      ours: ROUNDS + ourStalls,
      peer: ROUNDS + theirStalls,
    }),
  ];
};
