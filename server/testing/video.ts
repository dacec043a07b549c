import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import getPort from 'get-port';
import { expect, onTestFinished } from 'vitest';
import { limitedRoutes, privateRoutes } from '#protocol/shows/routes.ts';
import { broadcastRoutes, playRoutes } from '#protocol/stream/routes.ts';
import type { BroadcastState, StreamRecord } from '#protocol/stream/video.ts';
import type { NewUser, User } from '../account/index.ts';
import { connectClient, type SiteClient } from '../platform/client.ts';
import { footlight, type RunningCommand } from './command.ts';
import { createStorage, type Engine, type Storage } from './databases.ts';
import { startObs, type Obs, type ObsOptions } from './obs.ts';
import { startTestSite, TEST_PASSWORD, type TestSite, type TestUser } from './site.ts';

const run = promisify(execFile);

export const broadcastOf = async (model: SiteClient): Promise<BroadcastState> =>
  (await model.call(broadcastRoutes.state, {})).broadcast;

export const untilStatus = (model: SiteClient, status: string): Promise<void> =>
  expect.poll(async () => (await broadcastOf(model)).video_status).toBe(status);

export async function memberWith(
  site: TestSite,
  tokens: number,
  fields?: Partial<NewUser>,
): Promise<TestUser> {
  const member = await site.member(fields);
  const gift = {
    kind: 'issue',
    type: 'purchase',
    funding: 'paid',
    userId: member.user.id,
    tokens,
  } as const;
  await site.platform.db.transaction((tx) => site.ledger.post(tx, [gift]));
  return member;
}

/** Starts OBS with the model's own key, for the length of the test. */
export async function connectObs(
  model: SiteClient,
  options: Partial<ObsOptions> = {},
): Promise<Obs> {
  const settings = await model.call(broadcastRoutes.settings, {});
  const obs = startObs({ ...settings.obs, ...options });
  onTestFinished(async () => void (await obs.crash()));
  return obs;
}

export async function goLive(model: SiteClient, options: Partial<ObsOptions> = {}): Promise<Obs> {
  const obs = await connectObs(model, options);
  await untilStatus(model, 'online');
  return obs;
}

export async function play(
  viewer: SiteClient,
  { user: { username } }: Pick<TestUser, 'user'>,
  token?: string,
): Promise<StreamRecord & { hls_url: string }> {
  const { stream } = await viewer.call(playRoutes.play, { params: { username }, body: { token } });
  return { ...stream, hls_url: stream.hls_url ?? '' };
}

/** An address beside the rendition's playlist. */
export const hlsFile = (hlsUrl: string, name = 'live.m3u8'): string =>
  new URL(`source/${name}`, hlsUrl).href;

/** `ok`, or the code of the refusal. It sends no cookie. */
export async function outcomeOf(url: string): Promise<string> {
  const response = await fetch(url);
  const body = await response.text();
  return response.ok ? 'ok' : (JSON.parse(body) as { errorType: string }).errorType;
}

export interface Decoded {
  distinctPictures: number;
  audioFrames: number;
  errors: string;
}

/** Plays two seconds with ffmpeg, an HLS client that knows nothing of low latency. */
export async function decodeHls(hlsUrl: string): Promise<Decoded> {
  const output = '-t 2 -map 0:v -map 0:a? -f framecrc -'.split(' ');
  const { stdout, stderr } = await run('ffmpeg', ['-v', 'error', '-i', hlsUrl, ...output]);
  const checksums = (track: number): string[] =>
    [...stdout.matchAll(new RegExp(`^${track},.*(0x\\w+)`, 'gm'))].map(([, sum = '']) => sum);
  return {
    distinctPictures: new Set(checksums(0)).size,
    audioFrames: checksums(1).length,
    errors: stderr,
  };
}

/** The live children of a process whose command line matches. */
export async function childrenOf(parent: number | undefined, command: RegExp): Promise<number[]> {
  const { stdout } = await run('ps', ['-A', '-ww', '-o', 'pid=,ppid=,command=']);
  return [...stdout.matchAll(/^\s*(\d+)\s+(\d+)\s+(.*)$/gm)]
    .filter(([, , ppid, line = '']) => Number(ppid) === parent && command.test(line))
    .map(([, pid]) => Number(pid));
}

/** A process that has ended but that nobody has collected yet counts as gone. */
export const isAlive = (pid: number): Promise<boolean> =>
  run('ps', ['-o', 'stat=', '-p', String(pid)]).then(
    ({ stdout }) => !stdout.trim().startsWith('Z'),
    () => false,
  );

/** `footlight serve` in a process of its own, with one model logged in. */
export async function serveOneModel(
  engine: Engine,
): Promise<{ server: RunningCommand; storage: Storage; model: SiteClient; user: User }> {
  const storage = await createStorage(engine);
  onTestFinished(storage.remove);
  const seeder = await startTestSite({ storage, mode: 'production' });
  const { user } = await seeder.model();
  await seeder.stop();

  const port = await getPort();
  const server = footlight(['serve', '--port', port, '--data', storage.dataPath], {
    ...storage.env,
    FOOTLIGHT_URL: `http://127.0.0.1:${port}`,
    FOOTLIGHT_SECRET: 'a secret for this test, and nowhere else',
    FOOTLIGHT_MEDIA_HOST: '127.0.0.1',
    FOOTLIGHT_RTMP_PORT: String(await getPort()),
    FOOTLIGHT_WEBRTC_PORT: String(await getPort()),
  });
  onTestFinished(() => void server.process.kill('SIGKILL'));
  const model = await connectClient(await server.ready());
  await model.logIn(user.username, TEST_PASSWORD);
  return { server, storage, model, user };
}

/** Kills a server with one broadcast, and expects its ffmpeg and its media worker to end too. */
export async function killWhileLive({ process: server }: RunningCommand): Promise<void> {
  const children = await childrenOf(server.pid, /ffmpeg|mediasoup-worker/);
  expect(children).toHaveLength(2);
  server.kill('SIGKILL');
  await expect.poll(() => Promise.all(children.map(isAlive))).toEqual([false, false]);
}

const untilShowRuns = ({ shows, platform }: TestSite, model: TestUser): Promise<void> =>
  expect.poll(() => shows.runningIn(platform.db.root, model.user.id)).toBeDefined();

/** Has the buyer ask for a private, and waits until the model has been told that it started. */
export async function startPrivate(
  site: TestSite,
  model: TestUser,
  buyer: TestUser,
): Promise<void> {
  const call = { params: { username: model.user.username }, body: {} };
  await buyer.call(privateRoutes.request, call);
  await model.call(privateRoutes.accept, call);
  await untilShowRuns(site, model);
}

/** Sells the buyer a ticket. Gives a function that starts the show, and waits for its cut. */
export async function sellTicket(
  site: TestSite,
  model: TestUser,
  buyer: TestUser,
): Promise<() => Promise<void>> {
  const terms = { ticket_price: 10, recording_price: 0, limited_message: '', minutes: 1 };
  await model.call(limitedRoutes.open, { body: { ...terms, refund_joined_minute_before_end: 0 } });
  await buyer.call(limitedRoutes.ticket, { params: { username: model.user.username }, body: {} });
  return async () => {
    await model.call(limitedRoutes.start, {});
    await untilShowRuns(site, model);
  };
}
