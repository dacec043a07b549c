import { once } from 'node:events';
import { createServer } from 'node:net';
import { describe, expect, onTestFinished, test } from 'vitest';
import { broadcastRoutes, playRoutes } from '#protocol/stream/routes.ts';
import { createStorage } from '#server/testing/databases.ts';
import { ENGINES, startTestSite } from '#server/testing/site.ts';
import {
  broadcastOf,
  childrenOf,
  decodeHls,
  goLive,
  hlsFile,
  isAlive,
  killWhileLive,
  serveOneModel,
  play,
} from '#server/testing/video.ts';

async function start(options) {
  const site = await startTestSite(options);
  onTestFinished(site.stop);
  return site;
}

test.each([
  ['crashed', 'SIGKILL'],
  ['hung', 'SIGSTOP'],
])('a %s ffmpeg is replaced, and the same playlist plays on', async (_name, signal) => {
  const model = await (await start()).model();
  await goLive(model);
  const { hls_url } = await play(model, model);
  const [converter] = await childrenOf(process.pid, /-f tee/);
  process.kill(converter, signal);

  const playlist = async () => (await fetch(hlsFile(hls_url))).text();
  await expect.poll(playlist, { timeout: 60_000 }).toMatch(/init1\.mp4(.*#EXTINF){3}/s);
  expect((await decodeHls(hls_url)).distinctPictures).toBeGreaterThan(20);
  expect(await isAlive(converter)).toBe(false);
});

test.each(ENGINES)('on %s, kill -9 leaves no child running and no room live', async (engine) => {
  const { server, storage, model, user } = await serveOneModel(engine);
  expect(server.output()).toContain('Set FOOTLIGHT_WEBRTC_ANNOUNCED_ADDRESS');
  await goLive(model);
  await killWhileLive(server);

  const site = await start({ storage, mode: 'production' });
  const status = async () => (await site.stream.statusOf(site.platform.db.root, user.id)).status;
  await site.advance(16_000);
  expect(await status()).toBe('reconnecting');
  await site.advance(30_000);
  expect(await status()).toBe('offline');
});

describe('the server starts with what remains', () => {
  test('without ffmpeg', async () => {
    const site = await start({ env: { FOOTLIGHT_FFMPEG: '/nowhere/ffmpeg' } });
    expect(site.platform.missingParts.find(({ part }) => part === 'ffmpeg')).toMatchObject({
      effect: expect.stringContaining('/nowhere/ffmpeg'),
      remedy: expect.stringContaining('FOOTLIGHT_FFMPEG'),
    });
    expect(site.stream.health()).toBe('degraded');
    const model = await site.model();
    expect((await model.call(broadcastRoutes.settings, {})).available).toEqual({
      webrtc: true,
      obs: false,
    });
    await model.call(broadcastRoutes.openWebcam, { body: {} });
    expect((await broadcastOf(model)).video_status).toBe('starting');
  });

  test('without the media worker', async () => {
    const site = await start({ env: { MEDIASOUP_WORKER_BIN: '/nowhere/worker' } });
    expect(site.platform.missingParts.find(({ part }) => part === 'mediaWorker')).toMatchObject({
      remedy: expect.stringContaining('MEDIASOUP_WORKER_BIN'),
    });
    const model = await site.model();
    await expect(model.call(broadcastRoutes.openWebcam, { body: {} })).rejects.toMatchObject({
      code: 'webrtc_off',
    });
    await goLive(model);
    const { stream, rtpCapabilities } = await model.call(playRoutes.play, {
      params: { username: model.user.username },
      body: {},
    });
    expect(rtpCapabilities).toBeNull();
    expect((await decodeHls(stream.hls_url)).audioFrames).toBeGreaterThan(0);
  });
});

test.each(['FOOTLIGHT_RTMP_PORT', 'FOOTLIGHT_WEBRTC_PORT'])(
  'a busy %s is named',
  async (setting) => {
    const squatter = createServer().listen(0, '127.0.0.1');
    onTestFinished(() => void squatter.close());
    await once(squatter, 'listening');
    const { port } = squatter.address();
    const storage = await createStorage('embedded');
    onTestFinished(storage.remove);
    await expect(startTestSite({ storage, env: { [setting]: String(port) } })).rejects.toThrow(
      `Port ${port} is already in use. Stop the program that has it, or choose another with ${setting}.`,
    );
    await expect.poll(() => childrenOf(process.pid, /mediasoup-worker/)).toEqual([]);
  },
);
