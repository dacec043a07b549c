import { afterAll, beforeAll, expect, test } from 'vitest';
import { mediaRoutes } from '#protocol/media/routes.ts';
import { reviewRoutes } from '#protocol/media/upload-routes.ts';
import { recordingRoutes } from '#protocol/recordings/routes.ts';
import { roomRoutes } from '#protocol/room/routes.ts';
import { limitedRoutes, privateRoutes, showRoutes } from '#protocol/shows/routes.ts';
import { broadcastRoutes } from '#protocol/stream/routes.ts';
import { togetherRoutes } from '#protocol/together/routes.ts';
import { goLiveNumbered, numbersIn } from '#server/testing/numbered-video.ts';
import { startTestSite } from '#server/testing/site.ts';
import { broadcastOf, childrenOf, memberWith, startPrivate } from '#server/testing/video.ts';

let site, reviewer;
beforeAll(async () => {
  site = await startTestSite();
  reviewer = await site.member({ roles: ['SITE_MOD'] });
});
afterAll(() => site?.stop());

const SLOW = { timeout: 80_000, interval: 250 };
const balanceOf = async (viewer) => (await viewer.identity()).tokens;
const refusalOf = (call) =>
  call.then(
    () => 'accepted',
    ({ code }) => code,
  );

async function openRoom(prices = {}) {
  const model = await site.model();
  await model.call(showRoutes.setPrices, { body: prices });
  const params = { username: model.user.username };
  const row = () =>
    site.platform.db.root
      .selectFrom('recordings')
      .selectAll()
      .where('model_id', '=', model.user.id)
      .executeTakeFirst();
  return {
    ...{ model, params, row, painted: await goLiveNumbered(model) },
    settings: async () => (await reviewer.call(roomRoutes.load, { params, query: {} })).userSetting,
    untilRecorded: (ms) =>
      expect.poll(async () => (await row())?.recorded_ms, SLOW).toBeGreaterThan(ms),
    async review(decision) {
      const waiting = async () =>
        (await reviewer.call(reviewRoutes.queue, { query: params })).files;
      await expect.poll(waiting, SLOW).toHaveLength(1);
      const ids = (await waiting()).map(({ id }) => id);
      await reviewer.call(reviewRoutes.decide, { body: { ids, decision, reason: 'Checked' } });
    },
  };
}

async function fileOf(viewer, id) {
  const { media } = await viewer.call(mediaRoutes.get, { params: { id: String(id) } });
  expect(media.access_type).toBe('complete');
  return new URL(media.items[0].url, site.url);
}

async function framesOf(viewer, url) {
  const response = await viewer.fetch(url.pathname + url.search);
  return numbersIn(Buffer.from(await response.arrayBuffer()));
}

test('a public recording stops at a private, holds none of it, and can be watched together', async () => {
  const prices = { public_recording_enabled: true, watch_together_enabled: true };
  const { model, params, row, painted, settings, untilRecorded, review } = await openRoom(prices);
  const [fan, buyer] = [await memberWith(site, 500), await memberWith(site, 500)];
  const start = (price_per_minute) =>
    fan.call(recordingRoutes.start, { params, body: { minutes: 1, price_per_minute } });
  expect(await refusalOf(start(5))).toBe('price_changed');
  const { recording } = await start(6);
  expect(await refusalOf(start(6))).toBe('already_recording');
  expect((await settings()).public_recording).toMatchObject({
    isRecording: true,
    recordingEnd: recording.ends_at,
  });
  await untilRecorded(3000);

  await startPrivate(site, model, buyer);
  const closedAt = painted();
  await expect.poll(async () => (await row()).state, SLOW).toBe('inReview');
  expect(await settings()).toMatchObject({
    isRecorded: false,
    public_recording: { isRecording: false },
  });
  const { media_id } = await row();
  await expect(fileOf(fan, media_id)).rejects.toThrow();
  await review('approve');

  const url = await fileOf(fan, media_id);
  const frames = await framesOf(fan, url);
  expect(new Set(frames).size).toBeGreaterThan(30);
  expect(Math.max(...frames)).toBeLessThanOrEqual(closedAt);
  const seek = await fan.fetch(url.pathname + url.search, { headers: { range: 'bytes=100-199' } });
  expect([seek.status, (await seek.arrayBuffer()).byteLength]).toEqual([206, 100]);

  // The buyer of a private can share only what they own, and only with the model.
  const choose = (viewer) => viewer.call(togetherRoutes.choose, { params, body: { media_id } });
  await model.call(privateRoutes.end, { params });
  await startPrivate(site, model, buyer);
  expect(await refusalOf(choose(buyer))).toBe('together_video_unavailable');
  expect(await refusalOf(choose(fan))).toBe('together_unavailable');
  await choose(model);
  await buyer.call(togetherRoutes.move, { params, body: { is_playing: false, seconds: 2 } });
  const { video } = await buyer.call(togetherRoutes.current, { params });
  expect(video).toMatchObject({ media_id, is_playing: false, seconds: 2 });
  expect(await framesOf(buyer, new URL(video.url, site.url))).toEqual(frames);
  await model.call(privateRoutes.end, { params });
  expect(await refusalOf(buyer.call(togetherRoutes.current, { params }))).toBe(
    'together_unavailable',
  );
}, 180_000);

test('a rejected recording is refunded in full', async () => {
  const prices = { public_recording_enabled: true, public_recording_cost: 60 };
  const { params, untilRecorded, review } = await openRoom(prices);
  const fan = await memberWith(site, 50);
  await fan.call(recordingRoutes.start, { params, body: { minutes: 1, price_per_minute: 60 } });
  await untilRecorded(2000);
  await fan.call(recordingRoutes.stop, { params });
  expect(await balanceOf(fan)).toBeLessThan(50);
  await review('reject');
  expect(await balanceOf(fan)).toBe(50);
}, 180_000);

test("a private's recording spans a crash of ffmpeg, and has nothing from after the show", async () => {
  const room = await openRoom({ private_recording_enabled: true });
  const { model, params, row, painted, settings, untilRecorded, review } = room;
  const buyer = await memberWith(site, 500);
  await startPrivate(site, model, buyer);
  expect((await settings()).isRecorded).toBe(true);
  await untilRecorded(2000);
  const brokenAt = painted();
  for (const pid of await childrenOf(process.pid, /-f flv -i pipe:0/)) process.kill(pid, 'SIGKILL');
  await untilRecorded((await row()).recorded_ms + 3000);

  const flow = { modelId: model.user.id, userId: buyer.user.id, ms: 1000 };
  await site.shows.meters.report('private', [flow]);
  await buyer.call(privateRoutes.end, { params });
  await expect
    .poll(() => broadcastOf(model))
    .toMatchObject({ audience: 'held', is_switching: false });
  const endedAt = painted();
  await model.call(broadcastRoutes.backToPublic, {});
  await review('approve');
  const frames = await framesOf(buyer, await fileOf(buyer, (await row()).media_id));
  expect(frames[0]).toBeLessThan(brokenAt);
  expect(frames.at(-1)).toBeGreaterThan(brokenAt + 15);
  expect(frames.at(-1)).toBeLessThanOrEqual(endedAt);
}, 180_000);

test("a ticket show's recording goes only to the holders who bought it", async () => {
  const { model, params, row, untilRecorded, review } = await openRoom();
  const [fan, holder] = [await memberWith(site, 100), await memberWith(site, 100)];
  const terms = { ticket_price: 10, recording_price: 20, limited_message: '', minutes: 1 };
  await model.call(limitedRoutes.open, { body: { ...terms, refund_joined_minute_before_end: 0 } });
  for (const one of [fan, holder]) await one.call(limitedRoutes.ticket, { params, body: {} });
  await model.call(limitedRoutes.start, {});
  await untilRecorded(2000);
  await fan.call(limitedRoutes.recording, { params, body: {} });
  for (let step = 0; step < 20; step++) await site.advance(2000);
  await model.call(limitedRoutes.end, {});
  await review('approve');

  const { media_id, buyer_ids } = await row();
  expect(buyer_ids).toEqual([fan.user.id]);
  await fileOf(fan, media_id);
  await expect(fileOf(holder, media_id)).rejects.toThrow();
  expect([await balanceOf(fan), await balanceOf(holder)]).toEqual([70, 90]);
}, 180_000);
