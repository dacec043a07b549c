import { createWriteStream } from 'node:fs';
import { mkdir, rm, stat, writeFile } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { Platform } from '#server/platform/index.ts';
import { scratchPath } from './lifecycle.ts';

/** The bytes of uploads that are still arriving. What came before a cut is kept. */
export interface Unfinished {
  receivedBytes: (id: string) => Promise<number>;
  write: (id: string, start: number, bytes: Readable) => Promise<void>;
  /** Lends the whole upload as one local file, which `take` may move away. */
  withWhole: <Result>(id: string, take: (path: string) => Promise<Result>) => Promise<Result>;
}

const sizeOf = async (path: string): Promise<number> =>
  (await stat(path).catch(() => undefined))?.size ?? 0;

function inDataFolder(platform: Platform): Unfinished {
  const pathOf = (id: string): string => scratchPath(platform, id);
  return {
    receivedBytes: (id) => sizeOf(pathOf(id)),
    async write(id, start, bytes) {
      await writeFile(pathOf(id), '', { flag: 'a' });
      await pipeline(bytes, createWriteStream(pathOf(id), { flags: 'r+', start }));
    },
    withWhole: (id, take) => take(pathOf(id)),
  };
}

/** Each request leaves a piece named after its offset, so the next may reach any process. */
function inPieces(platform: Platform): Unfinished {
  const { files, random } = platform;
  const folderOf = (id: string): string => `uploads/${id}/pieces`;

  /** The pieces that follow one another from the first byte. */
  async function chainOf(id: string): Promise<{ keys: string[]; end: number }> {
    const sizes = new Map<string, number>();
    for await (const { key, size } of files.list(folderOf(id))) sizes.set(key, size);
    const keys: string[] = [];
    for (let end = 0; ;) {
      const key = `${folderOf(id)}/${end}`;
      const size = sizes.get(key);
      if (!size) return { keys, end };
      keys.push(key);
      end += size;
    }
  }

  async function withScratch<Result>(work: (path: string) => Promise<Result>): Promise<Result> {
    const path = scratchPath(platform, `piece.${random.token(9)}`);
    await mkdir(scratchPath(platform), { recursive: true });
    return work(path).finally(() => rm(path, { force: true }));
  }

  return {
    receivedBytes: async (id) => (await chainOf(id)).end,
    write: (id, start, bytes) =>
      withScratch(async (path) => {
        await pipeline(bytes, createWriteStream(path)).finally(async () => {
          if ((await sizeOf(path)) > 0) await files.moveIn(`${folderOf(id)}/${start}`, path);
        });
      }),
    withWhole: (id, take) =>
      withScratch(async (path) => {
        await writeFile(path, '');
        for (const key of (await chainOf(id)).keys)
          await pipeline(files.read(key), createWriteStream(path, { flags: 'a' }));
        const result = await take(path);
        await files.deleteAll(folderOf(id));
        return result;
      }),
  };
}

export const keepUnfinished = (platform: Platform): Unfinished =>
  platform.files.isShared ? inPieces(platform) : inDataFolder(platform);
