import { FileClock } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Article } from '#protocol/pages/articles.ts';
import { formatDate } from '../locales/format.ts';
import { useApp } from '../shell/useApp.ts';
import { EmptyState } from '../ui/States.tsx';
import { RichText } from './RichText.tsx';
import { t } from './texts.ts';

export function LegalText({ article }: { article: Article | null }): ReactElement {
  const email = useApp().config().supportEmail;
  if (!article) {
    const text = t('legal.unwrittenText', { email });
    return <EmptyState icon={FileClock} title={t('legal.unwritten')} text={text} />;
  }
  return (
    <div className="flex flex-col gap-4">
      <p className="text-sm text-muted">
        {t('legal.updated', { date: formatDate(article.updated_at, { dateStyle: 'long' }) })}
      </p>
      <RichText body={article.body} />
    </div>
  );
}
