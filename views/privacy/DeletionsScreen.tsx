import { UserX } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { loadDeletions } from '#actors/privacy/calls.ts';
import { DELETIONS_PER_PAGE, type Deletion } from '#protocol/privacy/routes.ts';
import { formatDate } from '../locales/format.ts';
import { useResource } from '../shell/useResource.ts';
import { Badge } from '../ui/Badge.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Pager } from '../ui/Pager.tsx';
import { Section } from '../ui/Section.tsx';
import { EmptyState } from '../ui/States.tsx';
import { Table, type Column } from '../ui/Table.tsx';
import { t } from './texts.ts';

const dayOf = (instant: string | null): string =>
  instant ? formatDate(instant, { dateStyle: 'medium' }) : '–';

const columns = (): Column<Deletion>[] => [
  {
    title: t('staff.account'),
    cell: ({ username, former_identity: former }) => (
      <>
        <p className="font-medium">{username}</p>
        {former && (
          <p className="text-xs text-muted">
            {t('staff.former', { name: former.username, email: former.email })}
          </p>
        )}
      </>
    ),
  },
  { title: t('staff.state'), cell: ({ state }) => <Badge>{t(`staff.states.${state}`)}</Badge> },
  { title: t('staff.asked'), cell: ({ requested_at }) => dayOf(requested_at) },
  { title: t('staff.next'), cell: ({ next_step_at }) => dayOf(next_step_at) },
];

export default function DeletionsScreen(): ReactElement {
  const [page, setPage] = useState(1);
  const found = useResource(loadDeletions, { query: { page } });
  return (
    <Section title={t('staff.requests')} description={t('staff.lead')}>
      <Loaded resource={found}>
        {({ deletions, total }) => (
          <>
            <Table
              label={t('staff.title')}
              columns={columns()}
              rows={deletions}
              keyOf={({ username }) => username}
              empty={<EmptyState icon={UserX} title={t('staff.none')} />}
            />
            <Pager {...{ page, total }} perPage={DELETIONS_PER_PAGE} onChange={setPage} />
          </>
        )}
      </Loaded>
    </Section>
  );
}
