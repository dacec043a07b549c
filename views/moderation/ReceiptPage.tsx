import type { ReactElement } from 'react';
import { Link, useParams } from 'react-router-dom';
import { loadReceipt } from '#actors/moderation/reports.ts';
import { formatDate } from '../locales/format.ts';
import { Page } from '../shell/Page.tsx';
import { useResource } from '../shell/useResource.ts';
import { Badge } from '../ui/Badge.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Section } from '../ui/Section.tsx';
import { t } from './texts.ts';

const TONES = {
  open: 'info',
  removed: 'success',
  actioned: 'success',
  declined: 'neutral',
} as const;

export default function ReceiptPage(): ReactElement {
  const { receipt = '' } = useParams();
  const status = useResource(loadReceipt, { params: { receipt } });
  return (
    <Page title={t('receipt.title')} className="flex flex-col gap-4">
      <h1 className="font-display text-2xl font-bold sm:text-3xl">{t('receipt.title')}</h1>
      <Loaded resource={status}>
        {({ items, receipt: number }) => (
          <Section title={t('receipt.numbered', { number })} description={t('receipt.keep')}>
            <ul className="divide-y divide-line">
              {items.map(({ location, outcome, created_at, deadline_at }) => (
                <li key={location} className="flex items-start justify-between gap-3 py-3">
                  <div className="min-w-0 text-sm">
                    <p className="font-medium wrap-anywhere">{location || t('receipt.report')}</p>
                    <p className="text-muted">
                      {t('receipt.received', { date: formatDate(created_at) })}{' '}
                      {deadline_at && t('receipt.due', { date: formatDate(deadline_at) })}
                    </p>
                  </div>
                  <Badge tone={TONES[outcome]}>{t(`outcomes.${outcome}`)}</Badge>
                </li>
              ))}
            </ul>
          </Section>
        )}
      </Loaded>
      <Link to="/legal/takedown" className="link self-start text-sm">
        {t('receipt.another')}
      </Link>
    </Page>
  );
}
