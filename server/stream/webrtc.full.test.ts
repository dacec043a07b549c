import { createRequire } from 'node:module';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { accountRoutes } from '#protocol/account/routes.ts';
import { broadcastRoutes } from '#protocol/stream/routes.ts';
import { startTestSite } from '#server/testing/site.ts';
import {
  broadcastOf,
  childrenOf,
  connectObs,
  decodeHls,
  goLive,
  hlsFile,
  killWhileLive,
  serveOneModel,
  outcomeOf,
  play,
  untilStatus,
} from '#server/testing/video.ts';
import { startVideoBrowser } from '#server/testing/video-tabs.ts';
import { launchOptions } from '../../e2e/support/chromium.ts';

let site, chrome;
beforeAll(async () => {
  site = await startTestSite();
  chrome = await startVideoBrowser(site.url, launchOptions);
});
afterAll(() => Promise.all([chrome?.close(), site?.stop()]));

const openTab = (client) => chrome.openTab(client);

async function untilMoving(tab) {
  const { frames } = await tab.seen();
  await expect.poll(async () => (await tab.seen()).frames).toBeGreaterThan(frames + 20);
}

async function watching(viewer, model) {
  const tab = await openTab(viewer);
  await expect.poll(() => tab.watch(model.user.username).then(() => 'ok', String)).toBe('ok');
  await untilMoving(tab);
  return tab;
}

async function webcam(model, options = {}) {
  const tab = await openTab(model);
  const streamName = await tab.publish({ codec: 'video/H264', audio: false, ...options });
  await expect
    .poll(() => broadcastOf(model))
    .toMatchObject({ video_status: 'online', stream_name: streamName });
  return { ...tab, streamName };
}

const untilCut = (tab) => expect.poll(async () => (await tab.seen()).isCut).toBe(true);

describe('Chromium decodes', () => {
  test.each([
    { audio: true, bFrames: false },
    { audio: false, bFrames: false },
    { audio: true, bFrames: true },
    { audio: false, bFrames: true },
  ])('OBS with audio $audio and B-frames $bFrames', async (options) => {
    const model = await site.model();
    await goLive(model, options);
    const seen = await (await watching(await site.guest(), model)).seen();
    expect(seen.width).toBe(320);
    expect(seen.audioPackets > 0).toBe(options.audio);
  });

  test.each([
    { codec: 'video/H264', audio: true },
    { codec: 'video/H264', audio: false },
    { codec: 'video/VP8', audio: true },
  ])('a $codec webcam with audio $audio, whose HLS follows a change of size', async (options) => {
    const model = await site.model();
    const camera = await webcam(model, options);
    const viewer = await watching(await site.guest(), model);
    expect((await viewer.seen()).audioPackets > 0).toBe(options.audio);

    const { hls_url } = await play(model, model);
    const before = await decodeHls(hls_url);
    expect(before.distinctPictures).toBeGreaterThan(5);
    expect(before.audioFrames > 0).toBe(options.audio);
    expect((await broadcastOf(model)).health).toMatchObject({
      width: 320,
      is_reencoded: options.codec === 'video/VP8',
    });

    await camera.resize(240, 426);
    await expect.poll(async () => (await viewer.seen()).width).toBe(240);
    await expect.poll(async () => (await fetch(hls_url)).text()).toContain('RESOLUTION=240x426');
    const playlist = await (await fetch(hlsFile(hls_url))).text();
    expect(playlist).toMatch(/#EXT-X-DISCONTINUITY\n#EXT-X-MAP/);
    expect(await sizeOfNewestPart(viewer.page, hls_url)).toBe('240x426');
  });
});

/** Decodes the newest keyframe with only the section that the playlist names for it. */
async function sizeOfNewestPart(page, hlsUrl) {
  const codecs = /CODECS="(.+)"/.exec(await (await fetch(hlsUrl)).text())[1];
  const playlist = await (await fetch(hlsFile(hlsUrl))).text();
  const files = [/MAP:URI="(.+)"/g, /URI="(.+)",INDEPENDENT/g].map((pattern) =>
    hlsFile(hlsUrl, [...playlist.matchAll(pattern)].at(-1)[1]),
  );
  return page.evaluate(
    async ({ codecs, files }) => {
      const next = (target, name) =>
        new Promise((resolve) => target.addEventListener(name, resolve));
      const [source, video] = [new MediaSource(), document.createElement('video')];
      video.src = URL.createObjectURL(source);
      await next(source, 'sourceopen');
      const buffer = source.addSourceBuffer(`video/mp4; codecs="${codecs}"`);
      for (const file of files) {
        buffer.appendBuffer(await (await fetch(file)).arrayBuffer());
        await next(buffer, 'updateend');
      }
      source.endOfStream();
      video.currentTime = buffer.buffered.start(0);
      await Promise.race([next(video, 'seeked'), next(video, 'error')]);
      return video.error?.message ?? `${video.videoWidth}x${video.videoHeight}`;
    },
    { codecs, files },
  );
}

test("hls.js plays on through a webcam's changes of size and a crash of ffmpeg", async () => {
  const model = await site.model();
  const camera = await webcam(model, { audio: true });
  const { page } = await openTab(model);
  await page.addScriptTag({
    path: createRequire(import.meta.url).resolve('hls.js/dist/hls.light.js'),
  });
  await page.evaluate(
    (url) => {
      const hls = new window.Hls();
      hls.loadSource(url);
      hls.attachMedia(document.querySelector('video'));
    },
    (await play(model, model)).hls_url,
  );
  const shown = () =>
    page.$eval('video', (video) => ({
      width: video.videoWidth,
      frames: video.getVideoPlaybackQuality().totalVideoFrames,
    }));

  for (const [width, height, crashes] of [
    [320, 180],
    [640, 360],
    [240, 426],
    [480, 270, true],
  ]) {
    if (crashes) process.kill((await childrenOf(process.pid, /-f sdp/))[0], 'SIGKILL');
    await camera.resize(width, height);
    await expect.poll(async () => (await shown()).width).toBe(width);
    const { frames } = await shown();
    await expect.poll(async () => (await shown()).frames).toBeGreaterThan(frames + 40);
  }
});

describe('a WebRTC viewer', () => {
  test('is cut off by logging out, and nobody else is', async () => {
    const [model, leaver] = [await site.model(), await site.member()];
    await goLive(model);
    const [leaving, staying] = [await watching(leaver, model), await watching(model, model)];
    await leaver.call(accountRoutes.logout, {});
    await untilCut(leaving);
    await untilMoving(staying);
  });

  test('keeps the picture for minutes without renewing anything', async () => {
    const model = await site.model();
    await goLive(model);
    const viewer = await watching(await site.member(), model);
    for (let step = 0; step < 6; step++) await site.advance(30_000);
    await untilMoving(viewer);
  });

  test('can watch OBS again, in the same epoch, after the media worker has crashed', async () => {
    const model = await site.model();
    await goLive(model);
    const { stream_name } = await broadcastOf(model);
    const [worker] = await childrenOf(process.pid, /mediasoup-worker/);
    process.kill(worker, 'SIGKILL');
    await expect
      .poll(() => childrenOf(process.pid, /mediasoup-worker/))
      .toEqual([expect.toSatisfy((pid) => pid !== worker)]);
    await watching(await site.guest(), model);
    expect(await broadcastOf(model)).toMatchObject({ video_status: 'online', stream_name });
  });
});

describe('a webcam', () => {
  test.each([
    { reason: 'connection_lost', mishap: (camera) => camera.page.goto('about:blank') },
    { reason: 'no_video', mishap: (camera) => camera.freeze() },
    {
      reason: 'server_restarted',
      mishap: async () =>
        process.kill((await childrenOf(process.pid, /mediasoup-worker/))[0], 'SIGKILL'),
    },
  ])('is waited for after $reason, and can resume', async ({ reason, mishap }) => {
    const model = await site.model();
    await mishap(await webcam(model));
    await expect
      .poll(() => broadcastOf(model), { timeout: 60_000 })
      .toMatchObject({ video_status: 'reconnecting', last_end: { reason } });
    await expect.poll(site.stream.health).toBe('ok');
    await webcam(model);
  });

  test('leaves no process behind when the server is killed', async () => {
    const { server, model, user } = await serveOneModel('embedded');
    await webcam(model);
    expect(await outcomeOf((await play(model, { user })).hls_url)).toBe('ok');
    await killWhileLive(server);
  });

  test('is stopped when its browser logs out', async () => {
    const model = await site.model();
    await webcam(model);
    const viewer = await watching(await site.guest(), model);
    await model.call(accountRoutes.logout, {});
    await untilCut(viewer);
    const status = async () =>
      (await site.stream.statusOf(site.platform.db.root, model.user.id)).status;
    await expect.poll(status).toBe('offline');
  });

  test('takes over from OBS only when the model says so, and then keeps OBS out', async () => {
    const model = await site.model();
    const obs = await goLive(model);
    const old = await play(model, model);
    await expect(webcam(model)).rejects.toThrow('already_live');

    const { streamName } = await webcam(model, { replaces: old.stream_name });
    await obs.exited;
    expect((await broadcastOf(model)).last_end).toMatchObject({
      reason: 'replaced',
      source: 'obs',
    });
    expect(await outcomeOf(old.hls_url)).toBe('stream_offline');
    expect(await (await connectObs(model)).exited).toContain('already live');

    await model.call(broadcastRoutes.stop, { body: { stream_name: old.stream_name } });
    await model.call(broadcastRoutes.rotateKey, {});
    expect(await broadcastOf(model)).toMatchObject({
      video_status: 'online',
      stream_name: streamName,
    });
    await model.call(broadcastRoutes.stop, { body: { stream_name: streamName } });
    await untilStatus(model, 'offline');
  });
});
