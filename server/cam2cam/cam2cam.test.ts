import { afterAll, beforeAll, expect, test } from 'vitest';
import { cam2camEvents } from '#protocol/cam2cam/events.ts';
import { cam2camRoutes } from '#protocol/cam2cam/routes.ts';
import { privateRoutes, showRoutes } from '#protocol/shows/routes.ts';
import { linkRoutes } from '#protocol/stream/links.ts';
import { broadcastRoutes } from '#protocol/stream/routes.ts';
import { startTestSite } from '#server/testing/site.ts';
import { joinRoom } from '#server/testing/socket.ts';
import { memberWith, startPrivate } from '#server/testing/video.ts';

let site;
beforeAll(async () => (site = await startTestSite()));
afterAll(() => site?.stop());

const cleared = (tokens) => memberWith(site, tokens, { compliance_status: 'approved' });
const balanceOf = async (viewer) => (await viewer.identity()).tokens;
const refusalOf = (call) =>
  call.then(
    () => 'accepted',
    ({ code }) => code,
  );

async function openRoom(prices = {}) {
  const model = await site.model();
  const body = {
    sharecam_in_public: true,
    sharecam_in_private: true,
    sharecam_cost: 12,
    ...prices,
  };
  await model.call(showRoutes.setPrices, { body });
  await site.stream.synthetic.goLive(model.user.id);
  const params = { username: model.user.username };
  return {
    model,
    params,
    desk: await joinRoom(site, model, params.username),
    share: async (viewer, mode = 'public', price_per_minute = mode === 'public' ? 12 : 0) =>
      (await viewer.call(cam2camRoutes.start, { params, body: { mode, price_per_minute } })).camera,
    async deliver(viewer, seconds) {
      const flow = { modelId: model.user.id, userId: viewer.user.id, ms: 1000 };
      for (let left = seconds; left > 0; left--) await site.shows.meters.report('cam2cam', [flow]);
    },
  };
}

test('only a cleared viewer may share, at the price shown, where it is offered', async () => {
  const { share } = await openRoom();
  expect(await refusalOf(share(await memberWith(site, 50)))).toBe('not_cleared');
  expect(await refusalOf(share(await cleared(1)))).toBe('not_enough_tokens');
  const viewer = await cleared(50);
  expect(await refusalOf(share(viewer, 'public', 6))).toBe('price_changed');
  expect(await refusalOf(share(viewer, 'private'))).toBe('cam2cam_unavailable');
  const closed = await openRoom({ sharecam_in_public: false });
  expect(await refusalOf(closed.share(viewer))).toBe('cam2cam_unavailable');
  expect(await balanceOf(viewer)).toBe(50);
});

test('a camera is billed for what the model received, and concerns nobody else', async () => {
  const { model, params, desk, share, deliver } = await openRoom();
  const [viewer, other] = [await cleared(50), await cleared(50)];
  const bystander = await joinRoom(site, other, params.username);
  const { id } = await share(viewer);
  expect(await desk.next(cam2camEvents.start)).toMatchObject({
    id,
    username: viewer.user.username,
  });

  const link = { params: { kind: 'cam2cam', id: String(id) }, body: { rtpCapabilities: {} } };
  expect(await refusalOf(other.call(linkRoutes.open, { params: link.params }))).toBe(
    'connection_gone',
  );
  await viewer.call(linkRoutes.open, { params: link.params });
  expect(await refusalOf(other.call(linkRoutes.receive, link))).toBe('connection_gone');
  expect(await refusalOf(model.call(linkRoutes.receive, link))).toBe('stream_not_ready');
  await other.call(cam2camRoutes.stop, { body: { id } });

  await deliver(viewer, 25);
  await model.call(cam2camRoutes.stop, { body: { id } });
  expect(await desk.next(cam2camEvents.end)).toMatchObject({ reason: 'model_ended', tokens: 4 });
  expect(await balanceOf(viewer)).toBe(46);
  expect(await refusalOf(model.call(linkRoutes.receive, link))).toBe('connection_gone');
  expect(bystander.frames.join()).not.toContain('v3.cam2cam');
});

test('it ends when the tokens run out, when nobody receives it, and at a break', async () => {
  const { model, desk, share, deliver } = await openRoom();
  const [short, unseen] = [await cleared(3), await cleared(50)];
  await share(short);
  await deliver(short, 12);
  expect(await desk.next(cam2camEvents.end)).toMatchObject({ reason: 'out_of_tokens', tokens: 2 });

  await share(unseen);
  await site.advance(31_000);
  expect(await desk.next(cam2camEvents.end)).toMatchObject({ reason: 'user_left', tokens: 0 });
  await share(unseen);
  await model.call(broadcastRoutes.takeBreak, {});
  expect(await desk.next(cam2camEvents.end)).toMatchObject({ reason: 'model_ended', tokens: 0 });
  expect(await balanceOf(unseen)).toBe(50);
});

test("a private ends the public cameras, takes its buyer's for free, and ends that too", async () => {
  const { model, params, desk, share, deliver } = await openRoom();
  const [buyer, other] = [await cleared(100), await cleared(50)];
  const outside = await share(other);
  await startPrivate(site, model, buyer);
  expect(await desk.next(cam2camEvents.end)).toMatchObject({ id: outside.id });
  expect(await refusalOf(share(other, 'private'))).toBe('cam2cam_unavailable');

  const { id } = await share(buyer, 'private');
  await deliver(buyer, 12);
  await model.call(privateRoutes.end, { params });
  expect(await desk.next(cam2camEvents.end)).toMatchObject({ id, tokens: 0 });
  expect((await model.call(cam2camRoutes.list, {})).cameras).toEqual([]);
});
