import { sql } from 'kysely';
import { slugOf } from '#protocol/browse/vocabulary.ts';
import type { Database, Reader } from '#server/platform/db/database.ts';

const POPULAR_TAGS = 12;

export async function approvedTags(db: Reader): Promise<string[]> {
  const rows = await db.selectFrom('approved_tags').select('slug').orderBy('slug').execute();
  return rows.map(({ slug }) => slug);
}

/** The approved tags in use that are searched for most. */
export async function popularTags(db: Reader): Promise<string[]> {
  const { rows } = await sql<{ slug: string }>`
    select slug from approved_tags
    where models > 0
    order by searches desc, models desc, slug limit ${POPULAR_TAGS}`.execute(db);
  return rows.map(({ slug }) => slug);
}

/** Only searches for an approved tag are counted, so nobody's own words are kept or shown. */
export async function countSearch(db: Database, term: string): Promise<void> {
  await db.root
    .updateTable('approved_tags')
    .set({ searches: sql`searches + 1` })
    .where('slug', '=', slugOf(term))
    .execute();
}
