import * as z from 'zod/mini';
import { isCalendarDate } from '../account/rules.ts';
import { route } from '../route.ts';
import { ok, timestamp } from '../schemas.ts';
import { optionalLink, richText } from './rich-text.ts';

export const ARTICLE_KINDS = ['legal', 'faq', 'press', 'landing'] as const;
export type ArticleKind = (typeof ARTICLE_KINDS)[number];

/** The legal texts that a site needs before it opens. Staff may add others. */
export const REQUIRED_LEGAL = [
  'terms',
  'privacy',
  'cookies',
  'refunds',
  'content-policy',
  'complaints',
  'copyright',
  'anti-trafficking',
  'imprint',
] as const;
export type RequiredLegal = (typeof REQUIRED_LEGAL)[number];

export const isRequiredLegal = (slug: string): slug is RequiredLegal =>
  REQUIRED_LEGAL.some((one) => one === slug);

/** Addresses below /legal that are pages of other areas. */
export const OTHER_LEGAL_PAGES = ['records', 'takedown', 'document', 'custodian'];

/** The landing pages that have a top-level address. Any other is below /p. */
export const TOP_LANDINGS = ['esports', 'feel-her', 'irishcurse', 'wifeaway'];

export const PRESS_PER_PAGE = 10;
export const MAX_ARTICLE_LENGTH = 100_000;

export function articlePath(article: { kind: ArticleKind; id: number; slug: string }): string {
  const { kind, id, slug } = article;
  if (kind === 'legal') return `/legal/${slug}`;
  if (kind === 'landing') return TOP_LANDINGS.includes(slug) ? `/${slug}` : `/p/${slug}`;
  return kind === 'faq' ? `/faq/${id}` : '/press';
}

const line = (most: number) => z.string().check(z.trim(), z.maxLength(most));
const markdown = z.string().check(z.maxLength(MAX_ARTICLE_LENGTH));

/** What staff write. */
export const articleDraft = z.object({
  kind: z.enum(ARTICLE_KINDS),
  /** The end of a legal or landing page's address. */
  slug: line(60).check(z.regex(/^[a-z0-9-]*$/, 'use small letters, digits and hyphens')),
  title: line(160).check(z.minLength(1)),
  summary: line(400),
  markdown,
  /** A question's topic, a press article's outlet, or the tag whose rooms a landing page shows. */
  group: line(60),
  /** The press article itself, or where a landing page's button leads. */
  link: optionalLink,
  /** The day on which a press article appeared. */
  date: z.string().check(z.refine((day) => day === '' || isCalendarDate(day), 'expected a date')),
  position: z.int().check(z.gte(0), z.lte(9999)),
  is_published: z.boolean(),
});
export type ArticleDraft = z.output<typeof articleDraft>;

const storedArticle = z.extend(articleDraft, {
  id: z.number(),
  revision: z.number(),
  updated_at: timestamp,
});
export type StoredArticle = z.output<typeof storedArticle>;

const heading = z.object({
  id: z.number(),
  slug: z.string(),
  title: z.string(),
  summary: z.string(),
  group: z.string(),
});
const article = z.extend(heading, {
  link: z.string(),
  date: z.string(),
  body: richText,
  updated_at: timestamp,
});
export type Article = z.output<typeof article>;

const slugParams = z.object({ slug: z.string().check(z.maxLength(100)) });
export const rowId = z.pipe(z.coerce.number(), z.int().check(z.gte(0)));
export const idParams = z.object({ id: rowId });
export const pageNumber = z._default(
  z.pipe(z.coerce.number(), z.int().check(z.gte(1), z.lte(100_000))),
  1,
);

const open = { method: 'GET', access: 'anyone', limit: 'read' } as const;
const editing = { method: 'POST', access: 'admin', limit: 'write', bodyLimitKb: 512 } as const;

export const articleRoutes = {
  legalTexts: route({
    ...open,
    path: '/pages/legal',
    summary: 'The legal texts that are published.',
    response: z.extend(ok, { articles: z.array(heading) }),
  }),
  legalText: route({
    ...open,
    path: '/pages/legal/:slug',
    summary: 'One legal text. `article` is null for a required one that is not yet written.',
    params: slugParams,
    response: z.extend(ok, { article: z.nullable(article) }),
  }),
  landing: route({
    ...open,
    path: '/pages/landing/:slug',
    summary: 'A published landing page.',
    params: slugParams,
    response: z.extend(ok, { article }),
  }),
  questions: route({
    ...open,
    path: '/faq',
    summary: 'The questions of the FAQ, or those that hold every word of `search`.',
    query: z.object({ search: z.optional(line(100)) }),
    response: z.extend(ok, { articles: z.array(heading) }),
  }),
  answer: route({
    ...open,
    path: '/faq/:id',
    summary: 'One question, with its answer.',
    params: idParams,
    response: z.extend(ok, { article }),
  }),
  press: route({
    ...open,
    path: '/press',
    summary: 'Press articles, newest first.',
    query: z.object({ page: pageNumber, outlet: z.optional(line(60)) }),
    response: z.extend(ok, {
      articles: z.array(article),
      outlets: z.array(z.string()),
      outlet: z.nullable(z.string()),
      page: z.number(),
      last_page: z.number(),
    }),
  }),

  list: route({
    ...open,
    access: 'admin',
    path: '/admin/pages',
    summary: 'Every article of one kind, drafts included, and the legal texts still to write.',
    query: z.object({ kind: z.enum(ARTICLE_KINDS) }),
    response: z.extend(ok, {
      articles: z.array(storedArticle),
      missingLegal: z.array(z.enum(REQUIRED_LEGAL)),
    }),
  }),
  save: route({
    ...editing,
    path: '/admin/pages',
    summary: 'Adds an article, or changes the one named by `id` if it is still at `revision`.',
    body: z.extend(articleDraft, { id: z.optional(z.int()), revision: z.optional(z.int32()) }),
    response: z.extend(ok, { id: z.number() }),
  }),
  preview: route({
    ...editing,
    limit: 'read',
    path: '/admin/pages/preview',
    summary: 'Formats a text as visitors would see it.',
    body: z.object({ markdown }),
    response: z.extend(ok, { body: richText }),
  }),
  revisions: route({
    ...open,
    access: 'admin',
    path: '/admin/pages/:id/revisions',
    summary: 'The latest 50 published wordings of a legal text, newest first.',
    params: idParams,
    response: z.extend(ok, {
      revisions: z.array(
        z.object({ revision: z.number(), markdown: z.string(), published_at: timestamp }),
      ),
    }),
  }),
  remove: route({
    method: 'DELETE',
    access: 'admin',
    limit: 'write',
    path: '/admin/pages/:id',
    summary: 'Deletes an article. A legal text that was ever published can only be unpublished.',
    params: idParams,
    response: ok,
  }),
};
