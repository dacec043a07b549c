import type { ReactElement } from 'react';
import { countDays, daysAfter, type Period } from '#protocol/ledger/inputs.ts';
import { BarChart, type Bar } from '../ui/BarChart.tsx';
import { formatDay } from './format.ts';

const SHORT = { month: 'short', day: 'numeric' } as const;
/** Past this many days, a bar is a week. */
const MOST_BARS = 90;

interface PeriodChartProps<Row> {
  label: string;
  period: Period;
  rows: Row[];
  format: (value: number) => string;
  /** Sums up the rows of one day or week. */
  barOf: (rows: Row[]) => Omit<Bar, 'heading'>;
}

export const sumOf = <Name extends string>(rows: Record<Name, number>[], name: Name): number =>
  rows.reduce((sum, row) => sum + row[name], 0);

/** A bar for each day of a report. */
export function PeriodChart<Row extends { day: string }>({
  label,
  period,
  rows,
  format,
  barOf,
}: PeriodChartProps<Row>): ReactElement {
  const span = countDays(period) > MOST_BARS ? 7 : 1;
  const bars = Array.from({ length: Math.ceil(countDays(period) / span) }, (_, back) => {
    const last = daysAfter(period.to, -back * span);
    const first = [daysAfter(last, 1 - span), period.from].sort()[1] ?? last;
    const bar = barOf(rows.filter(({ day }) => day >= first && day <= last));
    const name = [...new Set([first, last])].map((day) => formatDay(day, SHORT)).join(' – ');
    return { ...bar, heading: `${name}: ${format(sumOf(bar.parts, 'value'))}` };
  }).reverse();
  return (
    <BarChart
      key={period.from}
      {...{ label, bars, format }}
      ends={[formatDay(period.from, SHORT), formatDay(period.to, SHORT)]}
    />
  );
}
