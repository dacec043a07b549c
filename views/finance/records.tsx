import type { ReactElement } from 'react';
import type { OrderStatus } from '#protocol/billing/events.ts';
import type { BillerNotice } from '#protocol/finance/records.ts';
import { Nothing } from '../ledger/parts.tsx';
import { formatDate } from '../locales/format.ts';
import { Badge, type BadgeTone } from '../ui/Badge.tsx';
import { Table } from '../ui/Table.tsx';
import { t } from './texts.ts';

const TONES: Partial<Record<OrderStatus, BadgeTone>> = {
  paid: 'success',
  review: 'warning',
  unsure: 'warning',
  refunded: 'info',
  charged_back: 'danger',
};

export function StatusBadge({ status }: { status: OrderStatus }): ReactElement {
  return <Badge tone={TONES[status]}>{t(`statuses.${status}`)}</Badge>;
}

/** An id, which one click selects for copying. */
export function Id({ children }: { children: string | null }): ReactElement {
  return <span className="font-mono text-xs break-all select-all">{children ?? '–'}</span>;
}

export function NoticeTable({ notices }: { notices: BillerNotice[] }): ReactElement {
  return (
    <Table
      label={t('notices.list')}
      rows={notices}
      keyOf={(_, index) => index}
      empty={<Nothing>{t('notices.none')}</Nothing>}
      columns={[
        { title: t('time'), cell: (row) => formatDate(row.created_at) },
        { title: t('notices.event'), cell: (row) => `${row.biller} ${row.event}` },
        { title: t('transaction'), cell: (row) => <Id>{row.reference}</Id> },
        { title: t('notices.outcome'), cell: (row) => row.outcome.replaceAll('_', ' ') },
        {
          title: t('amount'),
          align: 'end',
          cell: (row) =>
            row.currency === '840' ? `$${row.amount}` : `${row.amount} ${row.currency}`,
        },
      ]}
    />
  );
}
