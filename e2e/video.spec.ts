import { accountRoutes } from '#protocol/account/routes.ts';
import { broadcastRoutes } from '#protocol/stream/routes.ts';
import { startObs } from '#server/testing/obs.ts';
import { expect, expectAccessible, PHONE, test as base } from './support/fixtures.ts';
import { startDemoSite } from './support/site.ts';
import { chooseTransport, expectMovingPicture, playerOf } from './support/video.ts';

const ROOM = '/demo_model2';

const test = base.extend({
  /** The model's own API client. Their room is left offline. */
  async model({ site }, use) {
    const client = await site.client('demo_model2');
    await use(client);
    await client.call(broadcastRoutes.stop, { body: {} });
  },
  /** Starts ffmpeg in OBS's place. */
  async encode({ model }, use) {
    const encoders = [];
    await use(async (options) => {
      const { obs } = await model.call(broadcastRoutes.settings, {});
      encoders.push(startObs({ ...obs, ...options }));
      return encoders.at(-1);
    });
    await Promise.all(encoders.map((encoder) => encoder.stop()));
  },
  /** Opens the console with a small picture. `prepare` runs in the page first. */
  async openConsole({ openAs, model }, use) {
    await use(async ({ prepare = () => {}, ...options } = {}) => {
      const page = await openAs((await model.identity()).user.username, options);
      await page.addInitScript(() => {
        const choice = { cameraId: null, microphoneId: null, facing: 'user', quality: '360p' };
        localStorage['footlight.camera'] ??= JSON.stringify(choice);
      });
      await page.addInitScript(prepare);
      await page.goto('/broadcast');
      return page;
    });
  },
  async watch({ openAs }, use) {
    await use(async (prepare, who = 'demo_member') => {
      const page = await openAs(who);
      await prepare?.(page);
      await page.goto(ROOM);
      return page;
    });
  },
});

const button = (page, name) => page.getByRole('button', { name, exact: true });
const statusOf = (page) => page.locator('[data-broadcast]');
const video = (page) => playerOf(page).locator('video');

async function goLive(page) {
  await button(page, 'Go live').click();
  await expect(statusOf(page)).toHaveText('Live');
}

async function expectBothPaths(viewer) {
  await expectMovingPicture(viewer, 'webrtc');
  await chooseTransport(viewer, 'HLS');
  await expectMovingPicture(viewer, 'hls');
}

/** Keeps every camera track and peer connection of a page where a test can see it. */
function recordMedia() {
  Object.assign(window, { tracks: [], connections: [] });
  const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
  navigator.mediaDevices.getUserMedia = async (constraints) => {
    const stream = await open(constraints);
    window.tracks.push(...stream.getTracks());
    return stream;
  };
  window.RTCPeerConnection = class extends RTCPeerConnection {
    constructor(settings) {
      super(settings);
      window.connections.push(this);
    }
  };
}

const held = (page) =>
  page.evaluate(() => ({
    tracks: window.tracks.filter((track) => track.readyState === 'live').length,
    connections: window.connections.filter((each) => each.signalingState !== 'closed').length,
  }));

/** While `isUp`, a viewer learns of no address for WebRTC, as if a firewall were in the way. */
async function raiseFirewall(page, firewall = { isUp: true }) {
  await page.route('**/video/viewers', async (route) => {
    const response = await route.fetch();
    const json = await response.json();
    if (response.ok() && firewall.isUp) json.transport.iceCandidates = [];
    await route.fulfill({ response, json });
  });
}

test.describe('from a webcam', () => {
  test('a model goes live, is seen on both paths, changes devices, and stops @full', async ({
    openConsole,
    watch,
  }) => {
    const desk = await openConsole({ prepare: recordMedia });
    await expect(desk.getByText('only you can see this')).toBeVisible();
    await expect
      .poll(async () => Number(await desk.getByRole('meter').getAttribute('aria-valuenow')), {
        intervals: [50],
      })
      .toBeGreaterThan(0);
    await goLive(desk);
    await expect(desk.getByRole('timer')).toHaveText(/^0:00:\d\d$/);
    await expect(desk.getByRole('region', { name: 'Connection health' })).toContainText('640×360');

    const viewer = await watch();
    await expectBothPaths(viewer);

    await button(desk, 'Mute microphone').click();
    await desk.getByLabel('Quality').selectOption('480p');
    await expect.poll(() => video(viewer).evaluate((each) => each.videoHeight)).toBe(480);
    await expectMovingPicture(viewer, 'hls');
    const sent = () =>
      window.connections
        .at(-1)
        .getSenders()
        .map(({ track }) => `${track.kind} ${track.readyState} ${track.enabled}`);
    expect((await desk.evaluate(sent)).sort()).toEqual(['audio live false', 'video live true']);
    await expectAccessible(desk);

    await button(desk, 'Stop broadcast').click();
    await expect(statusOf(desk)).toHaveText('Offline');
    await expect(playerOf(viewer)).toHaveCount(0);
    await expect.poll(() => held(desk)).toEqual({ tracks: 2, connections: 0 });
  });

  test('a phone with no microphone goes live, mends a break, and asks before leaving @full', async ({
    openConsole,
    watch,
    model,
  }) => {
    const desk = await openConsole({
      ...PHONE,
      prepare: `(${recordMedia})(); (${() => {
        const open = navigator.mediaDevices.getUserMedia;
        navigator.mediaDevices.getUserMedia = (wanted) =>
          wanted.audio ? Promise.reject(new DOMException('', 'NotFoundError')) : open(wanted);
      }})()`,
    });
    await expect(desk.getByText('Viewers will hear no sound')).toBeVisible();
    await goLive(desk);
    const viewer = await watch();
    await expectMovingPicture(viewer, 'webrtc');
    await expectAccessible(desk);

    const state = async () => (await model.call(broadcastRoutes.state, {})).broadcast;
    const before = await state();
    await desk.evaluate(() => window.connections.at(-1).close());
    await expect.poll(state).toMatchObject({
      video_status: 'online',
      stream_name: expect.not.stringMatching(before.stream_name),
    });
    await expectMovingPicture(viewer, 'webrtc');

    const home = desk.locator('header a[href="/"]').first();
    await home.click();
    await button(desk, 'Stay live').click();
    await expect(statusOf(desk)).toHaveText('Live');
    await home.click();
    await button(desk, 'End and leave').click();
    await expect(desk).toHaveURL('/');
    await expect.poll(state).toMatchObject({ video_status: 'offline' });
    await expect.poll(() => held(desk)).toEqual({ tracks: 0, connections: 0 });
  });

  test('of two broadcasts one survives, and the other is told why @full', async ({
    openConsole,
    watch,
    encode,
  }) => {
    const first = await openConsole();
    await goLive(first);
    await (
      await encode()
    ).exited;
    await expect(first.getByText('An encoder was turned away')).toBeVisible();

    const second = await openConsole();
    await button(second, 'Go live').click();
    await button(second, 'Use this camera instead').click();
    await expect(first.getByText('Another broadcast from your account took over')).toBeVisible();
    await first.close();
    await expectMovingPicture(await watch(), 'webrtc');
    await expect(button(second, 'Stop broadcast')).toBeVisible();
  });

  test('a denied camera gets a message that says what to do', async ({ openConsole }) => {
    const desk = await openConsole({ permissions: [] });
    await expect(desk.getByRole('alert')).toContainText('allow the camera for this site');
    await expect(button(desk, 'Go live')).toBeDisabled();
    await desk.context().grantPermissions(['camera', 'microphone']);
    await button(desk, 'Try again').click();
    await expect(button(desk, 'Go live')).toBeEnabled();
  });

  test('a missing camera, a busy one and an insecure page each get their own advice', async ({
    openConsole,
  }) => {
    const desk = await openConsole({
      prepare: () => {
        navigator.mediaDevices.getUserMedia = () =>
          Promise.reject(new DOMException('', window.failure ?? 'NotFoundError'));
      },
    });
    await expect(desk.getByRole('alert')).toContainText('Plug in a camera');
    await desk.evaluate(() => (window.failure = 'NotReadableError'));
    await button(desk, 'Try again').click();
    await expect(desk.getByRole('alert')).toContainText('Close other programs');
    await desk.evaluate(() => {
      Object.defineProperty(window, 'isSecureContext', { value: false });
      delete Navigator.prototype.mediaDevices;
    });
    await button(desk, 'Try again').click();
    await expect(desk.getByRole('alert')).toContainText('https://');
  });

  test('a camera that opens after the model has left is released at once', async ({
    openConsole,
  }) => {
    const desk = await openConsole({
      prepare: `(${recordMedia})(); (${() => {
        const open = navigator.mediaDevices.getUserMedia;
        navigator.mediaDevices.getUserMedia = (wanted) =>
          new Promise((allow) => (window.allow = allow)).then(() => open(wanted));
      }})()`,
    });
    await expect(desk.getByText('Opening your camera')).toBeVisible();
    await desk.getByRole('tab', { name: 'OBS' }).click();
    await desk.evaluate(() => window.allow());
    await expect
      .poll(() => desk.evaluate(() => window.tracks.map((track) => track.readyState)))
      .toEqual(['ended', 'ended']);
  });

  test('those who may not broadcast are told why', async ({ openAs }) => {
    for (const [who, text] of [
      ['demo_member', 'Only models can broadcast'],
      ['demo_applicant', 'being reviewed'],
    ]) {
      const page = await openAs(who);
      await page.goto('/broadcast');
      await expect(page.getByText(text)).toBeVisible();
    }
  });
});

test.describe('from OBS', () => {
  for (const bFrames of [false, true]) {
    for (const audio of [true, false]) {
      const name = `${bFrames ? 'with' : 'without'} B-frames, ${audio ? 'with' : 'without'} sound`;
      const tag = bFrames === audio ? [] : ['@full'];
      test(`${name}: both paths play`, { tag }, async ({ encode, watch }) => {
        await encode({ bFrames, audio });
        const viewer = await watch();
        await expectBothPaths(viewer);
        await expect(button(viewer, 'Turn on sound')).toHaveCount(audio ? 1 : 0);
      });
    }
  }

  test('the console gives the key, monitors the picture, and replaces the key @full', async ({
    openConsole,
    encode,
  }) => {
    const desk = await openConsole();
    await desk.getByRole('tab', { name: 'OBS' }).click();
    const key = desk.getByRole('textbox', { name: 'Stream key' });
    await expect(key).toHaveValue(/^•+$/);
    await button(desk, 'Show stream key').click();
    const stream_key = await key.inputValue();
    const server = await desk.getByRole('textbox', { name: 'Server' }).inputValue();

    const encoder = await encode({ server, stream_key, bFrames: true });
    await expectMovingPicture(desk, 'webrtc');
    await expect(desk.getByText('Your video has B-frames')).toBeVisible();
    await expectAccessible(desk);

    await button(desk, 'Replace key').click();
    await button(desk.getByRole('dialog'), 'Replace key').click();
    await encoder.exited;
    await expect(desk.getByText('Paste the new one into OBS')).toBeVisible();
    await button(desk, 'Show stream key').click();
    await expect(key).not.toHaveValue(stream_key);
  });
});

test.describe('the player', () => {
  test.beforeEach(({ encode }) => encode());

  test('falls back to HLS and returns, with a picture on screen throughout @full', async ({
    watch,
  }) => {
    const firewall = { isUp: false };
    const viewer = await watch(async (page) => {
      await page.addInitScript(recordMedia);
      await raiseFirewall(page, firewall);
    });
    await expectMovingPicture(viewer, 'webrtc');
    await playerOf(viewer).evaluate((player) => {
      const seen = (window.seen = { pictures: 0, gaps: 0 });
      const shows = (layer) =>
        layer.tagName === 'CANVAS' || (layer.style.opacity === '1' && layer.videoWidth > 0);
      (function look() {
        seen[[...player.querySelectorAll('video, canvas')].some(shows) ? 'pictures' : 'gaps']++;
        requestAnimationFrame(look);
      })();
    });

    firewall.isUp = true;
    await viewer.evaluate(() => window.connections.forEach((each) => each.close()));
    await expectMovingPicture(viewer, 'hls');
    firewall.isUp = false;
    await expectMovingPicture(viewer, 'webrtc');
    await expect(video(viewer)).toHaveCount(1);
    expect(await viewer.evaluate(() => window.seen)).toEqual({
      pictures: expect.any(Number),
      gaps: 0,
    });

    await viewer.locator('header a[href="/"]').first().click();
    await expect.poll(() => held(viewer)).toEqual({ tracks: 0, connections: 0 });
  });

  test('says so when nothing can play, and recovers by itself @full', async ({ watch }) => {
    const viewer = await watch(async (page) => {
      await raiseFirewall(page);
      await page.route('**/video/hls/**', (route) => route.abort());
    });
    await expect(playerOf(viewer).getByRole('alert')).toContainText('not coming through', {
      timeout: 60_000,
    });
    await viewer.unroute('**/video/hls/**');
    await expectMovingPicture(viewer, 'hls');
  });

  test('starts muted where sound needs a click, and turns it on in one tap @full', async ({
    watch,
  }) => {
    const viewer = await watch((page) =>
      page.addInitScript(() => {
        localStorage['footlight.sound'] ??= JSON.stringify({ volume: 0.5, isOn: true });
        // Chromium's rule. Its own counts anything that a test evaluates as a click.
        const { play } = HTMLMediaElement.prototype;
        addEventListener('click', () => (HTMLMediaElement.prototype.play = play), true);
        HTMLMediaElement.prototype.play = function () {
          if (this.muted) return play.call(this);
          this.pause();
          return Promise.reject(new DOMException('', 'NotAllowedError'));
        };
      }),
    );
    const sound = () => video(viewer).evaluate(({ muted, volume }) => ({ muted, volume }));
    await expectMovingPicture(viewer, 'webrtc');
    expect(await sound()).toEqual({ muted: true, volume: 0.5 });
    await button(viewer, 'Turn on sound').click();
    expect(await sound()).toEqual({ muted: false, volume: 0.5 });

    // As when headphones are unplugged.
    await video(viewer).evaluate((each) => each.pause());
    await expect.poll(sound).toEqual({ muted: true, volume: 0.5 });
    await button(viewer, 'Turn on sound').click();

    await viewer.keyboard.press('ArrowDown');
    await viewer.keyboard.press('m');
    expect(await sound()).toEqual({ muted: true, volume: 0.4 });
    await viewer.keyboard.press('f');
    await expect(viewer.locator('[data-transport]:fullscreen')).toBeVisible();
    await viewer.reload();
    await expectMovingPicture(viewer, 'webrtc');
    expect(await sound()).toEqual({ muted: true, volume: 0.4 });
  });

  test('jumps back to live after a hidden tab @full', async ({ watch }) => {
    const viewer = await watch();
    await chooseTransport(viewer, 'HLS');
    await expectMovingPicture(viewer, 'hls');
    const behind = () =>
      video(viewer).evaluate(
        ({ buffered, currentTime }) => buffered.end(buffered.length - 1) - currentTime,
      );

    // A headless tab is never hidden, so this does what a browser does to a muted video then.
    await video(viewer).evaluate((each) => {
      Object.defineProperty(document, 'hidden', { value: true, configurable: true });
      each.pause();
      each.addEventListener('seeked', () => (window.hasJumped = true));
    });
    await expect.poll(behind).toBeGreaterThan(6);
    await viewer.evaluate(() => {
      delete document.hidden;
      document.dispatchEvent(new Event('visibilitychange'));
    });
    await expect.poll(() => viewer.evaluate(() => window.hasJumped)).toBe(true);
    await expect.poll(behind).toBeLessThan(3);
    await expectMovingPicture(viewer, 'hls');
  });

  test("uses the browser's own HLS where there is no MediaSource, as on an iPhone", async ({
    watch,
  }) => {
    const viewer = await watch((page) => page.addInitScript(() => delete window.MediaSource));
    await chooseTransport(viewer, 'HLS');
    await expectMovingPicture(viewer, 'hls');
    await expect(video(viewer)).toHaveAttribute('src', /index\.m3u8$/);
    await expect(video(viewer)).toHaveAttribute('playsinline');
  });
});

test('logging out in another tab cuts the video, where guests may not watch @full', async ({
  browser,
}) => {
  const site = await startDemoSite({ FOOTLIGHT_GUESTS_MAY_WATCH: 'false' });
  const context = await browser.newContext({ baseURL: site.url });
  try {
    const member = await site.client('demo_member');
    await context.addCookies(
      [...member.cookies].map(([name, value]) => ({ name, value, url: site.url })),
    );
    const [direct, buffered] = [await context.newPage(), await context.newPage()];
    await direct.goto('/demo_live');
    await expectMovingPicture(direct, 'webrtc');
    await buffered.goto('/demo_live');
    await chooseTransport(buffered, 'HLS');
    await expectMovingPicture(buffered, 'hls');

    await member.call(accountRoutes.logout, {});
    for (const page of [direct, buffered]) {
      await expect(
        page.getByRole('main').getByRole('button', { name: 'Log in' }).first(),
      ).toBeVisible();
      await expect(page.locator('main video, main canvas')).toHaveCount(0);
    }
  } finally {
    await context.close();
    await site.stop();
  }
});
