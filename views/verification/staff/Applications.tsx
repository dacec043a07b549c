import { Download } from 'lucide-react';
import { useState, type ReactElement, type ReactNode } from 'react';
import { pathOf } from '#protocol/route.ts';
import type { ApplicationStatus } from '#protocol/verification/application-routes.ts';
import { reviewRoutes, type ListedApplication } from '#protocol/verification/review-routes.ts';
import { formatDate } from '../../locales/format.ts';
import { Badge, type BadgeTone } from '../../ui/Badge.tsx';
import { Button, buttonClass } from '../../ui/Button.tsx';
import { Table } from '../../ui/Table.tsx';
import { t } from '../texts.ts';
import { RecordDialog } from './RecordDialog.tsx';

const TONES: Partial<Record<ApplicationStatus, BadgeTone>> = {
  pending: 'info',
  approved: 'success',
  rejected: 'danger',
  expired: 'warning',
};

interface ApplicationsProps {
  label: string;
  rows: ListedApplication[];
  empty: ReactNode;
  canExport?: boolean;
  onChange: () => void;
}

export function Applications({ canExport, onChange, ...table }: ApplicationsProps): ReactElement {
  const [opened, open] = useState<ListedApplication>();
  const actions = (row: ListedApplication): ReactElement => (
    <div className="flex justify-end gap-2">
      {canExport && (
        <a
          download
          href={pathOf(reviewRoutes.export, { params: row })}
          className={buttonClass({ size: 'sm', variant: 'ghost' })}
        >
          <Download className="size-4" />
          {t('review.export')}
        </a>
      )}
      <Button size="sm" variant="secondary" onClick={() => open(row)}>
        {t(row.status === 'pending' ? 'review.review' : 'review.open')}
      </Button>
    </div>
  );
  return (
    <>
      <Table
        {...table}
        keyOf={({ id }) => id}
        columns={[
          {
            title: t('username'),
            cell: ({ username }) => <span className="font-medium">{username}</span>,
          },
          { title: t('review.purpose'), cell: ({ purpose }) => t(`review.purposes.${purpose}`) },
          {
            title: t('review.sent'),
            cell: ({ submitted_at }) => submitted_at && formatDate(submitted_at),
          },
          {
            title: t('status'),
            cell: ({ status }) => (
              <Badge tone={TONES[status]}>{t(`review.statuses.${status}`)}</Badge>
            ),
          },
          { title: t('actions'), hideTitle: true, align: 'end', cell: actions },
        ]}
      />
      {opened && (
        <RecordDialog
          application={opened}
          onClose={() => {
            open(undefined);
            onChange();
          }}
        />
      )}
    </>
  );
}
