import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import getPort from 'get-port';
import { cacheFolder, findProgram, isExecutable } from '#server/platform/tools.ts';
import { installFromCondaForge } from '../../scripts/setup/tests.ts';
import type { Bench } from '../support/benchmark.ts';
import { cpuSecondsOf, pidOf, printedBy } from '../support/processes.ts';

export interface MediaMtx {
  rtmpUrl: string;
  /** Its own player, which speaks WHEP. */
  pageUrl: string;
  hlsUrl: string;
  cpuSeconds: () => number;
}

function ensureProgram(): string {
  const folder = join(cacheFolder(), 'mediamtx');
  const program = findProgram('mediamtx') ?? join(folder, 'bin/mediamtx');
  if (!isExecutable(program) && !installFromCondaForge('mediamtx', folder, 'the video benchmarks'))
    throw new Error('This benchmark needs MediaMTX.');
  return program;
}

/** The peer for video, on loopback, with parts as long as ours. `more` joins its configuration. */
export async function startMediaMtx(bench: Bench, more: object = {}): Promise<MediaMtx> {
  const address = async (): Promise<string> => `127.0.0.1:${await getPort()}`;
  const config = {
    ...{ rtsp: false, srt: false, paths: { room: {} } },
    rtmpAddress: await address(),
    hlsAddress: await address(),
    hlsVariant: 'lowLatency',
    hlsAlwaysRemux: true,
    hlsPartDuration: '300ms',
    webrtcAddress: await address(),
    webrtcLocalUDPAddress: await address(),
    webrtcIPsFromInterfaces: false,
    webrtcAdditionalHosts: ['127.0.0.1'],
    ...more,
  };
  const cwd = await mkdtemp(join(bench.folder, 'mediamtx-'));
  await writeFile(join(cwd, 'mediamtx.yml'), JSON.stringify(config));
  const server = spawn(ensureProgram(), ['mediamtx.yml'], {
    cwd,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const exited = once(server, 'exit');
  bench.defer(() => (server.kill(), exited));
  await printedBy(server, /(\[WebRTC\] (?:listener opened|started))/);
  server.stdout.resume();
  return {
    rtmpUrl: `rtmp://${config.rtmpAddress}/room`,
    pageUrl: `http://${config.webrtcAddress}/room/`,
    hlsUrl: `http://${config.hlsAddress}/room/index.m3u8`,
    cpuSeconds: () => cpuSecondsOf(pidOf(server)),
  };
}
