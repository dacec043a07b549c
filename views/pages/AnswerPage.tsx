import type { ReactElement } from 'react';
import { useParams } from 'react-router-dom';
import { loadAnswer } from '#actors/pages/articles.ts';
import { Page } from '../shell/Page.tsx';
import { useResource } from '../shell/useResource.ts';
import { AskSupport } from './FaqPage.tsx';
import { Found, Heading } from './parts.tsx';
import { RichText } from './RichText.tsx';
import { t } from './texts.ts';

export default function AnswerPage(): ReactElement {
  const { id } = useParams();
  return (
    <Found resource={useResource(loadAnswer, { params: { id } })}>
      {({ article }) => (
        <Page title={article.title} className="flex flex-col gap-6">
          <Heading title={article.title} back={{ to: '/faq', label: t('faq.title') }} />
          <RichText body={article.body} />
          <AskSupport />
        </Page>
      )}
    </Found>
  );
}
