import { MessageCircleQuestion, Search } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link, useSearchParams } from 'react-router-dom';
import { loadQuestions } from '#actors/pages/articles.ts';
import { Page } from '../shell/Page.tsx';
import { useResource } from '../shell/useResource.ts';
import { buttonClass, IconButton } from '../ui/Button.tsx';
import { TextField } from '../ui/Field.tsx';
import { valuesOf } from '../ui/form-values.ts';
import { Loaded } from '../ui/Loaded.tsx';
import { Section } from '../ui/Section.tsx';
import { EmptyState } from '../ui/States.tsx';
import { Heading, LinkList } from './parts.tsx';
import { t } from './texts.ts';

export function AskSupport(): ReactElement {
  return (
    <Section
      title={t('faq.more')}
      description={t('faq.moreText')}
      action={
        <Link to="/support" className={buttonClass({ variant: 'secondary' })}>
          {t('faq.contact')}
        </Link>
      }
    />
  );
}

export default function FaqPage(): ReactElement {
  const [query, setQuery] = useSearchParams();
  const search = query.get('search')?.slice(0, 100) ?? '';
  const questions = useResource(loadQuestions, { query: { search } });
  return (
    <Page title={t('faq.title')} className="flex flex-col gap-6">
      <Heading title={t('faq.title')} />
      <form
        onSubmit={(event) => {
          event.preventDefault();
          setQuery(valuesOf(event.currentTarget), { replace: true });
        }}
      >
        <TextField
          hideLabel
          name="search"
          label={t('faq.search')}
          placeholder={t('faq.search')}
          maxLength={100}
          defaultValue={search}
          trailing={<IconButton type="submit" size="sm" icon={Search} label={t('faq.find')} />}
        />
      </form>
      <Loaded resource={questions}>
        {({ articles }) =>
          articles.length === 0 ? (
            <EmptyState
              icon={MessageCircleQuestion}
              title={t(search ? 'faq.noMatch' : 'faq.none')}
            />
          ) : (
            [...new Set(articles.map(({ group }) => group))].map((topic) => (
              <section key={topic} className="flex flex-col gap-2">
                <h2 className="font-display text-lg font-semibold">{topic || t('faq.general')}</h2>
                <LinkList
                  links={articles
                    .filter(({ group }) => group === topic)
                    .map(({ id, title }) => ({ title, path: `/faq/${id}` }))}
                />
              </section>
            ))
          )
        }
      </Loaded>
      <AskSupport />
    </Page>
  );
}
