import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser } from '@playwright/test';
import type { WebSocket } from 'ws';
import { privateRoutes, showRoutes } from '#protocol/shows/routes.ts';
import { broadcastRoutes } from '#protocol/stream/routes.ts';
import { tipRoutes } from '#protocol/tips/routes.ts';
import { startObs } from '#server/testing/obs.ts';
import type { Benchmark } from './support/benchmark.ts';
import { checkBooks } from './support/books.ts';
import { joinSite, ourRoom } from './support/chat-rooms.ts';
import { followHls, playlistFor } from './support/hls-viewer.ts';
import { call } from './support/http.ts';
import { atRate, inWaves, until } from './support/pace.ts';
import { descendantsOf, handlesOf, memoryOf, pidOf, residentBytesOf } from './support/processes.ts';
import { startRealSite, type Person, type RealSite } from './support/real-site.ts';
import { mediansOf, ratioAtMost } from './support/report.ts';
import { memberPage } from './support/twin-broadcast.ts';

const MINUTES = 20;
const VIEWERS = 100;
const HLS_VIEWERS = 10;
const PUBLIC_SECONDS = 15;
const PRIVATE_SECONDS = 10;
/** Long enough for idle connections, to browsers and to the database, to close. */
const REST_SECONDS = 12;
const TIPS_PER_SECOND = 5;
const LINES_PER_SECOND = 10;

/** One broadcast from start to end. The first member watches in a browser, and buys the private. */
async function runShow(site: RealSite, browser: Browser, model: Person): Promise<void> {
  const [buyer, ...crowd] = site.members as [Person, ...Person[]];
  const params = { username: model.name };
  const obs = startObs((await call(site, model, broadcastRoutes.settings, {})).obs);
  const room = ourRoom(site, model);
  const page = await memberPage(browser, site);
  let sockets: WebSocket[] = [];
  try {
    let hindrance: unknown;
    const isLive = (): Promise<boolean> =>
      playlistFor(site, buyer, model).then(Boolean, (error) => !(hindrance = error));
    await until('the broadcast', isLive).catch(async () => {
      throw new Error(`The broadcast did not start. ${await obs.stop()}`, { cause: hindrance });
    });
    sockets = [
      ...(await inWaves(crowd, room.join)),
      ...(await inWaves(crowd, (person) => joinSite(site, person))),
    ];
    await page.goto(`/${model.name}`);
    await page.locator('[data-transport=webrtc]').waitFor({ timeout: 120_000 });

    const tally = { parts: 0, isOver: false };
    const tips: Promise<unknown>[] = [];
    const tip = { params: { recipient: model.name }, body: { amount: 2 } };
    await Promise.all([
      ...crowd
        .slice(0, HLS_VIEWERS)
        .map(async (person) => followHls(await playlistFor(site, person, model), tally)),
      atRate(TIPS_PER_SECOND, TIPS_PER_SECOND * PUBLIC_SECONDS, (n) =>
        tips.push(call(site, crowd[n % crowd.length] as Person, tipRoutes.send, tip)),
      ),
      atRate(LINES_PER_SECOND, LINES_PER_SECOND * PUBLIC_SECONDS, (n) =>
        room.say(sockets[n % crowd.length] as WebSocket, 'Lovely set!'),
      ).then(() => (tally.isOver = true)),
    ]);
    await Promise.all(tips);

    await call(site, buyer, privateRoutes.request, { params, body: {} });
    await call(site, model, privateRoutes.accept, { params, body: {} });
    await sleep(PRIVATE_SECONDS * 1000);
    await call(site, buyer, privateRoutes.end, { params, body: {} });
    await until('the private to end', () =>
      call(site, model, broadcastRoutes.backToPublic, {}).then(Boolean, () => false),
    );
  } finally {
    for (const socket of sockets) socket.terminate();
    await page.context().close();
    await obs.stop();
  }
}

export const measure: Benchmark = async (bench) => {
  const site = await startRealSite(bench, { members: VIEWERS, models: 3 });
  const browser = await bench.startBrowser();
  const pid = pidOf(site.server);
  const rests: Record<'heap' | 'resident' | 'handles' | 'processes', number>[] = [];

  for (const endMs = performance.now() + MINUTES * 60_000; performance.now() < endMs;) {
    await runShow(site, browser, site.models[rests.length % site.models.length] as Person);
    await sleep(REST_SECONDS * 1000);
    const heap = (await memoryOf(site.server)).live / 1e6;
    const family = [pid, ...descendantsOf(pid)];
    const sum = (of: (pid: number) => number): number =>
      family.reduce((total, one) => total + of(one), 0);
    rests.push({
      heap,
      resident: sum(residentBytesOf) / 1e6,
      handles: sum(handlesOf),
      processes: family.length,
    });
  }

  await checkBooks(site, rests.length * TIPS_PER_SECOND * PUBLIC_SECONDS);
  const { receipts } = await call(site, site.members[0] as Person, showRoutes.receipts, {
    query: {},
  });
  if (receipts.length === 0) throw new Error('No private was settled.');

  // The first quarter is left out, as caches and compiled code fill up in it.
  const quarter = Math.floor(rests.length / 4);
  const [early, late] = [rests.slice(quarter, 2 * quarter), rests.slice(-quarter)];
  const units = { heap: 'MB', resident: 'MB', handles: 'open files', processes: 'processes' };
  return (Object.keys(units) as (keyof typeof units)[]).map((what) =>
    ratioAtMost(what === 'processes' ? 1 : 1.1, {
      ...{
        name: `soak-${what}`,
        unit: units[what],
        peerName: `the second quarter of ${rests.length} shows`,
      },
      ...mediansOf(
        late.map((rest) => rest[what]),
        early.map((rest) => rest[what]),
      ),
    }),
  );
};
