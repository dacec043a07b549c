import type { ReactElement } from 'react';
import type { Overview } from '#actors/overview/calls.ts';
import { formatCents } from '../ledger/format.ts';
import { DaysField, Figures, Nothing } from '../ledger/parts.tsx';
import { PeriodChart, sumOf } from '../ledger/PeriodChart.tsx';
import { formatNumber } from '../locales/format.ts';
import { Section } from '../ui/Section.tsx';
import { t } from './texts.ts';

type Report = NonNullable<Overview['money']>;

const netOf = (rows: Report['days']): number =>
  sumOf(rows, 'sales_cents') - sumOf(rows, 'reversed_cents');

function changeOf({ days, earlier_cents }: Report): string | undefined {
  if (earlier_cents <= 0) return undefined;
  const ratio = netOf(days) / earlier_cents - 1;
  const change = formatNumber(ratio, { style: 'percent', signDisplay: 'always' });
  return t('revenue.change', { change });
}

interface RevenueProps {
  report: Report;
  days: number;
  onDays: (days: number) => void;
}

export function Revenue({ report, days, onDays }: RevenueProps): ReactElement {
  const today = report.days.filter(({ day }) => day === report.to);
  return (
    <Section
      title={t('revenue.title')}
      description={t('revenue.about')}
      action={<DaysField days={days} onChange={onDays} />}
    >
      <Figures
        figures={[
          {
            label: t('revenue.net'),
            value: formatCents(netOf(report.days)),
            note: changeOf(report),
          },
          { label: t('revenue.today'), value: formatCents(netOf(today)) },
          {
            label: t('revenue.reversed'),
            value: formatCents(sumOf(report.days, 'reversed_cents')),
          },
          { label: t('revenue.buyers'), value: formatNumber(report.buyers) },
          { label: t('revenue.signUps'), value: formatNumber(report.sign_ups) },
        ]}
      />
      {report.days.length === 0 ? (
        <Nothing>{t('revenue.none')}</Nothing>
      ) : (
        <PeriodChart
          label={t('revenue.chart')}
          period={report}
          rows={report.days}
          format={formatCents}
          barOf={(rows) => ({
            parts: [{ fill: 'bg-accent', value: netOf(rows) }],
            detail: t('revenue.day', {
              payments: formatNumber(sumOf(rows, 'payments')),
              reversed: formatCents(sumOf(rows, 'reversed_cents')),
            }),
          })}
        />
      )}
    </Section>
  );
}
