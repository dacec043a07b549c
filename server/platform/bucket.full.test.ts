import { randomBytes } from 'node:crypto';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { managerRoutes } from '#protocol/media/manager-routes.ts';
import { reviewRoutes } from '#protocol/media/upload-routes.ts';
import { tipRoutes } from '#protocol/tips/routes.ts';
import { runTask } from '#server/cli/tasks.ts';
import { startSeaweed } from '#server/testing/bucket.ts';
import { footlight } from '#server/testing/command.ts';
import { createStorage } from '#server/testing/databases.ts';
import * as media from '#server/testing/media.ts';
import { startTestSite, TEST_PASSWORD } from '#server/testing/site.ts';
import { memberWith } from '#server/testing/video.ts';
import { serveCommands } from './command-socket.ts';
import { openFiles } from './open-files.ts';

const scratch = mkdtempSync(join(tmpdir(), 'buckets-'));
let seaweed;
beforeAll(async () => void (seaweed = await startSeaweed()));
afterAll(async () => {
  await seaweed.stop();
  rmSync(scratch, { recursive: true });
});

async function start(options) {
  const site = await startTestSite(options);
  onTestFinished(site.stop);
  return site;
}

async function loggedIn(site, { user }) {
  const client = await site.guest();
  await client.logIn(user.username, TEST_PASSWORD);
  return client;
}

async function keysOf(files, prefix) {
  const keys = [];
  for await (const { key } of files.list(prefix)) keys.push(key);
  return keys.sort();
}

test.each(['folder', 'bucket'])('a %s keeps, lends, lists and deletes files', async (kind) => {
  const files = await openFiles(scratch, kind === 'bucket' ? await seaweed.newBucket() : {});
  const large = randomBytes(20 << 20);
  writeFileSync(join(scratch, 'large'), large);
  await files.moveIn('a/b/large.bin', join(scratch, 'large'));
  await files.put('a/small.txt', Buffer.from('0123456789'));
  await files.put('ab/other.txt', Buffer.from('.'));

  expect(existsSync(join(scratch, 'large'))).toBe(false);
  expect(await files.sizeOf('a/b/large.bin')).toBe(large.length);
  expect(
    await files.withPath('a/b/large.bin', async (path) => readFileSync(path).equals(large)),
  ).toBe(true);
  expect(String(await buffer(files.read('a/small.txt', { start: 2, end: 4 })))).toBe('234');
  expect(String(await buffer(files.read('a/small.txt', { start: 0, end: 0 })))).toBe('0');
  expect([await files.get('none'), await files.sizeOf('none')]).toEqual([undefined, undefined]);
  await expect(files.get('../a')).rejects.toThrow('Not a file key');

  expect(await keysOf(files, 'a')).toEqual(['a/b/large.bin', 'a/small.txt']);
  await files.deleteAll('a');
  await files.delete('none');
  expect(await keysOf(files)).toEqual(['ab/other.txt']);
});

test('a wrong key or bucket is named', async () => {
  const env = await seaweed.newBucket();
  await expect(openFiles(scratch, { ...env, FOOTLIGHT_S3_SECRET_KEY: 'guess' })).rejects.toThrow(
    'does not let this site in',
  );
  const FOOTLIGHT_S3_URL = new URL('/absent', env.FOOTLIGHT_S3_URL).href;
  await expect(openFiles(scratch, { ...env, FOOTLIGHT_S3_URL })).rejects.toThrow(
    'no bucket "absent"',
  );
});

test(
  'a video sent in turns to two processes plays, also from a backup that was taken under load',
  { timeout: 400_000 },
  async () => {
    const env = { ...(await seaweed.newBucket()), FOOTLIGHT_RATE_SPEND: '1000000/1' };
    const one = await start({ engine: 'postgres', env });
    const two = await start({ engine: 'embedded', env: { ...one.storage.env, ...env } });
    const [model, staff] = [await one.model(), await one.member({ roles: ['SITE_MOD'] })];
    const clients = [model, await loggedIn(two, model)];

    const clip = await media.clip();
    const address = await media.startUpload(model, clip.length, 'clip.mp4');
    const step = Math.ceil(clip.length / 4);
    for (let part = 0; part < 4; part++) {
      const bytes = new Uint8Array(clip.subarray(part * step, (part + 1) * step));
      await media.sendBytes(clients[part % 2], address, part * step, bytes);
    }
    const { id, status } = await media.untilProcessed(model, address);
    expect(status).toBe('ready');
    expect(await keysOf(one.platform.files, `uploads/${id}/pieces`)).toEqual([]);
    await model.call(managerRoutes.add, {
      body: { name: 'Pattern', token_price: 5, upload_ids: [id], attested: true },
    });

    async function framesAt(site) {
      const client = await loggedIn(site, staff);
      const { files } = await client.call(reviewRoutes.queue, { query: {} });
      const video = Buffer.from(await (await client.fetch(files[0].url)).arrayBuffer());
      const frames = await media.runOn('ffmpeg -i IN -map 0:v -f framecrc -', video);
      return String(frames).match(/^0,/gm).length;
    }
    expect(await framesAt(two)).toBe(30);

    await serveCommands(one.platform, (request) => runTask(one.platform.db, request));
    const tipper = await memberWith(one, 100_000);
    const file = join(scratch, 'site.backup');
    const passphrase = { FOOTLIGHT_BACKUP_PASSPHRASE: 'a passphrase' };
    const backup = footlight(['backup', file, '--data', one.storage.dataPath], {
      ...one.storage.env,
      ...env,
      ...passphrase,
    });
    const tip = { params: { recipient: model.user.username }, body: { amount: 1 } };
    while (backup.process.exitCode === null) await tipper.call(tipRoutes.send, tip);
    expect(await backup.ended).toMatchObject({ code: 0 });

    const storage = await createStorage('postgres', { isMigrated: false });
    onTestFinished(storage.remove);
    const restore = (bucket) =>
      footlight(['restore', file, '--data', storage.dataPath], {
        ...storage.env,
        ...bucket,
        ...passphrase,
      }).ended;
    expect((await restore(env)).output).toContain('The bucket is not empty');
    const bucket = await seaweed.newBucket();
    expect(await restore(bucket)).toMatchObject({ code: 0 });
    expect(await framesAt(await start({ storage, env: bucket }))).toBe(30);
  },
);
