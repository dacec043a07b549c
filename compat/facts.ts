import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { sql } from 'kysely';
import { DEMO_PASSWORD } from '#protocol/demo/routes.ts';
import { tablesOf } from '#server/operations/dump.ts';
import { connectClient } from '#server/platform/client.ts';
import type { Reader } from '#server/platform/db/database.ts';
import { embeddedFolder } from '#server/platform/db/open.ts';
import type { FileStore } from '#server/platform/files.ts';
import type { Facts } from './releases.ts';

export const embeddedVersionIn = async (dataPath: string): Promise<string> =>
  (await readFile(join(embeddedFolder(dataPath), 'PG_VERSION'), 'utf8')).trim();

export async function countRows(db: Reader): Promise<Facts['rows']> {
  const counts: Facts['rows'] = {};
  for (const name of await tablesOf(db)) {
    const { rows } = await sql<{ n: number }>`select count(*) as n from ${sql.id(name)}`.execute(
      db,
    );
    counts[name] = rows[0]?.n ?? 0;
  }
  return counts;
}

export async function hashFiles(files: FileStore): Promise<Facts['files']> {
  const hashes: Facts['files'] = {};
  for await (const { key } of files.list())
    hashes[key] = createHash('sha256')
      .update((await files.get(key)) ?? '')
      .digest('hex');
  return hashes;
}

/** Logs in as each, which also shows that their stored passwords still work. */
export async function balancesAt(url: string, usernames: string[]): Promise<Facts['tokens']> {
  const tokens: Facts['tokens'] = {};
  for (const username of usernames)
    tokens[username] = (await (await connectClient(url)).logIn(username, DEMO_PASSWORD)).tokens;
  return tokens;
}
