import { Landmark, Link2, TrendingUp } from 'lucide-react';
import type { ReactElement } from 'react';
import type { AffiliateTerms } from '#protocol/affiliates/records.ts';
import { formatCents } from '../ledger/format.ts';
import { useApp } from '../shell/useApp.ts';
import { Card } from '../ui/Card.tsx';
import { formatPercent } from './format.ts';
import { t } from './texts.ts';

export function Pitch({ terms }: { terms: AffiliateTerms }): ReactElement {
  const site = useApp().config().site.display_name;
  const { percent, bounty_cents, earning_days } = terms;
  const earning =
    bounty_cents === null ? t('pitch.earnText', { count: earning_days }) : t('pitch.earnBounty');
  const steps = [
    { icon: Link2, title: t('pitch.link'), text: t('pitch.linkText') },
    { icon: TrendingUp, title: t('pitch.earn'), text: earning },
    { icon: Landmark, title: t('pitch.paid'), text: t('pitch.paidText') },
  ];
  return (
    <>
      <div className="mx-auto max-w-2xl py-4 text-center sm:py-8">
        <p className="text-sm font-semibold tracking-wide text-accent-ink uppercase">
          {t('title')}
        </p>
        <h1 className="mt-2 font-display text-3xl font-bold tracking-tight text-balance sm:text-5xl">
          {bounty_cents === null
            ? t('pitch.heading', { percent: formatPercent(percent) })
            : t('pitch.headingBounty', { bounty: formatCents(bounty_cents) })}
        </h1>
        <p className="mt-4 text-balance text-muted">{t('pitch.lead', { site })}</p>
      </div>
      <div className="grid gap-3 sm:grid-cols-3 sm:gap-4">
        {steps.map(({ icon: Icon, title, text }) => (
          <Card key={title} className="flex gap-4 p-4 sm:flex-col sm:p-6">
            <span className="grid size-10 shrink-0 place-items-center rounded-full bg-accent-soft text-accent-ink">
              <Icon className="size-5" />
            </span>
            <div>
              <h2 className="font-display text-lg font-semibold">{title}</h2>
              <p className="mt-1 text-sm text-muted">{text}</p>
            </div>
          </Card>
        ))}
      </div>
    </>
  );
}
