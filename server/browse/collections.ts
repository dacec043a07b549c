import { sql } from 'kysely';
import sanitizeHtml from 'sanitize-html';
import { browseRefusals } from '#protocol/browse/refusals.ts';
import {
  browseStaffRoutes,
  FIXED_COLLECTIONS,
  type Collection,
} from '#protocol/browse/staff-routes.ts';
import { OK } from '#protocol/schemas.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { BrowseParts } from './parts.ts';

const FOOTER_HTML: sanitizeHtml.IOptions = {
  allowedTags: ['p', 'br', 'h2', 'h3', 'ul', 'ol', 'li', 'strong', 'em', 'b', 'i', 'a'],
  allowedAttributes: { a: ['href'] },
  allowedSchemes: ['https', 'mailto'],
};

export async function writeCollection(
  tx: Tx,
  { slug, usernames, ...fields }: Collection,
): Promise<void> {
  const { rows: models } = await sql<{ username: string; id: number | null }>`
    select given as username, id from unnest(${usernames}::text[]) given
    left join users on lower(username) = lower(given) and type = 'model'`.execute(tx);
  const unknown = models.find(({ id }) => id === null);
  if (unknown)
    throw browseRefusals.unknown_model({ field: 'usernames', username: unknown.username });
  const row = {
    slug,
    title: fields.title,
    description: fields.description,
    footer_html: sanitizeHtml(fields.footerHtml, FOOTER_HTML),
    is_published: fields.isPublished,
  };
  await tx
    .insertInto('collections')
    .values(row)
    .onConflict((known) => known.column('slug').doUpdateSet(row))
    .execute();
  await tx.deleteFrom('collection_rooms').where('slug', '=', slug).execute();
  await sql`
    insert into collection_rooms
    select distinct ${slug}::text, unnest(${models.map(({ id }) => id)}::bigint[])`.execute(tx);
}

export function serveCollections({ platform: { db }, account, moderation }: BrowseParts): void {
  const { router } = account;

  router.handle(browseStaffRoutes.collections, async () => {
    const { rows } = await sql<Collection>`
      select slug, title, description, footer_html as "footerHtml", is_published as "isPublished",
        array(select username from collection_rooms room join users on users.id = model_id
          where room.slug = collections.slug order by username) as usernames
      from collections order by title`.execute(db.root);
    return { ...OK, collections: rows };
  });

  router.handle(browseStaffRoutes.saveCollection, async ({ visitor, params: { slug }, body }) => {
    const { title, description, footerHtml, usernames } = body;
    await db.transaction(async (tx) => {
      await moderation.screenText(tx, { slug, title, description, footerHtml });
      await writeCollection(tx, { ...body, slug });
      const details = { slug, title, rooms: usernames.length };
      await account.audit(tx, { actor: visitor.user, action: 'collection.save', details });
    });
    return OK;
  });

  router.handle(browseStaffRoutes.deleteCollection, async ({ visitor, params: { slug } }) => {
    if (FIXED_COLLECTIONS.includes(slug)) throw browseRefusals.collection_is_fixed();
    await db.transaction(async (tx) => {
      await tx.deleteFrom('collections').where('slug', '=', slug).execute();
      await account.audit(tx, {
        actor: visitor.user,
        action: 'collection.delete',
        details: { slug },
      });
    });
    return OK;
  });
}
