import type { ReactElement } from 'react';
import { loadLegalTexts } from '#actors/pages/articles.ts';
import { Page } from '../shell/Page.tsx';
import { useResource } from '../shell/useResource.ts';
import { Loaded } from '../ui/Loaded.tsx';
import { Heading, LinkList } from './parts.tsx';
import { t } from './texts.ts';

export default function LegalPage(): ReactElement {
  const standing = (['takedown', 'records'] as const).map((name) => ({
    path: `/legal/${name}`,
    title: t(`legal.${name}`),
    summary: t(`legal.${name}Text`),
  }));
  return (
    <Page title={t('legal.title')} className="flex flex-col gap-6">
      <Heading title={t('legal.title')} lead={t('legal.lead')} />
      <Loaded resource={useResource(loadLegalTexts, {})}>
        {({ articles }) =>
          articles.length > 0 && (
            <LinkList links={articles.map((one) => ({ ...one, path: `/legal/${one.slug}` }))} />
          )
        }
      </Loaded>
      <LinkList links={standing} />
    </Page>
  );
}
