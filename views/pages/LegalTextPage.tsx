import type { ReactElement } from 'react';
import { useParams } from 'react-router-dom';
import { loadLegalText } from '#actors/pages/articles.ts';
import { isRequiredLegal } from '#protocol/pages/articles.ts';
import { Page } from '../shell/Page.tsx';
import { useResource } from '../shell/useResource.ts';
import { LegalText } from './LegalText.tsx';
import { Found, Heading } from './parts.tsx';
import { t } from './texts.ts';

export default function LegalTextPage(): ReactElement {
  const { slug = '' } = useParams();
  const standardTitle = isRequiredLegal(slug) ? t(`legal.names.${slug}`) : '';
  return (
    <Found resource={useResource(loadLegalText, { params: { slug } })}>
      {({ article }) => (
        <Page title={article?.title ?? standardTitle} className="flex flex-col gap-3">
          <Heading
            title={article?.title ?? standardTitle}
            back={{ to: '/legal', label: t('legal.title') }}
          />
          <LegalText article={article} />
        </Page>
      )}
    </Found>
  );
}
