import { execFile } from 'node:child_process';
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { broadcastRoutes } from '#protocol/stream/routes.ts';
import { startTestSite } from '#server/testing/site.ts';
import { decodeHls, goLive, outcomeOf, play } from '#server/testing/video.ts';

let site;
beforeAll(async () => (site = await startTestSite()));
afterAll(() => site?.stop());

const textOf = async (url) => (await fetch(url)).text();
const transcoders = async () =>
  (await site.platform.metrics.getSingleMetric('footlight_transcoders').get()).values[0].value;

/** The size and the first video time of one segment. */
async function probe(playlistUrl, sequence) {
  const options = '-v error -select_streams v -show_entries frame=height,pts_time -of json pipe:0';
  const probing = promisify(execFile)('ffprobe', options.split(' '));
  for (const name of ['init0.mp4', `segment${sequence}.m4s`]) {
    probing.child.stdin.write(
      Buffer.from(await (await fetch(new URL(name, playlistUrl))).arrayBuffer()),
    );
  }
  probing.child.stdin.end();
  const [{ height, pts_time }] = JSON.parse((await probing).stdout).frames;
  return { height, seconds: Number(pts_time) };
}

test('a lower rendition runs only while it is watched, in step with the source', async () => {
  const model = await site.model();
  await goLive(model, { size: '640x360', frameRate: 10 });
  const record = await play(await site.member(), model);
  expect(record).toMatchObject({ quality_renditions: 2, qualities: { hls: [360, 240] } });
  expect(record).toMatchObject({ rewind_url: null, is_vr: false });
  const { hls_url } = record;
  expect((await textOf(hls_url)).match(/RESOLUTION=\w+/g)).toEqual([
    'RESOLUTION=640x360',
    'RESOLUTION=426x240',
  ]);
  const [source, lower] = ['source', '240p'].map((name) => new URL(`${name}/live.m3u8`, hls_url));
  await textOf(`${source}?_HLS_msn=2`);
  await textOf(`${source}?_HLS_msn=4`);
  expect(await transcoders()).toBe(0);

  const decoded = await decodeHls(`${hls_url}?quality=240`);
  expect(decoded.distinctPictures).toBeGreaterThan(10);
  expect(decoded.audioFrames).toBeGreaterThan(10);
  expect(await transcoders()).toBe(1);
  const [, newest] = [...(await textOf(lower)).matchAll(/^segment(\d+)/gm)].at(-1);
  const [big, small] = await Promise.all([source, lower].map((url) => probe(url, newest)));
  expect(small).toEqual({ height: 240, seconds: expect.closeTo(big.seconds, 2) });
  expect(await outcomeOf(new URL('480p/live.m3u8', hls_url))).toBe('not_found');

  await site.advance(20_000);
  await expect.poll(transcoders).toBe(0);
});

test('a room with the flags can be rewound until its picture is held, and is marked as VR', async () => {
  const model = await site.model({ flags: ['dvr', 'vr'] });
  await goLive(model);
  const { rewind_url, is_vr } = await play(await site.member(), model);
  expect(is_vr).toBe(true);
  await expect.poll(() => textOf(rewind_url)).toContain('segment2.m4s');
  expect(await textOf(`${rewind_url}?behind=1`)).toContain('TIME-OFFSET=-1.000');
  expect((await decodeHls(rewind_url)).distinctPictures).toBeGreaterThan(15);

  await model.call(broadcastRoutes.takeBreak, {});
  await expect.poll(() => readdir(join(site.storage.dataPath, 'rewind'))).toEqual([]);
  expect(await outcomeOf(rewind_url)).toBe('stream_offline');
  await expect(play(await site.member(), model)).rejects.toMatchObject({ code: 'stream_held' });
  expect((await play(model, model)).rewind_url).toBeNull();
});
