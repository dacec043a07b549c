import { Plus } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { deleteArticle, loadArticles } from '#actors/pages/articles.ts';
import {
  articlePath,
  REQUIRED_LEGAL,
  type ArticleKind,
  type RequiredLegal,
} from '#protocol/pages/articles.ts';
import { AskButton } from '../../ledger/AskButton.tsx';
import { Nothing, RowActions } from '../../ledger/parts.tsx';
import { formatDate } from '../../locales/format.ts';
import { useResource } from '../../shell/useResource.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Button } from '../../ui/Button.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Notice } from '../../ui/Notice.tsx';
import { Section } from '../../ui/Section.tsx';
import { Table } from '../../ui/Table.tsx';
import { t as publicText } from '../texts.ts';
import { ArticleEditor, type OpenArticle } from './ArticleEditor.tsx';
import { t } from './texts.ts';
import { useEditing } from './useEditing.ts';

const blank = (kind: ArticleKind): OpenArticle => ({
  ...{ kind, slug: '', title: '', summary: '', markdown: '', group: '', link: '', date: '' },
  position: kind === 'press' ? 0 : 100,
  is_published: false,
});

const outlineOf = (slug: RequiredLegal): OpenArticle => ({
  ...blank('legal'),
  slug,
  title: publicText(`legal.names.${slug}`),
  markdown: t(`outlines.${slug}`),
  position: REQUIRED_LEGAL.indexOf(slug),
});

export function Articles({ kind }: { kind: ArticleKind }): ReactElement {
  const list = useResource(loadArticles, { query: { kind } });
  const { open, setOpen, close } = useEditing<OpenArticle>(list.reload);
  if (open) return <ArticleEditor article={open} onClose={close} />;

  return (
    <Section
      title={t(`${kind}.title`)}
      description={t(`${kind}.about`)}
      action={
        <Button icon={Plus} onClick={() => setOpen(blank(kind))}>
          {t(`${kind}.add`)}
        </Button>
      }
    >
      <Loaded resource={list}>
        {({ articles, missingLegal }) => (
          <>
            {kind === 'legal' && missingLegal.length > 0 && (
              <Notice tone="warning" title={t('legal.missing', { count: missingLegal.length })}>
                <ul className="flex flex-wrap gap-x-4">
                  {missingLegal.map((slug) => (
                    <li key={slug}>
                      <button
                        type="button"
                        className="link py-1"
                        onClick={() =>
                          setOpen(articles.find((one) => one.slug === slug) ?? outlineOf(slug))
                        }
                      >
                        {publicText(`legal.names.${slug}`)}
                      </button>
                    </li>
                  ))}
                </ul>
              </Notice>
            )}
            <Table
              label={t(`${kind}.title`)}
              rows={articles}
              keyOf={({ id }) => id}
              empty={<Nothing>{t('none')}</Nothing>}
              columns={[
                {
                  title: t(`${kind}.name`),
                  cell: ({ title }) => <span className="font-medium wrap-anywhere">{title}</span>,
                },
                {
                  title: t('slug'),
                  cell: (one) =>
                    one.is_published ? (
                      <Link to={articlePath(one)} className="link">
                        {articlePath(one)}
                      </Link>
                    ) : (
                      <Badge>{t('draft')}</Badge>
                    ),
                },
                {
                  title: t('changed'),
                  cell: ({ updated_at }) => formatDate(updated_at, { dateStyle: 'medium' }),
                },
                {
                  title: t('actions'),
                  hideTitle: true,
                  align: 'end',
                  cell: (one) => (
                    <RowActions>
                      {!(kind === 'legal' && one.is_published) && (
                        <AskButton
                          danger
                          variant="ghost"
                          label={t('delete')}
                          title={t('deleteTitle', { title: one.title })}
                          command={deleteArticle}
                          request={() => ({ params: { id: one.id } })}
                          onDone={list.reload}
                        />
                      )}
                      <Button size="sm" variant="secondary" onClick={() => setOpen(one)}>
                        {t('edit')}
                      </Button>
                    </RowActions>
                  ),
                },
              ]}
            />
          </>
        )}
      </Loaded>
    </Section>
  );
}
