import escapeHtml from 'escape-html';
import { sql } from 'kysely';
import { SEGMENT_OF } from '#protocol/browse/rules.ts';
import { collectionPathOf } from '#protocol/browse/staff-routes.ts';
import { LANGUAGES, REGIONS } from '#protocol/browse/vocabulary.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { addressKey, type Visitor } from '#server/account/index.ts';
import { rateSettings } from '#server/platform/limiter.ts';
import { GENDERED_ADDRESSES } from './lists/gendered-addresses.ts';
import type { Rooms } from './lists/query.ts';
import type { BrowseParts } from './parts.ts';
import { approvedTags } from './tags.ts';

/** Each has two addresses, and a sitemap may hold 50,000. */
const MODELS_IN_FILE = 10_000;
const OTHER_PAGES = [
  '/',
  '/models',
  '/top',
  '/tags',
  '/most-liked',
  '/multi-filter',
  '/media',
  '/porn',
];
const CLOSED = ['/account', '/admin', '/creator', '/inbox', '/search', '/support', '/swipe'];

/** From nowhere known, so a model who blocks any place is never given to a search engine. */
const STRANGER: Visitor = {
  user: null,
  loginId: null,
  name: '',
  ip: '',
  place: { country: null, state: null },
};

export function serveSitemap({ platform, http }: BrowseParts, rooms: Rooms): void {
  const { db, limiter } = platform;
  const strangerAt = (url: string): Visitor => ({ ...STRANGER, domain: new URL(url).hostname });

  function xml(url: string, root: string, entry: string, paths: string[]): string {
    const entries = paths.map(
      (path) => `<${entry}><loc>${escapeHtml(url + path)}</loc></${entry}>`,
    );
    return `<?xml version="1.0" encoding="UTF-8"?>
<${root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
${entries.join('\n')}
</${root}>\n`;
  }

  async function listPaths(): Promise<string[]> {
    const collections = await db.root
      .selectFrom('collections')
      .select('slug')
      .where('is_published', '=', true)
      .execute();
    const below = [
      ...GENDERED_ADDRESSES.map(([pattern]) => pattern).filter((path) => !path.includes(':')),
      ...LANGUAGES.map((language) => `/language/${language}`),
      ...REGIONS.map((region) => `/region/${region}`),
      ...(await approvedTags(db.root)).map((slug) => `/tag/${slug}`),
    ];
    return [
      ...OTHER_PAGES,
      ...collections.map(({ slug }) => collectionPathOf(slug)),
      ...Object.values(SEGMENT_OF).flatMap((gender) => below.map((path) => `/${gender}${path}`)),
    ];
  }

  async function modelPaths(url: string, page: number): Promise<string[]> {
    const { rows } = await sql<{ username: string }>`
      select username ${rooms.source(strangerAt(url), { where: [] })} order by users.id
      limit ${MODELS_IN_FILE} offset ${(page - 1) * MODELS_IN_FILE}`.execute(db.root);
    return rows.flatMap(({ username }) => [`/${username}`, `/${username}/bio`]);
  }

  function serve(
    path: string,
    type: string,
    write: (url: string, params: Record<string, string>) => Promise<string> | string,
  ): void {
    http.get(path, { schema: { hide: true } }, async (request, reply) => {
      await limiter.take(`read:${addressKey(request.ip)}`, platform.settings(rateSettings).read);
      const text = await write(
        platform.originFor(request.headers.host),
        request.params as Record<string, string>,
      );
      return reply
        .type(`${type}; charset=utf-8`)
        .header('cache-control', 'public, max-age=3600')
        .send(text);
    });
  }

  serve('/robots.txt', 'text/plain', (url) =>
    [
      'User-agent: *',
      ...CLOSED.map((path) => `Disallow: ${path}/`),
      `Sitemap: ${url}/sitemap.xml`,
      '',
    ].join('\n'),
  );

  serve('/sitemap.xml', 'application/xml', async (url) => {
    const files = Math.ceil(
      (await rooms.count(strangerAt(url), { where: [] }, 'sitemap')) / MODELS_IN_FILE,
    );
    const models = Array.from({ length: files }, (_, index) => `/sitemap-models-${index + 1}.xml`);
    return xml(url, 'sitemapindex', 'sitemap', ['/sitemap-lists.xml', ...models]);
  });

  serve('/sitemap-:file.xml', 'application/xml', async (url, { file = '' }) => {
    const page = /^models-([1-9]\d{0,3})$/.exec(file)?.[1];
    if (!page && file !== 'lists') throw shellRefusals.not_found();
    return xml(url, 'urlset', 'url', await (page ? modelPaths(url, Number(page)) : listPaths()));
  });
}
