import type { ReactElement, ReactNode } from 'react';
import type { Partnership, PartnershipStatus } from '#protocol/verification/partner-routes.ts';
import { Badge, type BadgeTone } from '../ui/Badge.tsx';
import { Table } from '../ui/Table.tsx';
import { t } from './texts.ts';

const TONES: Record<PartnershipStatus, BadgeTone> = {
  invited: 'info',
  consented: 'success',
  removed: 'neutral',
  dropped: 'neutral',
  withdrawn: 'warning',
};

function termsOf({ status, allows_distribution, allows_download }: Partnership): string {
  if (status !== 'consented' && status !== 'removed') return '–';
  return t(
    `partners.terms.${allows_download ? 'download' : allows_distribution ? 'publish' : 'live'}`,
  );
}

interface PartnershipTableProps {
  label: string;
  rows: Partnership[];
  empty: ReactNode;
  actions: (row: Partnership) => ReactNode;
}

export function PartnershipTable({ actions, ...table }: PartnershipTableProps): ReactElement {
  return (
    <Table
      {...table}
      keyOf={({ id }) => id}
      columns={[
        {
          title: t('username'),
          cell: ({ username }) => <span className="font-medium">{username}</span>,
        },
        {
          title: t('status'),
          cell: ({ status, is_cleared }) =>
            status === 'consented' && !is_cleared ? (
              <Badge tone="warning">{t('partners.notCleared')}</Badge>
            ) : (
              <Badge tone={TONES[status]}>{t(`partners.status.${status}`)}</Badge>
            ),
        },
        { title: t('partners.allows'), cell: termsOf },
        {
          title: t('actions'),
          hideTitle: true,
          align: 'end',
          cell: (row) => <div className="flex justify-end gap-2">{actions(row)}</div>,
        },
      ]}
    />
  );
}
