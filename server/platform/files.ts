import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { mkdir, readdir, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';

/** Files by key, such as `avatars/7.webp`. A reader sees a whole file or none. */
export interface FileStore {
  /** Whether processes on other machines see the same files. */
  isShared: boolean;
  put: (key: string, bytes: Uint8Array) => Promise<void>;
  get: (key: string) => Promise<Buffer | undefined>;
  delete: (key: string) => Promise<void>;
  /** Takes over a file from within the data folder, however large. */
  moveIn: (key: string, path: string) => Promise<void>;
  sizeOf: (key: string) => Promise<number | undefined>;
  /** Both ends of the range are included. */
  read: (key: string, range?: { start: number; end: number }) => Readable;
  /** Lends a file to a program that needs a path. */
  withPath: <Result>(key: string, work: (path: string) => Promise<Result>) => Promise<Result>;
  /** Every key that starts with `prefix/`, or every key of all. */
  list: (prefix?: string) => AsyncIterable<{ key: string; size: number }>;
  /** Deletes every key that starts with `prefix/`. */
  deleteAll: (prefix: string) => Promise<void>;
}

function unlessMissing(error: unknown): undefined {
  if ((error as NodeJS.ErrnoException).code !== 'ENOENT') throw error;
  return undefined;
}

export function checkedKey(key: string): string {
  if (!/^\w[\w.-]*(\/\w[\w.-]*)*$/.test(key)) throw new Error(`Not a file key: ${key}`);
  return key;
}

export function createFolderStore(root: string): FileStore {
  const pathOf = (key: string): string => join(root, checkedKey(key));

  const list: FileStore['list'] = async function* (prefix) {
    const folder = prefix ? pathOf(prefix) : root;
    for (const name of (await readdir(folder).catch(unlessMissing)) ?? []) {
      const key = prefix ? `${prefix}/${name}` : name;
      const entry = await stat(join(folder, name)).catch(unlessMissing);
      if (entry?.isDirectory()) yield* list(key);
      else if (entry) yield { key, size: entry.size };
    }
  };

  return {
    isShared: false,
    list,
    async put(key, bytes) {
      const path = pathOf(key);
      const draft = `${path}.${randomUUID()}`;
      await mkdir(dirname(path), { recursive: true });
      try {
        await writeFile(draft, bytes);
        await rename(draft, path);
      } finally {
        await rm(draft, { force: true });
      }
    },
    get: async (key) => readFile(pathOf(key)).catch(unlessMissing),
    delete: (key) => rm(pathOf(key), { force: true }),
    async moveIn(key, path) {
      await mkdir(dirname(pathOf(key)), { recursive: true });
      await rename(path, pathOf(key));
    },
    sizeOf: async (key) => (await stat(pathOf(key)).catch(unlessMissing))?.size,
    read: (key, range) => createReadStream(pathOf(key), range),
    withPath: (key, work) => work(pathOf(key)),
    deleteAll: (prefix) => rm(pathOf(prefix), { recursive: true, force: true }),
  };
}
