import { cam2camRoutes } from '#protocol/cam2cam/routes.ts';
import { reviewRoutes } from '#protocol/media/upload-routes.ts';
import { privateRoutes } from '#protocol/shows/routes.ts';
import { broadcastRoutes, playRoutes } from '#protocol/stream/routes.ts';
import { startObs } from '#server/testing/obs.ts';
import { expect, expectAccessible, test as base } from './support/fixtures.ts';
import { chooseTransport, expectMovingPicture, playerOf } from './support/video.ts';

const params = { username: 'demo_model2' };
const ROOM = `/${params.username}`;

const test = base.extend({
  /** The API client of a model who is live from an encoder. */
  async model({ site }, use) {
    const client = await site.client(params.username);
    const { obs } = await client.call(broadcastRoutes.settings, {});
    const encoder = startObs({ ...obs, size: '640x360', frameRate: 10, audio: false });
    const status = async () =>
      (await client.call(broadcastRoutes.state, {})).broadcast.video_status;
    await expect.poll(status).toBe('online');
    await use(client);
    await client.call(privateRoutes.end, { params });
    await encoder.stop();
    await client.call(broadcastRoutes.backToPublic, {});
  },
});

const button = (page, name) => page.getByRole('button', { name, exact: true });
const framesIn = (video) => video.evaluate((one) => one.getVideoPlaybackQuality().totalVideoFrames);
const liveTracks = (page) =>
  page.evaluate(() => window.tracks.filter((track) => track.readyState === 'live').length);

/** Keeps every camera track in `tracks`, and hands none over before `permission` resolves. */
function watchCamera() {
  Object.assign(window, { tracks: [], permission: Promise.resolve() });
  const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  navigator.mediaDevices.getUserMedia = async (constraints) => {
    const stream = await open({ ...constraints, video: { width: 320, frameRate: 10 } });
    window.tracks.push(...stream.getTracks());
    await window.permission;
    return stream;
  };
}

test('a viewer shares their camera with the model, who then takes a break @full', async ({
  model,
  openAs,
}) => {
  const [desk, viewer] = [await openAs(params.username), await openAs('demo_member')];
  await viewer.addInitScript(watchCamera);
  await Promise.all([desk.goto('/broadcast'), viewer.goto(ROOM)]);
  await expect(desk.getByText('Your whole room can see you')).toBeVisible();

  await button(viewer, 'Cam2cam').click();
  await expect(viewer.getByText('Preview: only you can see this')).toBeVisible();
  await expectAccessible(viewer);
  await button(viewer, 'Share my camera').click();
  await expect(viewer.getByText(/can see you$/)).toBeVisible();
  const shared = desk.locator('video[aria-label="Camera of demo_member"]');
  await expect.poll(() => framesIn(shared)).toBeGreaterThan(30);
  await button(viewer, 'Stop sharing').click();
  await expect(
    viewer.getByText(/You stopped sharing your camera. It cost \d+ tokens/).first(),
  ).toBeVisible();
  await expect(shared).toBeHidden();
  expect(await liveTracks(viewer)).toBe(0);

  await button(desk, 'Take a break').click();
  await expect(desk.getByText('You are on a break.')).toBeVisible();
  await expect(viewer.getByText('On a short break')).toBeVisible();
  await button(desk, 'Back to public').click();
  await expectMovingPicture(viewer, 'webrtc');

  await test.step('leaving while the browser is still asking for the camera', async () => {
    const calls = [];
    viewer.on('request', (request) => calls.push(request.url()));
    await viewer.evaluate(() => {
      window.permission = new Promise((resolve) => (window.allow = resolve));
      history.replaceState(history.state, '', '/');
      history.pushState(history.state, '', '/demo_model2');
    });
    await button(viewer, 'Cam2cam').click();
    await expect.poll(() => liveTracks(viewer)).toBe(2);
    await viewer.goBack();
    await expect(playerOf(viewer)).toBeHidden();
    await viewer.evaluate(() => window.allow());
    await expect.poll(() => liveTracks(viewer)).toBe(0);
    expect(calls.filter((url) => /\/api\/.*(cam2cam|links)/.test(url))).toEqual([]);
    expect((await model.call(cam2camRoutes.list, {})).cameras).toEqual([]);
  });
});

test(
  'a viewer picks a quality, rewinds, records, and watches the recording with the model',
  { tag: '@full' },
  async ({ model, openAs, site }) => {
    test.slow();
    const viewer = await openAs('demo_member2');
    await viewer.goto(ROOM);
    await button(viewer, 'Record').click();
    await button(viewer, 'Start recording').click();
    await expect(viewer.getByText('This show is being recorded')).toBeVisible();

    await button(viewer, 'Video settings').click();
    await viewer.getByRole('menuitemradio', { name: '240p' }).click();
    await expectMovingPicture(viewer, 'hls');
    const picture = playerOf(viewer).locator('video');
    await expect(picture).toHaveJSProperty('videoHeight', 240);

    const rewound = viewer.waitForResponse(/rewind\/.*segment1?\d\.m4s/);
    await button(viewer, 'Go back 30 seconds').click();
    await rewound;
    await expectMovingPicture(viewer, 'hls');
    await expect(picture).toHaveJSProperty('videoHeight', 360);
    await button(viewer, 'Back to live').click();
    await expect(picture).toHaveJSProperty('videoHeight', 240);
    await button(viewer, 'Stop recording').click();
    await expect(viewer.getByText(/Your recording has stopped/).first()).toBeVisible();

    const reviewer = await site.client('demo_mod');
    const waiting = async () =>
      (await reviewer.call(reviewRoutes.queue, { query: params })).files.map(({ id }) => id);
    await expect.poll(waiting, { timeout: 90_000 }).toHaveLength(1);
    await reviewer.call(reviewRoutes.decide, {
      body: { ids: await waiting(), decision: 'approve' },
    });

    const desk = await openAs(params.username);
    await desk.goto('/broadcast');
    await (await site.client('demo_member2')).call(privateRoutes.request, { params, body: {} });
    await model.call(privateRoutes.accept, { params, body: {} });
    await expect(desk.getByText('Only your private show can see you')).toBeVisible();
    await button(viewer, 'Choose a video').click();
    await viewer.getByRole('button', { name: /Live show with demo_model2/ }).click();
    const players = [viewer, desk].map((page) =>
      page.getByRole('region', { name: 'Watch together' }).locator('video'),
    );
    for (const player of players) await expect.poll(() => framesIn(player)).toBeGreaterThan(5);
    await button(desk, 'Forward 10 seconds').click();
    // A quick machine records less than the jump.
    const shortfall = (one) => Math.min(one.duration, 10) - one.currentTime;
    for (const player of players)
      await expect.poll(() => player.evaluate(shortfall)).toBeLessThan(0.5);
    await button(viewer, 'Close the video').click();
    await expect(players[1]).toBeHidden();
  },
);

base(
  'a webcam of 720p is sent in layers, of which a viewer picks one',
  { tag: '@full' },
  async ({ openAs, site }) => {
    const [desk, viewer] = [await openAs('demo_model'), await openAs('demo_member')];
    await desk.goto('/broadcast');
    await button(desk, 'Go live').click();
    const member = await site.client('demo_member');
    const layers = () =>
      member.call(playRoutes.play, { params: { username: 'demo_model' }, body: {} }).then(
        ({ stream }) => stream.qualities.webrtc,
        () => [],
      );
    await expect.poll(async () => (await layers()).length).toBeGreaterThan(1);
    await viewer.goto('/demo_model');
    await expectMovingPicture(viewer, 'webrtc');

    await button(viewer, 'Video settings').click();
    await viewer
      .getByRole('menuitemradio', { name: /^\d+p$/ })
      .last()
      .click();
    const height = () =>
      playerOf(viewer)
        .locator('video')
        .first()
        .evaluate((one) => one.videoHeight || Infinity);
    await expect.poll(height).toBeLessThanOrEqual(180);
    await expectMovingPicture(viewer, 'webrtc');
    await chooseTransport(viewer, 'HLS');
    await expectMovingPicture(viewer, 'hls');
    await button(desk, 'Stop broadcast').click();
  },
);
