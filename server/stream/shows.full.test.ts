import { createSocket } from 'node:dgram';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { limitedRoutes, showRoutes, spyRoutes } from '#protocol/shows/routes.ts';
import { proveShowIsClosed, untilNewer } from '#server/testing/closed-show.ts';
import { collect } from '#server/testing/collector.ts';
import { goLiveNumbered } from '#server/testing/numbered-video.ts';
import { startTestSite } from '#server/testing/site.ts';
import { startVideoBrowser } from '#server/testing/video-tabs.ts';
import {
  broadcastOf,
  goLive,
  hlsFile,
  memberWith,
  outcomeOf,
  play,
  sellTicket,
  startPrivate,
  untilStatus,
} from '#server/testing/video.ts';
import { launchOptions } from '../../e2e/support/chromium.ts';

let site, chrome;
const reports = [];
beforeAll(async () => {
  site = await startTestSite({ env: { FOOTLIGHT_FROZEN_SECONDS: '60' } });
  site.stream.onFlow((batch) => reports.push(...batch));
  chrome = await startVideoBrowser(site.url, launchOptions);
});
afterAll(() => Promise.all([chrome?.close(), site?.stop()]));

const reportedMs = ({ user }) =>
  reports.reduce((sum, { userId, ms }) => sum + (userId === user.id ? ms : 0), 0);

/** Waits until a viewer's reports have stood still for three seconds. */
async function untilUnreported(viewer) {
  const standsStill = async () => {
    const before = reportedMs(viewer);
    await sleep(3000);
    return reportedMs(viewer) === before;
  };
  await expect.poll(standsStill).toBe(true);
}

test('no frame of a ticket show from a webcam reaches an outsider by any path', async () => {
  const [model, buyer] = [await site.model({ flags: ['dvr'] }), await memberWith(site, 50)];
  const { publish, painted } = await chrome.openTab(model);
  await publish({ codec: 'video/H264', audio: false });
  await untilStatus(model, 'online');
  const start = await sellTicket(site, model, buyer);
  const end = () => model.call(limitedRoutes.end, {});
  await proveShowIsClosed({ site, chrome }, { model, buyer, painted, start, end });
}, 150_000);

test('a spy whose tokens have run out is sent no more video', async () => {
  const [model, buyer, spy] = [
    await site.model(),
    await memberWith(site, 500),
    await memberWith(site, 2),
  ];
  const painted = await goLiveNumbered(model);
  const room = { model, epochNames: new Set() };
  await startPrivate(site, model, buyer);
  const buying = collect(buyer, room);
  await spy.call(spyRoutes.start, { params: { username: model.user.username }, body: {} });
  const tab = await chrome.openTab(spy);
  const spying = collect(spy, { ...room, tab });
  const { hls_url } = await play(spy, model);
  await untilNewer(spying, ['webrtc', 'hls'], painted());

  await expect.poll(() => outcomeOf(hls_url), { timeout: 60_000 }).toBe('show_in_progress');
  await expect.poll(async () => (await tab.seen()).isCut).toBe(true);
  const cutAt = painted();
  await untilNewer(buying, ['hls'], cutAt + 45);
  for (const path of ['webrtc', 'hls'])
    expect(Math.max(...(await spying.numbers(path)))).toBeLessThanOrEqual(cutAt);
  const { receipts } = await spy.call(showRoutes.receipts, { query: {} });
  expect(receipts).toMatchObject([{ kind: 'spy', reason: 'out_of_tokens', tokens: 2 }]);
}, 150_000);

test('video is reported once for each viewer that gets it, and not while the encoder is frozen', async () => {
  const [model, buyer, spy] = [
    await site.model(),
    await memberWith(site, 500),
    await memberWith(site, 500),
  ];
  const obs = await goLive(model, { audio: false });
  await startPrivate(site, model, buyer);
  await spy.call(spyRoutes.start, { params: { username: model.user.username }, body: {} });
  const startedAtMs = performance.now();
  for (const tab of [await chrome.openTab(buyer), await chrome.openTab(buyer)]) {
    await expect.poll(() => tab.watch(model.user.username).then(() => 'ok', String)).toBe('ok');
  }
  await expect.poll(() => reportedMs(buyer)).toBeGreaterThan(6000);
  expect(reportedMs(buyer)).toBeLessThan(performance.now() - startedAtMs);
  expect(reportedMs(spy)).toBe(0);

  obs.freeze();
  await untilUnreported(buyer);
  const playlist = hlsFile((await play(spy, model)).hls_url);
  const [, name] = /^(segment\d+\.m4s)$/m.exec(await (await fetch(playlist)).text());
  for (let times = 0; times < 5; times++)
    expect(await outcomeOf(new URL(name, playlist))).toBe('ok');
  await expect.poll(() => reportedMs(spy)).toBeGreaterThan(0);
  await untilUnreported(spy);
  expect(reportedMs(spy)).toBeLessThanOrEqual(2100);
}, 150_000);

/** A client whose WebRTC passes through a relay, which can go dead without a goodbye. */
async function behindRelay(client) {
  const relay = createSocket('udp4');
  await new Promise((resolve) => relay.bind(0, '127.0.0.1', resolve));
  onTestFinished(() => void relay.close());
  const line = { isDead: false, server: undefined, browser: undefined };
  relay.on('message', (packet, from) => {
    if (from.port !== line.server.port) line.browser = from;
    const to = from.port === line.server.port ? line.browser : line.server;
    if (!line.isDead) relay.send(packet, to.port, to.address);
  });
  async function fetch(path, init) {
    const response = await client.fetch(path, init);
    const answer = await response.json();
    if (answer.transport) {
      line.server = answer.transport.iceCandidates.find(({ protocol }) => protocol === 'udp');
      answer.transport.iceCandidates = [{ ...line.server, port: relay.address().port }];
    }
    return Response.json(answer, { status: response.status });
  }
  return { line, client: { fetch } };
}

test('video that is sent into a dead connection is not reported, and the connection is closed', async () => {
  const [model, buyer] = [await site.model(), await memberWith(site, 500)];
  await goLive(model, { audio: false });
  await startPrivate(site, model, buyer);
  const { line, client } = await behindRelay(buyer);
  const tab = await chrome.openTab(client);
  const startedAtMs = performance.now();
  await expect.poll(() => tab.watch(model.user.username).then(() => 'ok', String)).toBe('ok');
  await expect.poll(() => reportedMs(buyer)).toBeGreaterThan(3000);

  line.isDead = true;
  const aliveMs = performance.now() - startedAtMs;
  const gauge = site.platform.metrics.getSingleMetric('footlight_webrtc_viewers');
  await expect.poll(async () => (await gauge.get()).values[0].value).toBe(0);
  // The reading in which the last answer came counts whole.
  expect(reportedMs(buyer)).toBeLessThan(aliveMs + 2000);
}, 150_000);

test('a cut in a room that a silent node holds is confirmed only when its lease lapses', async () => {
  const { db, clock } = site.platform;
  const model = await site.model();
  const modelId = model.user.id;
  await db.transaction(async (tx) => {
    await site.stream.lock(tx, modelId);
    const elsewhere = {
      source_name: 'far away',
      node_id: 'silent',
      lease_until: clock.date(600_000),
    };
    await tx.updateTable('transmissions').set(elsewhere).where('model_id', '=', modelId).execute();
    await site.stream.startShow(tx, modelId, { kind: 'private', id: 1e6 }, []);
  });
  await site.advance(300_000);
  expect(await broadcastOf(model)).toMatchObject({ audience: 'show', is_switching: true });
  await site.advance(300_000);
  expect(await broadcastOf(model)).toMatchObject({ audience: 'show', is_switching: false });
});

test('a viewer gets the best simulcast layer, or the one that they ask for', async () => {
  const [model, viewer] = [await site.model(), await site.member()];
  await (
    await chrome.openTab(model)
  ).publish({ codec: 'video/H264', audio: false, simulcast: true });
  await untilStatus(model, 'online');
  await expect.poll(async () => (await play(viewer, model)).qualities.webrtc).toEqual([360, 180]);
  const tab = await chrome.openTab(viewer);
  for (const [quality, width] of [
    [180, 320],
    [undefined, 640],
  ]) {
    await tab.watch(model.user.username, quality);
    await expect.poll(async () => (await tab.seen()).width).toBe(width);
  }
  const { hls_url } = await play(viewer, model);
  await expect.poll(async () => (await fetch(hls_url)).text()).toContain('RESOLUTION=640x360');
}, 150_000);
