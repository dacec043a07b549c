import sharp from 'sharp';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { startTestSite } from '#server/testing/site.ts';
import {
  broadcastOf,
  connectObs,
  decodeHls,
  goLive,
  hlsFile,
  play,
} from '#server/testing/video.ts';

let site;
beforeAll(async () => {
  site = await startTestSite({ env: { FOOTLIGHT_MAX_BITRATE_KBPS: '3000' } });
});
afterAll(() => site.stop());

describe('a broadcast from OBS', () => {
  test.each([
    { audio: true, bFrames: false, hints: [] },
    { audio: false, bFrames: false, hints: ['no_audio'] },
    { audio: true, bFrames: true, hints: ['b_frames'] },
    { audio: false, bFrames: true, hints: ['b_frames', 'no_audio'] },
  ])(
    'plays over HLS with audio $audio and B-frames $bFrames',
    async ({ audio, bFrames, hints }) => {
      const model = await site.model();
      await goLive(model, { audio, bFrames });
      const stream = await play(await site.guest(), model);
      expect(stream).toMatchObject({ width: 320, height: 180, has_audio: audio });

      const decoded = await decodeHls(stream.hls_url);
      expect(decoded.errors).toBe('');
      expect(decoded.distinctPictures).toBeGreaterThan(20);
      expect(decoded.audioFrames > 0).toBe(audio);

      const { health } = await broadcastOf(model);
      expect(health).toMatchObject({ video_codec: 'h264', is_reencoded: bFrames });
      expect(health.hints.filter((hint) => hint !== 'low_frame_rate')).toEqual(hints);
      await expect
        .poll(async () => (await broadcastOf(model)).health.bitrate_kbps)
        .toBeGreaterThan(0);
    },
  );

  test.each([
    { hint: 'colour_format', options: { extra: ['-pix_fmt', 'yuv444p'] } },
    { hint: 'long_keyframe_interval', options: { keyframeSeconds: 6 } },
  ])('is re-encoded for its $hint', async ({ hint, options }) => {
    const model = await site.model();
    await goLive(model, options);
    const stream = await play(model, model);
    await expect
      .poll(async () => (await broadcastOf(model)).health)
      .toMatchObject({ is_reencoded: true, hints: expect.arrayContaining([hint]) });
    await expect.poll(async () => (await fetch(stream.hls_url)).text()).toContain('"avc1.42');
    expect((await decodeHls(stream.hls_url)).distinctPictures).toBeGreaterThan(20);
  });

  test('plays when its clock needs extended timestamps', async () => {
    const model = await site.model();
    await goLive(model, { extra: ['-output_ts_offset', '20000'] });
    const decoded = await decodeHls((await play(model, model)).hls_url);
    expect(decoded.errors).toBe('');
    expect(decoded.distinctPictures).toBeGreaterThan(20);
  });

  test.each([
    { reason: 'unsupported_video', options: { extra: ['-c:v', 'flv'] } },
    { reason: 'unsupported_audio', options: { extra: ['-c:a', 'pcm_s16le', '-ar', '44100'] } },
    { reason: 'picture_too_large', options: { size: '2048x1152', frameRate: 2 } },
    {
      reason: 'bitrate_too_high',
      options: { size: '640x360', extra: ['-vf', 'noise=alls=80:allf=t', '-qp', '8'] },
    },
  ])('is ended for $reason, which the console can read', async ({ reason, options }) => {
    const model = await site.model();
    await (
      await connectObs(model, options)
    ).exited;
    await expect
      .poll(() => broadcastOf(model))
      .toMatchObject({ video_status: 'offline', last_end: { reason, source: 'obs' } });
  });

  test('has a thumbnail that fits 320x240, for those who may see it', async () => {
    const model = await site.model();
    await goLive(model, { size: '640x360' });
    const { thumbnailUrl } = await site.stream.statusOf(site.platform.db.root, model.user.id);

    const response = await (await site.guest()).fetch(`${thumbnailUrl}?t=1`);
    expect(response.headers.get('content-type')).toBe('image/jpeg');
    const picture = sharp(Buffer.from(await response.arrayBuffer()));
    expect(await picture.metadata()).toMatchObject({ format: 'jpeg', width: 320, height: 180 });
    expect((await picture.stats()).channels[0].stdev).toBeGreaterThan(30);

    const unverified = await site.member({ age_verified_at: null });
    expect(await (await unverified.fetch(thumbnailUrl)).json()).toMatchObject({
      errorType: 'age_verification_required',
    });
  });
});

describe('the low-latency playlist', () => {
  test('holds a reload and a hinted part until they exist', async () => {
    const model = await site.model();
    await goLive(model);
    const { hls_url } = await play(model, model);
    const text = async (name) => (await fetch(hlsFile(hls_url, name))).text();
    const bytes = async (name) =>
      Buffer.from(await (await fetch(hlsFile(hls_url, name))).arrayBuffer());

    const first = await text();
    expect(first).toContain('CAN-BLOCK-RELOAD=YES');
    const hinted = /PRELOAD-HINT:TYPE=PART,URI="(.+)"/.exec(first)[1];
    expect((await bytes(hinted)).toString('latin1', 4, 8)).toBe('moof');

    const next = Number([...first.matchAll(/segment(\d+)/g)].at(-1)[1]) + 2;
    const later = await text(`live.m3u8?_HLS_msn=${next}`);
    const entry = later.split('PROGRAM-DATE-TIME').find((one) => one.includes(`segment${next}.`));
    const parts = [...entry.matchAll(/URI="(part\d+\.m4s)"/g)].map(([, name]) => bytes(name));
    expect(entry).toContain('INDEPENDENT=YES');
    expect(Buffer.concat(await Promise.all(parts)).equals(await bytes(`segment${next}.m4s`))).toBe(
      true,
    );

    const refused = {
      'live.m3u8?_HLS_msn=9999': 400,
      'live.m3u8?_HLS_part=1': 400,
      'live.m3u8?_HLS_msn=-1': 400,
      'part999999.m4s': 404,
      'segment999999.m4s': 404,
      'init7.mp4': 404,
      'close0.m4s': 404,
      '../other/live.m3u8': 404,
    };
    for (const [name, status] of Object.entries(refused)) {
      expect([name, (await fetch(hlsFile(hls_url, name))).status]).toEqual([name, status]);
    }
  });
});
