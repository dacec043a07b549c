import type { Generated, Selectable } from 'kysely';
import type { ArticleDraft } from '#protocol/pages/articles.ts';
import type { Migrations } from '#server/platform/db/tables.ts';

interface ArticlesTable extends ArticleDraft {
  id: Generated<number>;
  revision: Generated<number>;
  updated_at: Date;
}
export type ArticleRow = Selectable<ArticlesTable>;

declare module '#server/platform/db/tables.ts' {
  interface Tables {
    articles: ArticlesTable;
    /** What a legal text said, from when. */
    legal_revisions: { article_id: number; revision: number; markdown: string; published_at: Date };
  }
}

export const pagesMigrations: Migrations = {
  '0260_articles': `
    create table articles (
      id bigint generated always as identity primary key,
      kind text not null,
      slug text not null,
      title text not null,
      summary text not null,
      markdown text not null,
      "group" text not null,
      link text not null,
      date text not null,
      position int not null,
      is_published boolean not null,
      revision int not null default 1,
      updated_at timestamptz not null
    );
    create unique index articles_address on articles (kind, slug) where slug <> '';

    create table legal_revisions (
      article_id bigint not null constraint legal_revisions_article references articles,
      revision int not null,
      markdown text not null,
      published_at timestamptz not null,
      primary key (article_id, revision)
    );`,
};
