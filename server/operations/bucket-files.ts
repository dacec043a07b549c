import { createWriteStream } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createFolderStore, type FileStore } from '#server/platform/files.ts';

export async function holdsFiles(files: FileStore): Promise<boolean> {
  for await (const { key } of files.list()) if (key) return true;
  return false;
}

/** A file that the running site deletes meanwhile is left out. */
export async function copyToFolder(files: FileStore, folder: string): Promise<void> {
  for await (const { key } of files.list()) {
    const bytes = files.read(key);
    const path = join(folder, key);
    await mkdir(dirname(path), { recursive: true });
    await pipeline(bytes, createWriteStream(path)).catch(async (error: unknown) => {
      if ((await files.sizeOf(key)) !== undefined) throw error;
      await rm(path, { force: true });
    });
  }
}

export async function moveFromFolder(folder: string, files: FileStore): Promise<void> {
  for await (const { key } of createFolderStore(folder).list())
    await files.moveIn(key, join(folder, key));
}
