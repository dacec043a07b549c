import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import getPort from 'get-port';
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { accountRoutes } from '#protocol/account/routes.ts';
import { cam2camRoutes } from '#protocol/cam2cam/routes.ts';
import { safetyRoutes } from '#protocol/moderation/staff-routes.ts';
import { recordingRoutes } from '#protocol/recordings/routes.ts';
import { roomEvents, roomRequests } from '#protocol/room/events.ts';
import { pathOf } from '#protocol/route.ts';
import { privateRoutes, showRoutes } from '#protocol/shows/routes.ts';
import { linkRoutes } from '#protocol/stream/links.ts';
import { broadcastRoutes, playRoutes } from '#protocol/stream/routes.ts';
import { tipRoutes } from '#protocol/tips/routes.ts';
import { examineSite } from '#server/cli/doctor.ts';
import { verifyLedger } from '#server/ledger/index.ts';
import { startSeaweed } from '#server/testing/bucket.ts';
import { keepWatching, startCluster, STARTING_TOKENS } from '#server/testing/cluster.ts';
import { codeOf, to, tokensOf } from '#server/testing/shows.ts';
import { ownMediaPorts, TEST_PASSWORD } from '#server/testing/site.ts';
import { joinRoom } from '#server/testing/socket.ts';
import { broadcastOf, childrenOf, decodeHls, outcomeOf, play } from '#server/testing/video.ts';
import { startVideoBrowser } from '#server/testing/video-tabs.ts';
import { launchOptions } from '../../../e2e/support/chromium.ts';

vi.setConfig({ testTimeout: 480_000, hookTimeout: 300_000 });
const eventually = (read) => expect.poll(read, { timeout: 90_000, interval: 200 });

let seaweed, cluster, chrome, db;
beforeAll(async () => {
  seaweed = await startSeaweed();
  cluster = await startCluster({
    ...(await seaweed.newBucket()),
    // So that a room's second viewer is already a crowd.
    FOOTLIGHT_MEDIA_WORKERS: '2',
    FOOTLIGHT_CONNECTIONS_PER_WORKER: '1',
  });
  chrome = await startVideoBrowser(cluster.url, launchOptions);
  db = cluster.db.root;
});
afterAll(async () => {
  await chrome?.close();
  await cluster?.stop();
  await seaweed?.stop();
});
afterEach(({ task }) => {
  if (task.result?.state !== 'fail') return;
  for (const { command } of [...cluster.webs, ...cluster.nodes]) console.log(command.output());
});

const rowOf = ({ address }) =>
  db.selectFrom('media_nodes').selectAll().where('address', '=', address).executeTakeFirst();
const reportOf = async (node) => (await rowOf(node)).report;
const otherThan = (node) => cluster.nodes.find((one) => one !== node);
const meterOf = ({ user }) =>
  db.selectFrom('meters').selectAll().where('user_id', '=', user.id).executeTakeFirst();
const isCut = async (tab) => (await tab.seen()).isCut;

async function untilMoving(tab) {
  const { frames } = await tab.seen();
  await eventually(async () => (await tab.seen()).frames).toBeGreaterThan(frames + 10);
}

async function watchIn(tab, model) {
  await eventually(() => tab.watch(model.user.username).then(() => 'ok', String)).toBe('ok');
  await untilMoving(tab);
  return tab;
}

async function goPrivate(model, buyer) {
  await buyer.call(privateRoutes.request, to(model));
  await model.call(privateRoutes.accept, to(model));
  await eventually(() => broadcastOf(model)).toMatchObject({
    audience: 'show',
    is_switching: false,
  });
}

test('a viewer on one node watches, chats with, tips and goes private with a model on the other', async () => {
  const model = await cluster.model();
  onTestFinished(() => model.call(broadcastRoutes.stop, { body: {} }));
  const [near, far, buyer] = await Promise.all([1, 2, 3].map(cluster.member));
  await model.call(showRoutes.setPrices, { body: { private_cost: 60 } });
  await eventually(async () => (await model.call(broadcastRoutes.settings, {})).available).toEqual({
    webrtc: true,
    obs: true,
  });
  const camera = await chrome.openTab(model);
  await camera.publish({ codec: 'video/H264', audio: true });
  await eventually(() => cluster.nodeOf(model)).toBeDefined();
  const home = await cluster.nodeOf(model);
  const away = otherThan(home);

  // The webcam fills one worker, the first viewer the other, and the rest go to the other node.
  const tabs = [];
  for (const viewer of [near, far, buyer])
    tabs.push(await watchIn(await chrome.openTab(viewer), model));
  const [nearTab, farTab, buyerTab] = tabs;
  await eventually(() => reportOf(home)).toMatchObject({ rooms: 1, mirrors: 0, connections: 2 });
  await eventually(() => reportOf(away)).toMatchObject({ rooms: 0, mirrors: 1, connections: 2 });
  expect((await buyerTab.seen()).audioPackets).toBeGreaterThan(0);

  // Every request goes to the next web process, and neither holds any video.
  const { hls_url, stream_name } = await play(buyer, model);
  expect((await decodeHls(hls_url)).distinctPictures).toBeGreaterThan(5);
  const thumbnail = await buyer.fetch(pathOf(playRoutes.thumbnail, { params: { stream_name } }));
  expect(Object.fromEntries(thumbnail.headers)).toMatchObject({
    'content-type': 'image/jpeg',
    'cache-control': 'private, max-age=5',
  });
  expect(await outcomeOf(hls_url.replace('/hls/', '/hls/x'))).toBe('play_token_invalid');

  const [desk, seat] = await Promise.all(
    [model, buyer].map((who, at) =>
      joinRoom({ url: `http://127.0.0.1:${cluster.webs[at].port}` }, who, model.user.username),
    ),
  );
  seat.send(roomRequests.message, { message: 'Hello from afar' });
  await desk.next(roomEvents.message, ({ message }) => message === 'Hello from afar');
  desk.send(roomRequests.message, { message: 'Welcome' });
  await seat.next(roomEvents.message, ({ message }) => message === 'Welcome');
  const params = { recipient: model.user.username };
  await buyer.call(tipRoutes.send, { params, body: { amount: 25, comment: 'A tip from afar' } });
  await eventually(() => desk.frames.join()).toContain('A tip from afar');

  // The other node asks the access function itself.
  await far.call(accountRoutes.logout, {});
  await eventually(() => isCut(farTab)).toBe(true);
  await untilMoving(buyerTab);
  await far.logIn(far.user.username, TEST_PASSWORD);
  await watchIn(farTab, model);

  await goPrivate(model, buyer);
  const lastPublic = await camera.painted();
  for (const tab of tabs) await eventually(() => isCut(tab)).toBe(true);
  await expect(farTab.watch(model.user.username)).rejects.toThrow('show_in_progress');
  await watchIn(buyerTab, model);
  await eventually(async () => (await meterOf(buyer)).context.ticks).toBeGreaterThan(0);
  expect(Math.max(...(await buyerTab.numbersShown()))).toBeGreaterThan(lastPublic);
  for (const tab of [nearTab, farTab]) {
    expect(Math.max(...(await tab.numbersShown()))).toBeLessThanOrEqual(lastPublic);
  }
  expect(await reportOf(away)).toMatchObject({ mirrors: 0, connections: 0 });

  const still = await (await cluster.moderator()).fetch(pathOf(safetyRoutes.still, to(model)));
  expect(still.headers.get('content-type')).toBe('image/jpeg');

  await buyer.call(privateRoutes.end, to(model));
  const { tokens } = await meterOf(buyer);
  expect(tokens).toBeGreaterThanOrEqual(10);
  expect(await tokensOf(buyer)).toBe(STARTING_TOKENS - 25 - tokens);
  expect((await verifyLedger(cluster.db)).problems).toEqual([]);
});

/** Waits until the page's own player has decoded further frames over WebRTC. */
async function untilPlaying(page) {
  const frames = () =>
    page.evaluate(() => {
      const videos = [...document.querySelectorAll('[data-transport="webrtc"] video')];
      const shown = videos.find(({ style }) => style.opacity === '1');
      return shown?.getVideoPlaybackQuality().totalVideoFrames ?? 0;
    });
  let [last, rises] = [Infinity, 0];
  await eventually(async () => {
    const now = await frames();
    rises = now > last ? rises + 1 : now < last ? 0 : rises;
    last = now;
    return rises;
  }).toBeGreaterThan(10);
}

test('the real pages carry a private through dead workers, and follow a drained room', async () => {
  const [model, buyer] = [await cluster.model(), await cluster.member()];
  onTestFinished(() => model.call(broadcastRoutes.stop, { body: {} }));
  await model.call(showRoutes.setPrices, { body: { private_cost: 60 } });
  const desk = await chrome.openPage(model, '/broadcast');
  await desk.getByRole('button', { name: 'Go live', exact: true }).click({ timeout: 90_000 });
  await eventually(() => cluster.nodeOf(model)).toBeDefined();
  const room = await chrome.openPage(buyer, `/${model.user.username}`);
  const ticks = async () => (await meterOf(buyer)).context.ticks;
  const source = async () => (await broadcastOf(model)).stream_name;
  await untilPlaying(room);
  await goPrivate(model, buyer);
  await eventually(ticks).toBeGreaterThan(0);

  const first = await source();
  const { command } = await cluster.nodeOf(model);
  const workers = await childrenOf(command.process.pid, /mediasoup-worker/);
  expect(workers).toHaveLength(2);
  for (const pid of workers) process.kill(pid, 'SIGKILL');
  await eventually(source).toSatisfy((name) => name && name !== first);
  await eventually(() => cluster.nodeOf(model)).toBeDefined();
  await untilPlaying(room);
  await eventually(ticks).toBeGreaterThan(await ticks());
  expect((await meterOf(buyer)).ended_because).toBeNull();
  await buyer.call(privateRoutes.end, to(model));
  expect(await tokensOf(buyer)).toBe(STARTING_TOKENS - 10 * (await ticks()));
  await model.call(broadcastRoutes.backToPublic, {});

  const home = await cluster.nodeOf(model);
  expect((await cluster.operate('drain', home.address, '--wait').ended).code).toBe(0);
  await eventually(() => cluster.nodeOf(model)).toBe(otherThan(home));
  await untilPlaying(room);
  expect((await cluster.operate('resume', home.address).ended).code).toBe(0);
  expect((await rowOf(home)).state).toBe('serving');
});

test('a node with no public address says so, and the doctor finds what does not fit', async () => {
  for (const { command } of cluster.nodes) {
    expect(command.output()).toContain('Set FOOTLIGHT_WEBRTC_ANNOUNCED_ADDRESS');
  }

  const dataPath = await mkdtemp(join(tmpdir(), 'doctor-'));
  onTestFinished(() => rm(dataPath, { recursive: true }));
  async function faults(changes) {
    const env = { ...cluster.env, ...(await ownMediaPorts()), FOOTLIGHT_ROLE: 'web', ...changes };
    const found = {};
    for await (const { name, level, text } of examineSite(dataPath, await getPort(), env)) {
      if (level === 'fault' && name !== 'Mail') found[name] = text;
    }
    return found;
  }
  const [one, other] = cluster.nodes;
  expect(await faults({ FOOTLIGHT_RTMP_PORT: String(one.rtmpPort) })).toEqual({});
  expect(await faults({ FOOTLIGHT_SECRET: 'the secret of a site that is not this one' })).toEqual({
    [`Media node ${one.address}`]: expect.stringContaining('FOOTLIGHT_SECRET'),
    [`Media node ${other.address}`]: expect.stringContaining('FOOTLIGHT_SECRET'),
  });
  expect(await faults({ FOOTLIGHT_S3_URL: '' })).toEqual({
    'File storage': expect.stringContaining('Set FOOTLIGHT_S3_URL'),
  });
  expect(await faults({ FOOTLIGHT_ROLE: 'single' })).toEqual({
    Role: expect.stringContaining('Set FOOTLIGHT_ROLE'),
  });
});

test('a drained node moves a free room with its recording, and lets a paid show finish', async () => {
  const [leaving, staying] = cluster.nodes;
  const [free, paid] = [await cluster.model(), await cluster.model()];
  const [fan, buyer] = [await cluster.member(), await cluster.member()];
  await free.call(showRoutes.setPrices, { body: { public_recording_enabled: true } });
  for (const model of [free, paid]) await cluster.broadcast(model, leaving);
  await goPrivate(paid, buyer);
  const { stream_name } = await play(buyer, paid);
  keepWatching(async () => (await play(buyer, paid)).hls_url);
  await fan.call(recordingRoutes.start, to(free, { minutes: 5, price_per_minute: 6 }));
  const recording = () => db.selectFrom('recordings').selectAll().executeTakeFirst();
  const recordedMs = async () => (await recording()).recorded_ms;
  await eventually(recordedMs).toBeGreaterThan(6000);

  const drain = cluster.operate('drain', leaving.address, '--wait');
  onTestFinished(() => void drain.process.kill());
  await eventually(() => cluster.nodeOf(free)).toBe(staying);
  const recordedBefore = await recordedMs();
  const { ticks } = (await meterOf(buyer)).context;
  await eventually(async () => (await meterOf(buyer)).context.ticks).toBeGreaterThan(ticks);
  expect((await play(buyer, paid)).stream_name).toBe(stream_name);
  expect(await rowOf(leaving)).toMatchObject({ state: 'draining', report: { rooms: 1, shows: 1 } });
  expect((await fetch(`http://127.0.0.1:${leaving.port}/readyz`)).status).toBe(503);

  const [last, list] = await Promise.all([
    cluster.operate('drain', staying.address).ended,
    cluster.operate('list').ended,
  ]);
  expect(last).toEqual({ code: 1, output: expect.stringContaining('the last node in service') });
  expect(list.output).toMatch(new RegExp(`${leaving.address} +draining +1 +1 `));

  await buyer.call(privateRoutes.end, to(paid));
  expect(await drain.ended).toEqual({ code: 0, output: expect.stringContaining('can be stopped') });
  expect((await meterOf(buyer)).ended_because).toBe('user_ended');
  await eventually(() => cluster.nodeOf(paid)).toBe(staying);
  expect((await broadcastOf(paid)).audience).toBe('held');

  // The recording is whole, though the disk that had its first part is gone.
  await leaving.kill();
  await eventually(recordedMs).toBeGreaterThan(recordedBefore + 3000);
  await free.call(broadcastRoutes.takeBreak, {});
  await eventually(async () => (await recording()).state).toBe('inReview');
  const file = () => db.selectFrom('uploads').selectAll().where('user_id', '=', free.user.id);
  const seconds = async () => (await file().executeTakeFirst()).duration ?? 0;
  await eventually(seconds).toBeGreaterThan((await recordedMs()) / 1000 - 3);

  await leaving.start();
  expect((await rowOf(leaving)).state).toBe('serving');
});

test('two strangers are paired for a call, whichever processes they reach', async () => {
  const pair = [await cluster.member(), await cluster.member()];
  const pages = [];
  for (const one of pair) pages.push(await chrome.openPage(one, '/tikichat'));
  const press = (page, name) =>
    page.getByRole('button', { name, exact: true }).click({ timeout: 90_000 });
  for (const page of pages) await press(page, 'Start');
  // Their own camera, and the other's.
  const moving = (videos) =>
    videos.filter((video) => video.getVideoPlaybackQuality().totalVideoFrames > 10).length;
  for (const page of pages)
    await eventually(() => page.locator('video').evaluateAll(moving)).toBe(2);
  for (const page of pages) await press(page, 'Stop');
  await eventually(() => db.selectFrom('stream_links').selectAll().execute()).toEqual([]);
});

test('any process finds a shared camera, and it ends when its node dies', async () => {
  const [model, viewer, stranger] = await Promise.all([
    cluster.model(),
    cluster.member(),
    cluster.member(),
  ]);
  await model.call(showRoutes.setPrices, { body: { sharecam_in_public: true, sharecam_cost: 12 } });
  await cluster.broadcast(model, cluster.nodes[1]);
  await joinRoom(cluster, model, model.user.username);
  const terms = { mode: 'public', price_per_minute: 12 };
  const { camera } = await viewer.call(cam2camRoutes.start, to(model, terms));
  const params = { kind: 'cam2cam', id: String(camera.id) };
  const { rtpCapabilities } = await model.call(linkRoutes.capabilities, {});
  const receive = (who) =>
    codeOf(who.call(linkRoutes.receive, { params, body: { rtpCapabilities } }));
  const places = () => db.selectFrom('stream_links').selectAll().execute();

  expect(await receive(model)).toBe('connection_gone');
  await viewer.call(linkRoutes.open, { params });
  for (let turn = 0; turn < cluster.webs.length; turn++)
    expect(await receive(model)).toBe('stream_not_ready');
  expect(await receive(stranger)).toBe('connection_gone');
  for (let turn = 0; turn < cluster.webs.length; turn++) {
    expect(await codeOf(viewer.call(linkRoutes.open, { params }))).toBe('webrtc_invalid');
  }

  const [{ node_id }] = await places();
  const rows = await Promise.all(cluster.nodes.map(rowOf));
  const carrier = cluster.nodes[rows.findIndex((row) => row.node_id === node_id)];
  await carrier.kill();
  await eventually(places).toEqual([]);
  expect((await model.call(cam2camRoutes.list, {})).cameras).toEqual([]);
  expect(await tokensOf(viewer)).toBe(STARTING_TOKENS);
  expect((await cluster.operate('list').ended).output).toMatch(`${carrier.address}  lost`);
});
