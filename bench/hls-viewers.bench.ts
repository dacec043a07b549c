import { spawn } from 'node:child_process';
import { createHmac, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Benchmark } from './support/benchmark.ts';
import { followHls, playlistFor, type Tally } from './support/hls-viewer.ts';
import { send } from './support/http.ts';
import { inWaves } from './support/pace.ts';
import { cpuSecondsOf, pidOf, printedBy } from './support/processes.ts';
import { theModelOf } from './support/real-site.ts';
import { forInformation, interleave, mediansOf, ratioAtMost } from './support/report.ts';
import { startTwinBroadcast } from './support/twin-broadcast.ts';

const VIEWERS = 200;
const JOIN_MS = 2000;
const ROUND_SECONDS = 10;
const ROUNDS = 5;
/** A part lasts at most a third of a second. */
const LEAST_PARTS = VIEWERS * ROUND_SECONDS * 3 * 0.95;

/** The share of one core, in percent, that each meter shows while everyone watches. */
async function whileWatching(urls: string[], meters: (() => number)[]): Promise<number[]> {
  const tally: Tally = { parts: 0, isOver: false };
  const watching = Promise.all(urls.map((url) => followHls(url, tally)));
  await Promise.race([watching, sleep(JOIN_MS)]);
  const [partsBefore, before] = [tally.parts, meters.map((read) => read())];
  await Promise.race([watching, sleep(ROUND_SECONDS * 1000)]);
  const shares = meters.map((read, at) => ((read() - (before[at] ?? 0)) / ROUND_SECONDS) * 100);
  if (tally.parts - partsBefore < LEAST_PARTS) throw new Error('The viewers missed some video.');
  tally.isOver = true;
  await watching;
  return shares;
}

export const measure: Benchmark = async (bench) => {
  const secret = randomUUID();
  const hook = spawn(process.execPath, [join(import.meta.dirname, 'peers/auth-hook.js'), secret]);
  const exited = once(hook, 'exit');
  bench.defer(() => (hook.kill(), exited));
  const authHTTPAddress = `http://127.0.0.1:${await printedBy(hook, /port (\d+)\./)}/`;
  const { site, peer } = await startTwinBroadcast(bench, {
    members: VIEWERS,
    peerConfig: { authMethod: 'http', authHTTPAddress },
  });

  const ourUrls = (): Promise<string[]> =>
    inWaves(site.members, (member) => playlistFor(site, member, theModelOf(site)));
  const peerUrls = site.members.map(
    ({ name }) =>
      `${peer.hlsUrl}?pass_token=${name}.${createHmac('sha256', secret).update(name).digest('base64url')}`,
  );
  for (const url of [
    (await ourUrls())[0]?.replace(/\/[^/]+(\/[^/]+)$/, '/forged$1') ?? '',
    `${peer.hlsUrl}?pass_token=a.b`,
  ]) {
    if (![401, 403].includes((await send(url)).status)) throw new Error(`${url} was not refused.`);
  }

  const sides = {
    ours: async () => whileWatching(await ourUrls(), [site.cpuSeconds]),
    peer: () => whileWatching(peerUrls, [peer.cpuSeconds, () => cpuSecondsOf(pidOf(hook))]),
  };
  await interleave(1, sides);
  const rounds = await interleave(ROUNDS, sides);
  const ours = rounds.ours.flat();
  const unit = '% of a core';
  return [
    ratioAtMost(1, {
      name: 'hls-viewers',
      unit,
      peerName: 'MediaMTX with its hook',
      ...mediansOf(
        ours,
        rounds.peer.map(([server = 0, checker = 0]) => server + checker),
      ),
    }),
    forInformation({
      name: 'hls-viewers-hook-aside',
      unit,
      peerName: "MediaMTX, its hook's process left out",
      ...mediansOf(
        ours,
        rounds.peer.map(([server = 0]) => server),
      ),
    }),
  ];
};
