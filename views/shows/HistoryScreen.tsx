import { History } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { loadHistory } from '#actors/shows/calls.ts';
import type { ShowSummary } from '#protocol/shows/records.ts';
import { HISTORY_PAGE_SIZE } from '#protocol/shows/routes.ts';
import { formatDate, formatDuration } from '../locales/format.ts';
import { useResource } from '../shell/useResource.ts';
import { Loaded } from '../ui/Loaded.tsx';
import { Pager } from '../ui/Pager.tsx';
import { Section } from '../ui/Section.tsx';
import { EmptyState } from '../ui/States.tsx';
import { Table, type Column } from '../ui/Table.tsx';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import { nameOfShow } from './console/names.ts';
import { t } from './texts.ts';

const columns = (): Column<ShowSummary>[] => [
  { title: t('receipt.when'), cell: ({ startedAt }) => formatDate(startedAt) },
  {
    title: t('receipt.show'),
    cell: (show) => (
      <>
        {nameOfShow(show)}
        <p className="text-xs text-muted">{t(`endings.model.${show.reason}`)}</p>
      </>
    ),
  },
  { title: t('receipt.video'), align: 'end', cell: ({ seconds }) => formatDuration(seconds) },
  { title: t('history.paid'), align: 'end', cell: ({ tokens }) => <TokenAmount amount={tokens} /> },
  {
    title: t('history.earned'),
    align: 'end',
    cell: ({ earned }) => <TokenAmount amount={earned} />,
  },
];

export default function HistoryScreen(): ReactElement {
  const [page, setPage] = useState(1);
  const history = useResource(loadHistory, page);
  return (
    <Section title={t('history.past')} description={t('history.about')}>
      <Loaded resource={history}>
        {({ shows, total }) => (
          <div>
            <Table
              label={t('history.title')}
              columns={columns()}
              rows={shows}
              keyOf={({ id }) => id}
              empty={
                <EmptyState icon={History} title={t('history.none')} text={t('history.noneText')} />
              }
            />
            <Pager page={page} total={total} perPage={HISTORY_PAGE_SIZE} onChange={setPage} />
          </div>
        )}
      </Loaded>
    </Section>
  );
}
