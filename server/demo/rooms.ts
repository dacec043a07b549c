import { spawn, type ChildProcess } from 'node:child_process';
import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { findUserByName, profileFileKey, type User } from '#server/account/index.ts';
import type { App } from '#server/app.ts';
import { SECOND } from '#server/platform/clock.ts';
import { OperatorError } from '#server/platform/settings.ts';
import { streamSettings } from '#server/stream/index.ts';
import { REGULARS } from './accounts.ts';
import { LOOP, renderLoop } from './art/index.ts';
import { PERSONAS, type Persona } from './personas.ts';

const LIVE_WITHIN_MS = 90 * SECOND;

async function modelOf({ platform }: App, { username }: Persona): Promise<User> {
  const model = await findUserByName(platform.db.root, username);
  if (!model) throw new Error(`The demo has no model named ${username}.`);
  return model;
}

export async function loopOf({ platform }: App, persona: Persona, ffmpeg: string): Promise<string> {
  const folder = join(platform.folder.path, 'loops');
  const outPath = join(folder, `${persona.username}.mp4`);
  await mkdir(folder, { recursive: true });
  if (!existsSync(outPath)) await renderLoop(persona, { ffmpeg, outPath });
  return outPath;
}

/** Publishes a file over RTMP for ever, as OBS would. It ends by itself if the server dies. */
function keepPublishing(app: App, model: User, ffmpeg: string, file: string): void {
  const { db, jobs, lifecycle } = app.platform;
  let encoder: ChildProcess | undefined;
  lifecycle.onStop(() => encoder?.kill('SIGKILL'));
  jobs.every(2 * SECOND, `demo room ${model.username}`, async () => {
    if (encoder) return;
    const { server, stream_key } = await app.stream.ingestFor(db.root, model);
    const flags = [
      '-v',
      'quiet',
      '-nostdin',
      '-re',
      '-stream_loop',
      '-1',
      '-i',
      file,
      '-c',
      'copy',
    ];
    encoder = spawn(ffmpeg, [...flags, '-f', 'flv', `${server}/${stream_key}`], {
      stdio: 'ignore',
    });
    encoder.on('error', () => {}).on('close', () => (encoder = undefined));
  });
}

/** Nobody sits at these rooms' consoles to press "Back to public" after a show. */
function returnAfterShows({ platform: { db, jobs }, stream }: App, model: User): void {
  let wasHeld = false;
  jobs.every(2 * SECOND, `demo hold ${model.username}`, async () => {
    const isHeld = (await stream.statusOf(db.root, model.id)).audience === 'held';
    if (isHeld && wasHeld) await db.transaction((tx) => stream.backToPublic(tx, model.id));
    wasHeld = isHeld;
  });
}

async function addOfflineVideo(app: App, persona: Persona, ffmpeg: string): Promise<void> {
  const { db, files } = app.platform;
  const { id, offline_video } = await modelOf(app, persona);
  if (offline_video) return;
  const video = { file: profileFileKey(id, 'offline.mp4'), width: LOOP.width, height: LOOP.height };
  await files.put(video.file, await readFile(await loopOf(app, persona, ffmpeg)));
  await db.transaction((tx) =>
    app.account.updateUser(tx, id, { offline_video: JSON.stringify(video) }),
  );
}

async function addSmallTalk(
  { platform, room }: App,
  model: User,
  roomNumber: number,
): Promise<void> {
  for (const { username, lines } of REGULARS) {
    const user = await findUserByName(platform.db.root, username);
    const line = lines[roomNumber % lines.length];
    if (!user || !line) continue;
    const place = { country: null, state: null };
    await room.say({ user, loginId: null, name: username, ip: '127.0.0.1', place }, model, line);
  }
}

/** Arranges for the first few personas to broadcast once the server has started. */
export async function prepareRooms(app: App, count: number): Promise<User[]> {
  if (count === 0 || app.platform.missingParts.some(({ part }) => part === 'ffmpeg')) return [];
  const { ffmpeg } = app.platform.settings(streamSettings);
  const last = PERSONAS.at(-1);
  if (last && count > 1) await addOfflineVideo(app, last, ffmpeg);

  return Promise.all(
    PERSONAS.slice(0, count).map(async (persona, roomNumber) => {
      const model = await modelOf(app, persona);
      const isFirstShow = !existsSync(
        join(app.platform.folder.path, 'loops', `${persona.username}.mp4`),
      );
      keepPublishing(app, model, ffmpeg, await loopOf(app, persona, ffmpeg));
      returnAfterShows(app, model);
      if (isFirstShow) await addSmallTalk(app, model, roomNumber);
      return model;
    }),
  );
}

export async function untilLive(
  { platform, stream }: App,
  models: User[],
  signal: AbortSignal,
): Promise<void> {
  const giveUpAt = Date.now() + LIVE_WITHIN_MS;
  for (const model of models) {
    while (
      !signal.aborted &&
      (await stream.statusOf(platform.db.root, model.id)).status !== 'online'
    ) {
      if (Date.now() > giveUpAt) {
        throw new OperatorError(
          `The demo room ${model.username} did not go live. Run again with FOOTLIGHT_LOG_LEVEL=debug to see why.`,
        );
      }
      await sleep(200);
    }
  }
}
