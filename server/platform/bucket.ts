import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import type { BucketItem } from 'minio';
import { checkedKey, type FileStore } from './files.ts';
import { OperatorError } from './settings.ts';

export interface Bucket {
  /** The service's address, with the bucket's name as its path. */
  url: string;
  region: string;
  accessKey: string;
  secretKey: string;
}

const PART_BYTES = 16 * 1024 * 1024;

function unlessMissing(error: unknown): undefined {
  if (!['NoSuchKey', 'NotFound'].includes(String((error as { code?: string }).code))) throw error;
  return undefined;
}

/** Files in S3-compatible storage. `scratch` is a local folder, for programs that need a path. */
export async function openBucket(
  { url, ...credentials }: Bucket,
  scratch: string,
): Promise<FileStore> {
  const { Client } = await import('minio');
  const { hostname, port, protocol, pathname } = new URL(url);
  const bucket = pathname.replaceAll('/', '');
  const client = new Client({
    ...credentials,
    endPoint: hostname,
    port: Number(port),
    useSSL: protocol === 'https:',
    partSize: PART_BYTES,
  });

  const exists = await client.bucketExists(bucket).catch((error: Error & { code?: string }) => {
    throw new OperatorError(
      `The file storage does not let this site in (${error.message || error.code}). Check FOOTLIGHT_S3_URL and its keys.`,
    );
  });
  if (!exists)
    throw new OperatorError(
      `The file storage has no bucket "${bucket}". Make it, and keep it private.`,
    );

  async function* download(
    key: string,
    range?: { start: number; end: number },
  ): AsyncGenerator<Buffer> {
    yield* range
      ? await client.getPartialObject(bucket, key, range.start, range.end - range.start + 1)
      : await client.getObject(bucket, key);
  }
  const read: FileStore['read'] = (key, range) =>
    Readable.from(download(checkedKey(key), range), { objectMode: false });

  const list: FileStore['list'] = async function* (prefix) {
    const items: AsyncIterable<BucketItem> = client.listObjectsV2(
      bucket,
      prefix ? `${checkedKey(prefix)}/` : '',
      true,
    );
    // Some services list a folder as an empty object.
    for await (const { name, size } of items)
      if (name && !name.endsWith('/')) yield { key: name, size };
  };

  const remove: FileStore['delete'] = async (key) => client.removeObject(bucket, checkedKey(key));

  return {
    isShared: true,
    read,
    list,
    delete: remove,
    async put(key, bytes) {
      await client.putObject(bucket, checkedKey(key), Buffer.from(bytes), bytes.length);
    },
    get: async (key) => buffer(read(key)).catch(unlessMissing),
    async moveIn(key, path) {
      await client.fPutObject(bucket, checkedKey(key), path);
      await rm(path);
    },
    sizeOf: async (key) =>
      (await client.statObject(bucket, checkedKey(key)).catch(unlessMissing))?.size,
    async withPath(key, work) {
      const path = join(scratch, randomUUID());
      await mkdir(scratch, { recursive: true, mode: 0o700 });
      try {
        await pipeline(read(key), createWriteStream(path));
        return await work(path);
      } finally {
        await rm(path, { force: true });
      }
    },
    async deleteAll(prefix) {
      for await (const { key } of list(checkedKey(prefix))) await remove(key);
    },
  };
}
