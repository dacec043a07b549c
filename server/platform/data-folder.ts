import { closeSync, ftruncateSync, mkdirSync, openSync, readFileSync, writeSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { tryLock } from 'fs-native-extensions';
import { OperatorError } from './settings.ts';

/** How to reach the process that holds a data folder. */
export interface Holder {
  pid: number;
  url?: string;
  commandSocket?: string;
}

export class FolderInUse extends OperatorError {
  readonly holder: Holder | undefined;

  constructor(path: string, holder: Holder | undefined) {
    const who = holder ? ` (process ${holder.pid}${holder.url ? `, at ${holder.url}` : ''})` : '';
    super(
      `The data folder ${path} is already in use by another Footlight${who}. ` +
        'Stop that one, or choose another folder with --data DIR.',
    );
    this.holder = holder;
  }
}

export interface DataFolder {
  path: string;
  announce: (where: Omit<Holder, 'pid'>) => void;
  release: () => void;
}

const LOCK_FILE = 'footlight.lock';

export function readHolder(path: string): Holder | undefined {
  try {
    return JSON.parse(readFileSync(join(path, LOCK_FILE), 'utf8')) as Holder;
  } catch {
    return undefined;
  }
}

/**
 * Takes the folder for this process alone: two processes on one embedded database lose each
 * other's writes. The kernel holds the lock, so a crash leaves nothing to clean up.
 */
export function lockDataFolder(folder: string): DataFolder {
  const path = resolve(folder);
  let lock: number;
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 });
    lock = openSync(join(path, LOCK_FILE), 'a+');
  } catch (error) {
    const cause = (error as NodeJS.ErrnoException).code;
    throw new OperatorError(
      `Cannot use ${path} as the data folder (${cause}). Choose another with --data DIR.`,
    );
  }
  if (!tryLock(lock)) {
    closeSync(lock);
    throw new FolderInUse(path, readHolder(path));
  }
  const announce: DataFolder['announce'] = (where) => {
    ftruncateSync(lock);
    writeSync(lock, JSON.stringify({ pid: process.pid, ...where }));
  };
  announce({});
  return { path, announce, release: () => closeSync(lock) };
}
