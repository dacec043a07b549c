import { appendFile, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { User } from '#server/account/index.ts';
import type { Platform } from '#server/platform/index.ts';
import { privacySettings } from './settings.ts';

/** The time of joining tells an account from a later one that a restore gave the same id. */
export type Erasure = Pick<User, 'id' | 'created_at'>;

/** The closed accounts, by number. It is outside the database, so a restore cannot undo it. */
export interface ErasureLog {
  add: (erasure: Erasure) => Promise<void>;
  read: () => Promise<Erasure[]>;
}

export function openErasureLog({ settings, folder }: Platform): ErasureLog {
  const path = settings(privacySettings).erasureLog ?? join(folder.path, 'erasures.log');
  return {
    add: ({ id, created_at }) => appendFile(path, `${id} ${created_at.toISOString()}\n`),
    async read() {
      // This makes the file, so that a path that cannot be written to is found out at the start.
      const text = await readFile(path, { encoding: 'utf8', flag: 'a+' });
      return [...text.matchAll(/^(\d+) (\S+Z)\r?$/gm)].map(([, id, joined = '']) => ({
        id: Number(id),
        created_at: new Date(joined),
      }));
    },
  };
}
