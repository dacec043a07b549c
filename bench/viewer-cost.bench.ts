import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser } from '@playwright/test';
import { API_PREFIX } from '#protocol/route.ts';
import { broadcastRoutes } from '#protocol/stream/routes.ts';
import { startObs } from '#server/testing/obs.ts';
import { buildVideoScript } from '#server/testing/video-script.ts';
import type { Benchmark } from './support/benchmark.ts';
import { followHls, playlistFor, type Tally } from './support/hls-viewer.ts';
import { call, send, textOf } from './support/http.ts';
import { inWaves, until } from './support/pace.ts';
import { startRealSite, theModelOf, type Person, type RealSite } from './support/real-site.ts';
import { forInformation, interleave, mediansOf } from './support/report.ts';

const VIEWERS = 25;
const FRAME_RATE = 30;
const ENCODING = '-b:v 2500k -maxrate 2500k -bufsize 2500k';
const SETTLE_MS = 3000;
const ROUND_SECONDS = 10;
const ROUNDS = 5;
/** A part lasts at most a third of a second. */
const PARTS_PER_SECOND = 3;

/** Counts each connection's frames and drops them, as decoding would take the server's cores. */
const COUNTER = `
  window.frameCount = 0;
  window.RTCPeerConnection = class extends RTCPeerConnection {
    constructor(settings) {
      super({ ...settings, encodedInsertableStreams: true });
      this.addEventListener('track', ({ receiver, track }) => {
        const write = () => void (track.kind === 'video' && frameCount++);
        receiver.createEncodedStreams().readable.pipeTo(new WritableStream({ write }));
      });
    }
  };`;

/** The share of one core that the site uses, in percent, while `seconds` of video arrive. */
async function loadOf(site: RealSite, seconds?: () => Promise<number>): Promise<number> {
  await sleep(SETTLE_MS);
  const [secondsBefore = 0, cpuBefore] = [await seconds?.(), site.cpuSeconds()];
  await sleep(ROUND_SECONDS * 1000);
  const share = ((site.cpuSeconds() - cpuBefore) / ROUND_SECONDS) * 100;
  if (seconds && (await seconds()) - secondsBefore < VIEWERS * ROUND_SECONDS * 0.95)
    throw new Error('The viewers missed some video.');
  return share;
}

async function overWebRtc(site: RealSite, browser: Browser, script?: string): Promise<number> {
  const page = await browser.newPage({ bypassCSP: true });
  let caller: Person;
  await page.exposeFunction('post', async (path: string, body: unknown) => {
    const headers = { ...caller.headers, 'content-type': 'application/json' };
    const url = site.url + API_PREFIX + path;
    return JSON.parse(
      textOf(await send(url, { method: 'POST', headers }, JSON.stringify(body))),
    ) as unknown;
  });
  await page.goto(`${site.url}/healthz`);
  for (const content of [COUNTER, script]) await page.addScriptTag({ content });
  for (caller of site.members) await page.evaluate(`browser.watch('${theModelOf(site).name}')`);
  const load = await loadOf(
    site,
    async () => Number(await page.evaluate('frameCount')) / FRAME_RATE,
  );
  await page.evaluate('browser.leave()');
  await page.context().close();
  return load;
}

async function overHls(site: RealSite): Promise<number> {
  const tally: Tally = { parts: 0, isOver: false };
  const urls = await inWaves(site.members, (member) => playlistFor(site, member, theModelOf(site)));
  const [load] = await Promise.all([
    loadOf(site, () => Promise.resolve(tally.parts / PARTS_PER_SECOND)).finally(
      () => (tally.isOver = true),
    ),
    ...urls.map((url) => followHls(url, tally)),
  ]);
  return load;
}

/** What a 720p broadcast and each of its viewers cost. It has no target, and feeds the sizing page. */
export const measure: Benchmark = async (bench) => {
  const site = await startRealSite(bench, { members: VIEWERS });
  const [browser, script] = [await bench.startBrowser(), await buildVideoScript()];
  const { obs } = await call(site, theModelOf(site), broadcastRoutes.settings, {});
  const encoder = startObs({
    ...obs,
    size: '1280x720',
    frameRate: FRAME_RATE,
    extra: ENCODING.split(' '),
  });
  bench.defer(encoder.stop);
  await until('the broadcast', () =>
    playlistFor(site, site.members[0] as Person, theModelOf(site)).then(Boolean, () => false),
  );

  const { alone, webrtc, hls } = await interleave(ROUNDS, {
    alone: () => loadOf(site),
    webrtc: () => overWebRtc(site, browser, script),
    hls: () => overHls(site),
  });
  return Object.entries({ webrtc, hls }).map(([transport, loads]) =>
    forInformation({
      name: `viewer-cost-${transport}`,
      unit: '% of a core',
      peerName: 'the broadcast unwatched',
      ...mediansOf(loads, alone),
    }),
  );
};
