import { Bug } from 'lucide-react';
import type { ReactElement } from 'react';
import { loadClientLogs } from '#actors/diagnostics/calls.ts';
import type { StoredEntry } from '#protocol/diagnostics/routes.ts';
import { PER_PAGE } from '#protocol/ledger/inputs.ts';
import { formatDate } from '../locales/format.ts';
import { SearchForm, useSearch } from '../moderation/staff/SearchForm.tsx';
import { useResource } from '../shell/useResource.ts';
import { Badge } from '../ui/Badge.tsx';
import { TextField } from '../ui/Field.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Pager } from '../ui/Pager.tsx';
import { Section } from '../ui/Section.tsx';
import { EmptyState } from '../ui/States.tsx';
import { Table, type Column } from '../ui/Table.tsx';
import { t } from './texts.ts';

const columns = (): Column<StoredEntry>[] => [
  {
    title: t('time'),
    cell: ({ created_at }) => formatDate(created_at, { dateStyle: 'short', timeStyle: 'medium' }),
  },
  {
    title: t('source'),
    cell: ({ source, level }) => (
      <Badge tone={level === 'error' ? 'danger' : 'neutral'}>
        {t(`sources.${source}`)} · {level}
      </Badge>
    ),
  },
  {
    title: t('entry'),
    cell: ({ text, path }) => (
      <>
        <p className="font-mono text-xs wrap-anywhere">{text}</p>
        <p className="text-xs wrap-anywhere text-muted">{path}</p>
      </>
    ),
  },
];

function Entries({ username }: { username: string }): ReactElement {
  const { page, setPage } = useSearch();
  const found = useResource(loadClientLogs, { query: { username, page } });
  return (
    <Loaded resource={found}>
      {({ entries, total }) => (
        <>
          <Table
            label={t('title')}
            columns={columns()}
            rows={entries}
            keyOf={({ id }) => id}
            empty={<EmptyState icon={Bug} title={t('none')} />}
          />
          <Pager page={page} total={total} perPage={PER_PAGE} onChange={setPage} />
        </>
      )}
    </Loaded>
  );
}

export default function LogsScreen(): ReactElement {
  const { user } = useSearch().query;
  return (
    <Section title={t('heading')} description={t('about')}>
      <SearchForm>
        <TextField name="user" type="search" required defaultValue={user} label={t('username')} />
      </SearchForm>
      {user && <Entries username={user} />}
    </Section>
  );
}
