import { sql, type RawBuilder } from 'kysely';
import type { Reader } from '#server/platform/db/database.ts';
import { PDQ_DISTANCE } from './pdq.ts';

export const bitsOf = (hex: string | RawBuilder<unknown>): RawBuilder<string> =>
  sql`('x' || ${hex}::text)::bit(256)`;

const isAlike = (a: string, b: string): RawBuilder<boolean> =>
  sql`bit_count(${sql.ref(a)} # ${sql.ref(b)}) <= ${PDQ_DISTANCE}`;

/**
 * The other files with the same bytes or the same look. Two videos must be alike in most of their
 * sampled frames, so that a shared title card is not enough.
 */
export async function copiesOf(
  db: Reader,
  id: string,
  among: 'removed' | 'others',
): Promise<string[]> {
  const { rows } = await sql<{ id: string }>`
    select other.id from uploads one join uploads other on other.id <> one.id
    where one.id = ${id} and other.kind = one.kind
      and other.removed_with is ${among === 'removed' ? sql`not null` : sql`null`}
      and (other.digests && one.digests or (
        select count(*) < 2 * count(*) filter (where exists (
          select from upload_hashes theirs
          where theirs.upload_id = other.id and ${isAlike('theirs.hash', 'mine.hash')}))
        from upload_hashes mine where mine.upload_id = one.id))
    order by other.id`.execute(db);
  return rows.map((row) => row.id);
}

/** The files that are on the operator's lists, by their bytes or by any one picture in them. */
export async function knownFiles(
  db: Reader,
  only: { id: string } | { list: string },
): Promise<{ id: string; list: string }[]> {
  const filter = 'id' in only ? sql`uploads.id = ${only.id}` : sql`list = ${only.list}`;
  const { rows } = await sql<{ id: string; list: string }>`
    select uploads.id, list from uploads join known_hashes on hex = any(digests) where ${filter}
    union
    select uploads.id, list from uploads
      join upload_hashes on upload_id = uploads.id
      join known_hashes on pdq is not null and ${isAlike('pdq', 'hash')}
    where ${filter}
    order by id`.execute(db);
  return rows;
}
