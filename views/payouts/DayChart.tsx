import type { ReactElement } from 'react';
import type { Period } from '#protocol/ledger/inputs.ts';
import type { EarningDay } from '#protocol/payouts/records.ts';
import { formatWorth } from '../ledger/format.ts';
import { PeriodChart } from '../ledger/PeriodChart.tsx';
import { sumOfTokens, type Source } from './sources.ts';
import { t } from './texts.ts';

/** Earnings by day, stacked by source. */
export function DayChart({
  period,
  rows,
  sources,
}: {
  period: Period;
  rows: EarningDay[];
  sources: Source[];
}): ReactElement {
  return (
    <PeriodChart
      {...{ period, rows }}
      label={t('earnings.chart')}
      format={formatWorth}
      barOf={(own) => {
        const parts = sources
          .map((source) => ({
            ...source,
            value: sumOfTokens(own.filter(({ type }) => type === source.type)),
          }))
          .filter(({ value }) => value !== 0);
        const detail = parts.map(({ name, value }) => `${name} ${formatWorth(value)}`).join(' · ');
        return { parts, detail };
      }}
    />
  );
}
