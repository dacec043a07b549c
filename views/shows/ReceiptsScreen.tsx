import { ReceiptText } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { loadReceipts } from '#actors/shows/calls.ts';
import type { Receipt } from '#protocol/shows/records.ts';
import { HISTORY_PAGE_SIZE } from '#protocol/shows/routes.ts';
import { formatDate, formatDuration } from '../locales/format.ts';
import { useResource } from '../shell/useResource.ts';
import { Loaded } from '../ui/Loaded.tsx';
import { Pager } from '../ui/Pager.tsx';
import { Section } from '../ui/Section.tsx';
import { EmptyState } from '../ui/States.tsx';
import { Table, type Column } from '../ui/Table.tsx';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import { t } from './texts.ts';

const columns = (): Column<Receipt>[] => [
  { title: t('receipt.when'), cell: ({ startedAt }) => formatDate(startedAt) },
  {
    title: t('receipt.show'),
    cell: ({ kind, broadcaster, reason }) => (
      <>
        {t(`kinds.${kind}`)} ·{' '}
        <Link to={`/${broadcaster}`} className="link">
          {broadcaster}
        </Link>
        <p className="text-xs text-muted">{t(`endings.viewer.${reason}`)}</p>
      </>
    ),
  },
  { title: t('receipt.video'), align: 'end', cell: ({ seconds }) => formatDuration(seconds) },
  {
    title: t('receipt.returned'),
    align: 'end',
    cell: ({ refundedTokens }) => <TokenAmount amount={refundedTokens} />,
  },
  { title: t('receipt.paid'), align: 'end', cell: ({ tokens }) => <TokenAmount amount={tokens} /> },
];

export default function ReceiptsScreen(): ReactElement {
  const [page, setPage] = useState(1);
  const receipts = useResource(loadReceipts, page);
  return (
    <Section title={t('receipt.title')} description={t('receipt.about')}>
      <Loaded resource={receipts}>
        {({ receipts: rows, total }) => (
          <div>
            <Table
              label={t('receipt.list')}
              columns={columns()}
              rows={rows}
              keyOf={({ id }) => id}
              empty={
                <EmptyState
                  icon={ReceiptText}
                  title={t('receipt.none')}
                  text={t('receipt.noneText')}
                />
              }
            />
            <Pager page={page} total={total} perPage={HISTORY_PAGE_SIZE} onChange={setPage} />
          </div>
        )}
      </Loaded>
    </Section>
  );
}
