import { execFileSync } from 'node:child_process';
import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import sharp from 'sharp';
import { expect, onTestFinished, test } from 'vitest';
import { usernameFault } from '#protocol/account/rules.ts';
import { PERSONAS } from '../personas.ts';
import { avatarFor, LOOP, offlinePictureFor, renderLoop } from './index.ts';

const first = PERSONAS[0]!;

test('every persona has a name that could sign up, and an avatar of their own', async () => {
  expect(PERSONAS.filter(({ username }) => usernameFault(username))).toEqual([]);
  const avatars = await Promise.all(PERSONAS.map(avatarFor));
  expect(new Set(avatars.map((avatar) => avatar.toString('hex'))).size).toBe(PERSONAS.length);
});

test('an offline picture is a 16:9 WebP, and the same every time', async () => {
  const picture = await offlinePictureFor(first);
  expect(await sharp(picture).metadata()).toMatchObject({
    format: 'webp',
    width: 960,
    height: 540,
  });
  expect(picture.equals(await offlinePictureFor(first))).toBe(true);
});

test('a loop moves in every frame, with a key frame each second and no B-frames', async () => {
  const folder = await mkdtemp(join(tmpdir(), 'footlight-loop-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  const outPath = join(folder, 'loop.mp4');
  await renderLoop(first, { ffmpeg: 'ffmpeg', outPath });
  expect(await readdir(folder)).toEqual(['loop.mp4']);

  const run = (command: string, args: string) =>
    execFileSync(command, ['-v', 'error', '-i', outPath, ...args.split(' ')]).toString();
  const types = run('ffprobe', '-select_streams v -show_entries frame=pict_type -of csv=p=0');
  expect(types.replace(/[^IPB]/g, '')).toBe(
    'I'.padEnd(LOOP.framesPerSecond, 'P').repeat(LOOP.seconds),
  );
  const digests = run('ffmpeg', '-an -f framemd5 -').match(/\b[0-9a-f]{32}\b/g);
  expect(new Set(digests).size).toBe(LOOP.framesPerSecond * LOOP.seconds);
});
