import { accessSync, constants } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

/** Must match package.json: the worker and the package speak a private protocol. */
export const MEDIASOUP_VERSION = '3.19.3';

/** Outside the checkout, so that every clone and upgrade reuses what took minutes to build. */
export const cacheFolder = (): string =>
  join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'footlight');

export const cachedWorkerPath = (): string =>
  join(cacheFolder(), `mediasoup-${MEDIASOUP_VERSION}`, `mediasoup-worker${EXECUTABLE_SUFFIX}`);

const EXECUTABLE_SUFFIX = process.platform === 'win32' ? '.exe' : '';

export function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** The first of the named programs that is on the PATH. */
export function findProgram(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names
    .flatMap((name) => folders.map((folder) => join(folder, name + EXECUTABLE_SUFFIX)))
    .find(isExecutable);
}
