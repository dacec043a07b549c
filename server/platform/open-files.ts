import { join } from 'node:path';
import * as z from 'zod/mini';
import { openBucket } from './bucket.ts';
import { createFolderStore, type FileStore } from './files.ts';
import { defineSettings, kinds, readSettings, refuseFaults, type Environment } from './settings.ts';

export const FILES_FOLDER = 'files';
/** Holds passing copies of a bucket's files. A server empties it when it starts. */
export const BORROWED_FOLDER = 'borrowed';

export const fileSettings = defineSettings({
  url: {
    env: 'FOOTLIGHT_S3_URL',
    about:
      'S3-compatible storage for all files, as https://host/bucket. Without it, they are in the data folder.',
    schema: z.optional(
      kinds.url.check(
        z.regex(/^\w+:\/\/[^/@]+\/[a-z\d][a-z\d.-]+\/?$/, 'expected https://host/bucket'),
      ),
    ),
  },
  region: {
    env: 'FOOTLIGHT_S3_REGION',
    about: "The storage's region.",
    schema: kinds.text,
    default: 'us-east-1',
  },
  accessKey: {
    env: 'FOOTLIGHT_S3_ACCESS_KEY',
    about: "The storage's access key.",
    schema: kinds.optionalText,
  },
  secretKey: {
    env: 'FOOTLIGHT_S3_SECRET_KEY',
    about: "The storage's secret key.",
    schema: kinds.optionalText,
  },
});

/** The bucket that the settings name, or else the data folder's own files. */
export async function openFiles(dataPath: string, env: Environment): Promise<FileStore> {
  const {
    url,
    region,
    accessKey = '',
    secretKey = '',
  } = readSettings(fileSettings, env, 'production');
  if (!url) return createFolderStore(join(dataPath, FILES_FOLDER));
  if (!accessKey || !secretKey)
    refuseFaults(['FOOTLIGHT_S3_URL needs FOOTLIGHT_S3_ACCESS_KEY and FOOTLIGHT_S3_SECRET_KEY.']);
  return openBucket({ url, region, accessKey, secretKey }, join(dataPath, BORROWED_FOLDER));
}
