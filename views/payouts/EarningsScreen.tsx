import { ChartColumn } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { loadEarnings, loadStatements } from '#actors/payouts/calls.ts';
import type { Statement } from '#protocol/payouts/records.ts';
import { payoutRoutes } from '#protocol/payouts/routes.ts';
import { pathOf, type ResponseOf } from '#protocol/route.ts';
import { formatDay, formatWorth } from '../ledger/format.ts';
import { DaysField, DownloadLink, Figures, Nothing } from '../ledger/parts.tsx';
import { useResource } from '../shell/useResource.ts';
import { Loaded } from '../ui/Loaded.tsx';
import { Section } from '../ui/Section.tsx';
import { EmptyState } from '../ui/States.tsx';
import { Table, type Column } from '../ui/Table.tsx';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import { DayChart } from './DayChart.tsx';
import { sourcesOf, sumOfTokens } from './sources.ts';
import { t } from './texts.ts';

function Earned({
  earnings,
}: {
  earnings: ResponseOf<typeof payoutRoutes.earnings>;
}): ReactElement {
  const { days, to, studio_cut } = earnings;
  if (days.length === 0)
    return (
      <EmptyState icon={ChartColumn} title={t('earnings.none')} text={t('earnings.noneText')} />
    );
  const sources = sourcesOf(days);
  const figure = (label: string, tokens: number) => ({
    label,
    value: formatWorth(tokens),
    note: <TokenAmount amount={tokens} />,
  });
  return (
    <>
      <Figures
        figures={[
          figure(t('earnings.inPeriod'), sumOfTokens(days)),
          figure(t('earnings.today'), sumOfTokens(days.filter(({ day }) => day === to))),
          studio_cut > 0 && figure(t('earnings.studioCut'), studio_cut),
        ]}
      />
      <DayChart key={earnings.from} period={earnings} rows={days} sources={sources} />
      <ul aria-label={t('earnings.bySource')} className="grid gap-x-10 text-sm sm:grid-cols-2">
        {sources.map(({ type, name, fill, tokens }) => (
          <li key={type} className="flex items-center gap-2.5 border-t border-line py-2.5">
            <span className={`size-3 rounded-sm ${fill}`} />
            <span className="flex-1">{name}</span>
            <span className="font-semibold tabular-nums">{formatWorth(tokens)}</span>
          </li>
        ))}
      </ul>
    </>
  );
}

function Statements(): ReactElement {
  const statements = useResource(loadStatements, {});
  const nameOf = ({ month }: Statement): string =>
    formatDay(month, { month: 'long', year: 'numeric' });
  const columns: Column<Statement>[] = [
    { title: t('statements.month'), cell: nameOf },
    ...(['opening', 'earned', 'paid_out', 'closing'] as const).map((name): Column<Statement> => ({
      title: t(`statements.${name}`),
      align: 'end',
      cell: (row) => formatWorth(row[name]),
    })),
    {
      title: t('statements.file'),
      hideTitle: true,
      align: 'end',
      cell: (row) => (
        <DownloadLink
          href={pathOf(payoutRoutes.statementFile, { params: row })}
          label={t('statements.download', { month: nameOf(row) })}
        />
      ),
    },
  ];
  return (
    <Section title={t('statements.title')} description={t('statements.about')}>
      <Loaded resource={statements}>
        {(data) => (
          <Table
            label={t('statements.list')}
            columns={columns}
            rows={data.statements}
            keyOf={(row) => row.month}
            empty={<Nothing>{t('statements.none')}</Nothing>}
          />
        )}
      </Loaded>
    </Section>
  );
}

export default function EarningsScreen(): ReactElement {
  const [days, setDays] = useState(30);
  const earnings = useResource(loadEarnings, { query: { days } });
  return (
    <>
      <Section
        title={t('earnings.byDay')}
        description={t('earnings.about')}
        action={<DaysField days={days} onChange={setDays} />}
      >
        <Loaded resource={earnings}>{(data) => <Earned earnings={data} />}</Loaded>
      </Section>
      <Statements />
    </>
  );
}
