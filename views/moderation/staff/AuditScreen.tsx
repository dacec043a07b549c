import { ScrollText } from 'lucide-react';
import type { ReactElement } from 'react';
import { loadAuditLog } from '#actors/moderation/staff.ts';
import { PAGE_SIZE } from '#protocol/moderation/schemas.ts';
import type { AuditRecord } from '#protocol/moderation/staff-routes.ts';
import { formatDate } from '../../locales/format.ts';
import { useResource } from '../../shell/useResource.ts';
import { Card } from '../../ui/Card.tsx';
import { TextField } from '../../ui/Field.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Pager } from '../../ui/Pager.tsx';
import { EmptyState } from '../../ui/States.tsx';
import { Table, type Column } from '../../ui/Table.tsx';
import { UserLink } from './parts.tsx';
import { SearchForm, useSearch } from './SearchForm.tsx';
import { t } from './texts.ts';

const wordsOf = (details: AuditRecord['details']): string =>
  Object.entries(details)
    .map(([name, value]) => `${name}: ${typeof value === 'string' ? value : JSON.stringify(value)}`)
    .join(' · ');

const columns = (): Column<AuditRecord>[] => [
  {
    title: t('audit.time'),
    cell: ({ created_at }) => (
      <span className="whitespace-nowrap">
        {formatDate(created_at, { dateStyle: 'medium', timeStyle: 'medium' })}
      </span>
    ),
  },
  {
    title: t('audit.actor'),
    cell: ({ actor }) => <UserLink name={actor} fallback={t('audit.server')} />,
  },
  {
    title: t('audit.action'),
    cell: ({ action, details }) => (
      <>
        <code className="font-medium">{action}</code>
        <p className="text-xs wrap-anywhere text-muted">{wordsOf(details)}</p>
      </>
    ),
  },
  { title: t('audit.subject'), cell: ({ subject }) => <UserLink name={subject} /> },
];

export default function AuditScreen(): ReactElement {
  const {
    query: { user, action },
    page,
    setPage,
  } = useSearch();
  const log = useResource(loadAuditLog, { query: { user, action, page } });
  return (
    <Card className="flex flex-col gap-4 p-4 sm:p-6">
      <p className="text-sm text-muted">{t('audit.text')}</p>
      <SearchForm>
        <TextField name="user" defaultValue={user} label={t('users.name')} />
        <TextField
          name="action"
          defaultValue={action}
          label={t('audit.starts')}
          placeholder="case."
        />
      </SearchForm>
      <Loaded resource={log}>
        {({ entries, total }) => (
          <>
            <Table
              label={t('audit.label')}
              columns={columns()}
              rows={entries}
              keyOf={({ id }) => id}
              empty={<EmptyState icon={ScrollText} title={t('audit.empty')} />}
            />
            <Pager page={page} total={total} perPage={PAGE_SIZE} onChange={setPage} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
