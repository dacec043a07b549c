import { ArrowUpRight, Newspaper } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link, useSearchParams } from 'react-router-dom';
import { loadPress } from '#actors/pages/articles.ts';
import type { Article } from '#protocol/pages/articles.ts';
import { formatDate } from '../locales/format.ts';
import { Page } from '../shell/Page.tsx';
import { useApp } from '../shell/useApp.ts';
import { useResource } from '../shell/useResource.ts';
import { Badge } from '../ui/Badge.tsx';
import { SelectField } from '../ui/Field.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Pager } from '../ui/Pager.tsx';
import { EmptyState } from '../ui/States.tsx';
import { Heading } from './parts.tsx';
import { RichText } from './RichText.tsx';
import { t } from './texts.ts';

function Clipping({
  article: { group, date, title, body, link },
}: {
  article: Article;
}): ReactElement {
  return (
    <article className="flex flex-col gap-2 rounded-card border bg-surface p-4 sm:p-6">
      <p className="flex flex-wrap items-center gap-2 text-sm text-muted">
        <Badge tone="accent">{group}</Badge>
        <time dateTime={date}>{formatDate(date, { dateStyle: 'long', timeZone: 'UTC' })}</time>
      </p>
      <h2 className="font-display text-xl font-bold wrap-anywhere">{title}</h2>
      <RichText body={body} />
      {link && (
        <Link
          to={link}
          rel="noreferrer"
          className="link flex items-center gap-1 self-start text-sm"
        >
          {t('press.read', { outlet: group })}
          <ArrowUpRight className="size-4" />
        </Link>
      )}
    </article>
  );
}

export default function PressPage(): ReactElement {
  const email = useApp().config().supportEmail;
  const [query, setQuery] = useSearchParams();
  const outlet = query.get('outlet')?.slice(0, 60) ?? '';
  const page = Math.max(1, parseInt(query.get('page') ?? '') || 1);
  return (
    <Page title={t('press.title')} className="flex flex-col gap-4">
      <Heading title={t('press.title')} lead={t('press.lead', { email })} />
      <Loaded resource={useResource(loadPress, { query: { page, outlet } })}>
        {({ articles, outlets, last_page }) => (
          <>
            {outlets.length > 0 && (
              <SelectField
                label={t('press.outlet')}
                className="sm:w-64"
                value={outlet}
                onChange={({ target }) => setQuery({ outlet: target.value })}
              >
                <option value="">{t('press.all')}</option>
                {outlets.map((name) => (
                  <option key={name}>{name}</option>
                ))}
              </SelectField>
            )}
            {articles.length === 0 && <EmptyState icon={Newspaper} title={t('press.none')} />}
            {articles.map((article) => (
              <Clipping key={article.id} article={article} />
            ))}
            <Pager
              page={page}
              total={last_page}
              perPage={1}
              onChange={(next) => setQuery({ outlet, page: String(next) })}
            />
          </>
        )}
      </Loaded>
    </Page>
  );
}
