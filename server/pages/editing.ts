import { sql } from 'kysely';
import { articleRoutes, OTHER_LEGAL_PAGES, type ArticleDraft } from '#protocol/pages/articles.ts';
import { pageRefusals } from '#protocol/pages/refusals.ts';
import { OK } from '#protocol/schemas.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { violatedConstraint, type Tx } from '#server/platform/db/database.ts';
import { fillerFor, missingLegal } from './articles.ts';
import { parseMarkdown } from './markdown.ts';
import type { PageParts } from './parts.ts';

function check({ kind, slug, markdown, group, date, is_published }: ArticleDraft): void {
  if (!slug && (kind === 'legal' || kind === 'landing'))
    throw pageRefusals.page_address_missing({ field: 'slug' });
  if (kind === 'legal' && OTHER_LEGAL_PAGES.includes(slug))
    throw pageRefusals.page_address_taken({ field: 'slug' });
  if (kind === 'press' && !(group && date))
    throw pageRefusals.page_outlet_missing({ field: group ? 'date' : 'group' });
  if (!is_published || kind === 'press') return;
  if (!markdown.trim()) throw pageRefusals.page_text_missing({ field: 'markdown' });
  // An outline that went out as it is would count as written.
  if (markdown.includes('[[')) throw pageRefusals.page_outline_unfinished({ field: 'markdown' });
}

function explain(error: unknown): never {
  const constraint = violatedConstraint(error);
  if (constraint === 'articles_address') throw pageRefusals.page_address_taken({ field: 'slug' });
  throw error;
}

export async function writeArticle(
  tx: Tx,
  { id, revision = 0, ...draft }: ArticleDraft & { id?: number; revision?: number },
  now: Date,
): Promise<number> {
  check(draft);
  const fields = { ...draft, updated_at: now };
  const write =
    id === undefined
      ? tx.insertInto('articles').values(fields).returningAll().executeTakeFirst()
      : tx
          .updateTable('articles')
          .set({ ...fields, revision: sql`revision + 1` })
          .where((eb) => eb.and({ id, revision, kind: draft.kind }))
          .returningAll()
          .executeTakeFirst();
  const row = await write.catch(explain);
  if (!row) throw pageRefusals.page_changed();
  if (row.kind === 'legal' && row.is_published) {
    const { markdown } = row;
    await tx
      .insertInto('legal_revisions')
      .values({ article_id: row.id, revision: row.revision, markdown, published_at: now })
      .execute();
  }
  return row.id;
}

export function serveEditing(parts: PageParts): void {
  const { db, clock } = parts.platform;
  const { router, audit } = parts.account;

  router.handle(articleRoutes.list, async ({ query }) => {
    const rows = await db.root
      .selectFrom('articles')
      .selectAll()
      .where('kind', '=', query.kind)
      .orderBy('position')
      .orderBy('date', 'desc')
      .orderBy('id')
      .execute();
    return {
      ...OK,
      articles: rows.map((row) => ({ ...row, updated_at: row.updated_at.toISOString() })),
      missingLegal: await missingLegal(db.root),
    };
  });

  router.handle(articleRoutes.save, ({ visitor, body }) =>
    db.transaction(async (tx) => {
      const id = await writeArticle(tx, body, clock.date());
      const details = { id, kind: body.kind, title: body.title, isPublished: body.is_published };
      await audit(tx, { actor: visitor.user, action: 'page.save', details });
      return { ...OK, id };
    }),
  );

  router.handle(articleRoutes.preview, ({ body, request }) => ({
    ...OK,
    body: parseMarkdown(body.markdown, fillerFor(parts, request.headers.host)),
  }));

  router.handle(articleRoutes.revisions, async ({ params }) => {
    const rows = await db.root
      .selectFrom('legal_revisions')
      .selectAll()
      .where('article_id', '=', params.id)
      .orderBy('revision', 'desc')
      .limit(50)
      .execute();
    const revisions = rows.map((row) => ({ ...row, published_at: row.published_at.toISOString() }));
    return { ...OK, revisions };
  });

  router.handle(articleRoutes.remove, ({ visitor, params: { id } }) =>
    db.transaction(async (tx) => {
      const record = await tx
        .selectFrom('legal_revisions')
        .select('revision')
        .where('article_id', '=', id)
        .executeTakeFirst();
      if (record) throw pageRefusals.page_is_record();
      const details = await tx
        .deleteFrom('articles')
        .where('id', '=', id)
        .returning(['id', 'kind', 'title'])
        .executeTakeFirst();
      if (!details) throw shellRefusals.not_found();
      await audit(tx, { actor: visitor.user, action: 'page.delete', details });
      return OK;
    }),
  );
}
