import { spawnSync } from 'node:child_process';
import {
  chmodSync,
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  renameSync,
  rmSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { release } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { PROJECT_ROOT } from '#server/platform/build.ts';
import { cachedWorkerPath, isExecutable, MEDIASOUP_VERSION } from '#server/platform/tools.ts';
import { run, say } from './shell.ts';
import { installSystemPackages } from './system-packages.ts';

const DOWNLOAD_TIMEOUT_MS = 60_000;
const BUILD_PACKAGES = [
  ...['g++', 'make', 'pkg-config', 'libssl-dev', 'libuv1-dev', 'libsrtp2-dev', 'libusrsctp-dev'],
  ...['libabsl-dev', 'libflatbuffers-dev', 'flatbuffers-compiler'],
];

/** A worker that starts at all exits with this when run by hand, for want of its environment. */
const EXIT_WITHOUT_ENVIRONMENT = 41;
const starts = (worker: string): boolean =>
  spawnSync(worker, { env: {} }).status === EXIT_WITHOUT_ENVIRONMENT;

function findPackage(): string | undefined {
  const folders = createRequire(import.meta.url).resolve.paths('mediasoup') ?? [];
  return folders
    .map((folder) => join(folder, 'mediasoup'))
    .find((folder) => existsSync(join(folder, 'worker')));
}

/** npm drops an optional package whose install script fails, as mediasoup's does when offline. */
function ensurePackage(): string | undefined {
  if (!findPackage()) {
    say('fetching mediasoup');
    const flags = ['--no-save', '--ignore-scripts', '--loglevel=error'];
    run('npm', ['install', ...flags, `mediasoup@${MEDIASOUP_VERSION}`], {
      shell: process.platform === 'win32',
    });
  }
  return findPackage();
}

/** Unpacks mediasoup's own build for this system into the folder, if there is one within reach. */
async function download(folder: string): Promise<void> {
  const kernel = process.platform === 'linux' ? `-kernel${Number.parseInt(release())}` : '';
  const name = `mediasoup-worker-${MEDIASOUP_VERSION}-${process.platform}-${process.arch}${kernel}.tgz`;
  try {
    const url = `https://github.com/versatica/mediasoup/releases/download/${MEDIASOUP_VERSION}/${name}`;
    const response = await fetch(url, { signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS) });
    if (!response.ok) throw new Error(`status ${response.status}`);
    spawnSync('tar', ['-xzf', '-'], {
      cwd: folder,
      input: Buffer.from(await response.arrayBuffer()),
    });
    chmodSync(join(folder, basename(cachedWorkerPath())), 0o755);
  } catch (error) {
    say(`no prebuilt media worker could be had (${(error as Error).message})`);
  }
}

async function build(packageFolder: string, folder: string): Promise<void> {
  if (
    !(await installSystemPackages({ purpose: 'building the media worker', debian: BUILD_PACKAGES }))
  )
    return;
  say('building the media worker, which takes a few minutes and happens once');
  run('bash', [join(PROJECT_ROOT, 'scripts/setup/build-worker.sh'), packageFolder, folder]);
}

/** Puts a working mediasoup worker in the cache. False means that WebRTC will be off. */
export async function ensureMediaWorker(): Promise<boolean> {
  const packageFolder = ensurePackage();
  if (!packageFolder) return false;
  if (process.env.MEDIASOUP_WORKER_BIN) return isExecutable(process.env.MEDIASOUP_WORKER_BIN);
  const cached = cachedWorkerPath();
  if (starts(cached)) return true;

  mkdirSync(dirname(cached), { recursive: true });
  const folder = mkdtempSync(join(dirname(cached), 'making-'));
  const made = join(folder, basename(cached));
  // mediasoup's own install script leaves one here, where it was allowed to run.
  const installed = join(packageFolder, 'worker/out/Release', basename(cached));
  try {
    say('getting the media worker');
    if (starts(installed)) copyFileSync(installed, made);
    if (!starts(made)) await download(folder);
    if (!starts(made)) await build(packageFolder, folder);
    if (starts(made)) renameSync(made, cached);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
  return starts(cached);
}
