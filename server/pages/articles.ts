import { sql } from 'kysely';
import {
  articleRoutes,
  isRequiredLegal,
  OTHER_LEGAL_PAGES,
  PRESS_PER_PAGE,
  REQUIRED_LEGAL,
  TOP_LANDINGS,
  type Article,
  type ArticleKind,
  type RequiredLegal,
} from '#protocol/pages/articles.ts';
import { OK } from '#protocol/schemas.ts';
import type { PageFacts } from '#protocol/shell/pages.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import type { Reader } from '#server/platform/db/database.ts';
import { parseMarkdown, toHtml } from './markdown.ts';
import type { PageParts } from './parts.ts';
import type { ArticleRow } from './tables.ts';

const published = (db: Reader, kind: ArticleKind) =>
  db.selectFrom('articles').where('kind', '=', kind).where('is_published', '=', true);

export async function missingLegal(db: Reader): Promise<RequiredLegal[]> {
  const written = await published(db, 'legal').select('slug').execute();
  return REQUIRED_LEGAL.filter((slug) => !written.some((row) => row.slug === slug));
}

/** One text serves every white-label, so it says `{site}` where the name goes. */
export function fillerFor({ shell }: PageParts, host?: string): (text: string) => string {
  const { site, supportEmail } = shell.configAt(host);
  const values = { site: site.display_name, domain: site.domain_name, email: supportEmail };
  return (text) =>
    text.replace(/{(site|domain|email)}/g, (_, name: keyof typeof values) => values[name]);
}

/** What visitors read: legal texts, the FAQ, press articles and landing pages. */
export function serveArticles(parts: PageParts): void {
  const { platform, account, shell } = parts;
  const { db } = platform;
  const { router } = account;

  function describe(row: ArticleRow, host?: string): Article {
    const fill = fillerFor(parts, host);
    return {
      ...row,
      title: fill(row.title),
      summary: fill(row.summary),
      body: parseMarkdown(row.markdown, fill),
      updated_at: row.updated_at.toISOString(),
    };
  }

  async function find(kind: ArticleKind, key: string | number, host?: string) {
    const row = await published(db.root, kind)
      .selectAll()
      .where(typeof key === 'number' ? 'id' : 'slug', '=', key)
      .executeTakeFirst();
    return row && describe(row, host);
  }

  async function headings(kind: ArticleKind, host?: string, search = '') {
    const fill = fillerFor(parts, host);
    const rows = await published(db.root, kind)
      .select(['id', 'slug', 'title', 'summary', 'group'])
      .where(
        sql<boolean>`not exists (
          select from unnest(${search.split(/\s+/)}::text[]) word
          where strpos(lower(title || ' ' || markdown), lower(word)) = 0)`,
      )
      .orderBy('position')
      .orderBy('id')
      .execute();
    const articles = rows.map((row) => ({
      ...row,
      title: fill(row.title),
      summary: fill(row.summary),
    }));
    return { ...OK, articles };
  }

  function answerWith(article: Article | undefined) {
    if (!article) throw shellRefusals.not_found();
    return { ...OK, article };
  }

  router.handle(articleRoutes.legalTexts, ({ request }) => headings('legal', request.headers.host));
  router.handle(articleRoutes.questions, ({ request, query }) =>
    headings('faq', request.headers.host, query.search),
  );
  router.handle(articleRoutes.legalText, async ({ params: { slug }, request }) => {
    const article = await find('legal', slug, request.headers.host);
    return !article && isRequiredLegal(slug) ? { ...OK, article: null } : answerWith(article);
  });
  router.handle(articleRoutes.landing, async ({ params, request }) =>
    answerWith(await find('landing', params.slug, request.headers.host)),
  );
  router.handle(articleRoutes.answer, async ({ params, request }) =>
    answerWith(await find('faq', params.id, request.headers.host)),
  );

  router.handle(articleRoutes.press, async ({ query: { page, outlet }, request }) => {
    const outlets = await published(db.root, 'press')
      .select(['group', sql<number>`count(*)`.as('count')])
      .groupBy('group')
      .orderBy('group')
      .execute();
    const rows = await published(db.root, 'press')
      .selectAll()
      .$if(Boolean(outlet), (all) => all.where('group', '=', outlet ?? ''))
      .orderBy('date', 'desc')
      .orderBy('id', 'desc')
      .limit(PRESS_PER_PAGE)
      .offset((page - 1) * PRESS_PER_PAGE)
      .execute();
    const total = outlets
      .filter(({ group }) => !outlet || group === outlet)
      .reduce((sum, { count }) => sum + count, 0);
    return {
      ...{ ...OK, page, outlet: outlet || null },
      articles: rows.map((row) => describe(row, request.headers.host)),
      outlets: outlets.map(({ group }) => group),
      last_page: Math.max(1, Math.ceil(total / PRESS_PER_PAGE)),
    };
  });

  shell.describeWith(async (_visitor, { segments, host }) => {
    const address = addressOf(segments);
    if (!address) return undefined;
    const article = await find(...address, host);
    return article ? factsOf(article) : { title: 'Page not found', status: 404 };
  });
}

function addressOf([first = '', second]: string[]): [ArticleKind, string | number] | undefined {
  if (TOP_LANDINGS.includes(first)) return ['landing', second ? '' : first];
  if (first === 'p') return ['landing', second ?? ''];
  if (second === undefined) return undefined;
  if (first === 'faq') return ['faq', /^\d{1,15}$/.test(second) ? Number(second) : 0];
  return first === 'legal' && !OTHER_LEGAL_PAGES.includes(second) ? ['legal', second] : undefined;
}

const factsOf = ({ title, summary, body }: Article): PageFacts => ({
  title,
  description: summary || undefined,
  body: { h1: title, html: toHtml(body) },
});
