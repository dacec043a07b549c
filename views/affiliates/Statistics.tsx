import { ChartColumn } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { loadStatistics } from '#actors/affiliates/calls.ts';
import { tally, type Tally } from '#protocol/affiliates/records.ts';
import type { affiliateRoutes } from '#protocol/affiliates/routes.ts';
import type { ResponseOf } from '#protocol/route.ts';
import { formatCents } from '../ledger/format.ts';
import { DaysField, Figures } from '../ledger/parts.tsx';
import { PeriodChart, sumOf } from '../ledger/PeriodChart.tsx';
import { formatNumber } from '../locales/format.ts';
import { useResource } from '../shell/useResource.ts';
import { Loaded } from '../ui/Loaded.tsx';
import { Notice } from '../ui/Notice.tsx';
import { Section } from '../ui/Section.tsx';
import { EmptyState } from '../ui/States.tsx';
import { Table, type Column } from '../ui/Table.tsx';
import { formatPercent } from './format.ts';
import { t } from './texts.ts';

type Report = ResponseOf<typeof affiliateRoutes.statistics>;
type Campaign = Report['campaigns'][number];

const MEASURES = Object.keys(tally.shape) as (keyof Tally)[];
const valueOf = (row: Tally, name: keyof Tally): string =>
  name.endsWith('_cents') ? formatCents(row[name]) : formatNumber(row[name]);

const columns = (): Column<Campaign>[] => [
  {
    title: t('statistics.campaign'),
    cell: ({ campaign }) =>
      campaign || <span className="text-muted">{t('statistics.noCampaign')}</span>,
  },
  ...MEASURES.map((name): Column<Campaign> => ({
    title: t(`tally.${name}`),
    align: 'end',
    cell: (row) => valueOf(row, name),
  })),
];

function Results({ report }: { report: Report }): ReactElement {
  const { total, days, campaigns, clearing_cents } = report;
  if (days.length === 0) {
    return (
      <EmptyState icon={ChartColumn} title={t('statistics.none')} text={t('statistics.noneText')} />
    );
  }
  const notes: Partial<Record<keyof Tally, string | false>> = {
    sign_ups:
      total.visits > 0 &&
      t('statistics.conversion', { rate: formatPercent((100 * total.sign_ups) / total.visits) }),
    commission_cents:
      clearing_cents > 0 && t('statistics.clearing', { amount: formatCents(clearing_cents) }),
  };
  return (
    <>
      <Figures
        figures={MEASURES.map((name) => ({
          label: t(`tally.${name}`),
          value: valueOf(total, name),
          note: notes[name],
        }))}
      />
      <PeriodChart
        label={t('statistics.chart')}
        period={report}
        rows={days}
        format={formatCents}
        barOf={(rows) => ({
          parts: [{ fill: 'bg-accent', value: sumOf(rows, 'commission_cents') }],
          detail: t('statistics.day', {
            visits: formatNumber(sumOf(rows, 'visits')),
            signUps: formatNumber(sumOf(rows, 'sign_ups')),
            payments: formatNumber(sumOf(rows, 'payments')),
          }),
        })}
      />
      <Table
        label={t('statistics.campaigns')}
        columns={columns()}
        rows={campaigns}
        keyOf={({ campaign }) => campaign}
        empty={null}
      />
    </>
  );
}

export function Statistics(): ReactElement {
  const [days, setDays] = useState(30);
  const statistics = useResource(loadStatistics, { query: { days } });
  const owed = statistics.data?.owed_cents ?? 0;
  return (
    <Section
      title={t('statistics.title')}
      description={t('statistics.about')}
      action={<DaysField days={days} onChange={setDays} />}
    >
      {owed > 0 && (
        <Notice tone="warning">{t('statistics.owed', { amount: formatCents(owed) })}</Notice>
      )}
      <Loaded resource={statistics}>{(report) => <Results report={report} />}</Loaded>
    </Section>
  );
}
