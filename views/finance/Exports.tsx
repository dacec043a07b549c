import type { ReactElement } from 'react';
import { financeRoutes } from '#protocol/finance/routes.ts';
import { runRoutes } from '#protocol/payouts/routes.ts';
import { pathOf } from '#protocol/route.ts';
import { DownloadLink } from '../ledger/parts.tsx';
import { Section } from '../ui/Section.tsx';
import { PeriodFields, type PeriodProps } from './PeriodFields.tsx';
import { t } from './texts.ts';

const FILES = ['ledger', 'sales', 'payouts', 'tax', 'owed', 'payees'] as const;

export function Exports({ period, onPeriod }: PeriodProps): ReactElement {
  const year = period.to.slice(0, 4);
  const addressOf = (name: (typeof FILES)[number]): string =>
    name === 'payees'
      ? pathOf(runRoutes.taxReport, { params: { year } })
      : pathOf(financeRoutes.exportFile, { params: { name }, query: period });
  return (
    <Section title={t('exports.title')} description={t('exports.about')}>
      <PeriodFields {...{ period, onPeriod }} />
      <ul>
        {FILES.map((name) => (
          <li
            key={name}
            className="flex items-center justify-between gap-4 border-t border-line py-3 text-sm last:pb-0"
          >
            <div>
              <p className="font-medium">{t(`exports.${name}`, { year })}</p>
              <p className="text-muted">{t(`exports.${name}About`)}</p>
            </div>
            <DownloadLink
              href={addressOf(name)}
              label={t('exports.download', { name: t(`exports.${name}`, { year }) })}
            />
          </li>
        ))}
      </ul>
    </Section>
  );
}
