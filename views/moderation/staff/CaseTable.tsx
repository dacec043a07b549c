import { Inbox } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { loadQueue } from '#actors/moderation/staff.ts';
import type { CaseSummary } from '#protocol/moderation/cases.ts';
import { PAGE_SIZE } from '#protocol/moderation/schemas.ts';
import type { QueueView } from '#protocol/moderation/staff-routes.ts';
import { formatDate } from '../../locales/format.ts';
import { useResource } from '../../shell/useResource.ts';
import { Badge } from '../../ui/Badge.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Pager } from '../../ui/Pager.tsx';
import { EmptyState } from '../../ui/States.tsx';
import { Table, type Column } from '../../ui/Table.tsx';
import { ReasonBadge, StateBadge } from '../badges.tsx';
import { t } from './texts.ts';

export function Deadline({ deadline_at, is_overdue }: CaseSummary): ReactElement {
  if (!deadline_at) return <span className="text-muted">–</span>;
  return (
    <>
      {formatDate(deadline_at)} {is_overdue && <Badge tone="danger">{t('queue.overdue')}</Badge>}
    </>
  );
}

const columns = (): Column<CaseSummary>[] => [
  {
    title: t('queue.case'),
    cell: ({ id, title, owner, reports }) => (
      <>
        <Link to={`/admin/cases/${id}`} className="link wrap-anywhere">
          {title}
        </Link>
        <p className="text-xs text-muted">
          {[`#${id}`, owner, t('queue.reports', { count: reports })].filter(Boolean).join(' · ')}
        </p>
      </>
    ),
  },
  { title: t('queue.reason'), cell: ({ reason }) => <ReasonBadge reason={reason} /> },
  {
    title: t('queue.state'),
    cell: ({ state, held_until }) => (
      <>
        <StateBadge state={state} /> {held_until && <Badge tone="info">{t('case.hold')}</Badge>}
      </>
    ),
  },
  { title: t('queue.deadline'), cell: (row) => <Deadline {...row} /> },
];

/** One view of the queue, or every case about one user. */
export function CaseTable(query: { view?: QueueView; owner?: string }): ReactElement {
  const [page, setPage] = useState(1);
  const queue = useResource(loadQueue, { query: { ...query, page } });
  return (
    <Loaded resource={queue}>
      {({ cases, total }) => (
        <>
          <Table
            label={t('queue.label')}
            columns={columns()}
            rows={cases}
            keyOf={({ id }) => id}
            empty={<EmptyState icon={Inbox} title={t('queue.empty')} />}
          />
          <Pager page={page} total={total} perPage={PAGE_SIZE} onChange={setPage} />
        </>
      )}
    </Loaded>
  );
}
