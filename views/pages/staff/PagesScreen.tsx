import type { ReactElement } from 'react';
import { ARTICLE_KINDS } from '#protocol/pages/articles.ts';
import { PathTabs } from '../../ledger/PathTabs.tsx';
import { Articles } from './Articles.tsx';
import { t } from './texts.ts';

export default function PagesScreen(): ReactElement {
  const tabs = ARTICLE_KINDS.map((kind) => ({
    value: kind,
    label: t(`${kind}.tab`),
    content: <Articles kind={kind} />,
  }));
  return <PathTabs label={t('kinds')} tabs={tabs} />;
}
