import { createWriteStream, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { sql } from 'kysely';
import type { Platform } from '#server/platform/index.ts';

/**
 * The pieces of recordings on this process's disk. A room that moves between media nodes leaves
 * pieces on each. All but the last hand theirs in to the file store, and the last joins them.
 */
export interface Spool {
  /** Names this disk in a recording's `spools`, and outlasts a restart. */
  name: () => string;
  folderOf: (id: number) => string;
  /** The recordings that have a folder here. */
  list: () => Promise<number[]>;
  piecesOf: (id: number) => Promise<string[]>;
  /** False if no other disk is left to finish the recording. */
  handIn: (id: number, pieces: string[]) => Promise<boolean>;
  collect: (id: number) => Promise<void>;
  dropHandedIn: (id: number) => Promise<void>;
}

const prefixOf = (id: number): string => `recording-pieces/${id}`;

export function createSpool({ folder, files, db, random }: Platform): Spool {
  const root = join(folder.path, 'recordings');
  const folderOf: Spool['folderOf'] = (id) => join(root, String(id));
  let known: string | undefined;

  function name(): string {
    if (known) return known;
    const path = join(root, 'name');
    mkdirSync(root, { recursive: true });
    known = readFileSync(path, { encoding: 'utf8', flag: 'a+' }) || random.token(9);
    writeFileSync(path, known);
    return known;
  }

  return {
    name,
    folderOf,
    list: async () =>
      (await readdir(root).catch(() => [])).map(Number).filter(Number.isSafeInteger),
    piecesOf: async (id) =>
      (await readdir(folderOf(id))).filter((one) => one.endsWith('.piece')).sort(),
    async handIn(id, pieces) {
      for (const piece of pieces) {
        await files.moveIn(`${prefixOf(id)}/${piece}`, join(folderOf(id), piece));
      }
      // One statement, so that of two disks that hand in together, one stays.
      const { rows } = await sql`
        update recordings set spools = array_remove(spools, ${name()})
        where id = ${id} and cardinality(array_remove(spools, ${name()})) > 0
        returning id`.execute(db.root);
      return rows.length > 0;
    },
    async collect(id) {
      for await (const { key } of files.list(prefixOf(id))) {
        await pipeline(files.read(key), createWriteStream(join(folderOf(id), basename(key))));
      }
    },
    dropHandedIn: (id) => files.deleteAll(prefixOf(id)),
  };
}
