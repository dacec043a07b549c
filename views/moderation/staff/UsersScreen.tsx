import { UserSearch } from 'lucide-react';
import type { ReactElement } from 'react';
import { useParams } from 'react-router-dom';
import { loadUsers } from '#actors/moderation/staff.ts';
import { PAGE_SIZE } from '#protocol/moderation/schemas.ts';
import { userFilter, type UserRecord } from '#protocol/moderation/staff-routes.ts';
import { formatDate } from '../../locales/format.ts';
import { useIdentity } from '../../shell/useIdentity.ts';
import { useResource } from '../../shell/useResource.ts';
import { Card } from '../../ui/Card.tsx';
import { SelectField, TextField } from '../../ui/Field.tsx';
import { Loaded } from '../../ui/Loaded.tsx';
import { Pager } from '../../ui/Pager.tsx';
import { EmptyState } from '../../ui/States.tsx';
import { Table, type Column } from '../../ui/Table.tsx';
import { UserLink } from './parts.tsx';
import { SearchForm, useSearch } from './SearchForm.tsx';
import { t } from './texts.ts';
import { UserBadges, UserPage } from './UserPage.tsx';

const columns = (): Column<UserRecord>[] => [
  {
    title: t('users.user'),
    cell: ({ username, email }) => (
      <>
        <UserLink name={username} />
        <p className="text-xs wrap-anywhere text-muted">{email}</p>
      </>
    ),
  },
  { title: t('users.standing'), cell: (user) => <UserBadges {...user} /> },
  {
    title: t('users.joined'),
    cell: ({ created_at }) => formatDate(created_at, { dateStyle: 'medium' }),
  },
];

function UserList(): ReactElement {
  const { isAdmin } = useIdentity().user;
  const { query, page, setPage } = useSearch();
  const filter = userFilter.safeParse(query.filter).data;
  const found = useResource(loadUsers, { query: { q: query.q, filter, page } });
  return (
    <Card className="flex flex-col gap-4 p-4 sm:p-6">
      <SearchForm>
        <TextField
          name="q"
          type="search"
          defaultValue={query.q}
          label={t(isAdmin ? 'users.nameOrEmail' : 'users.name')}
        />
        <SelectField name="filter" label={t('users.filter')} defaultValue={filter}>
          {userFilter.options.map((option) => (
            <option key={option} value={option}>
              {t(`users.${option}`)}
            </option>
          ))}
        </SelectField>
      </SearchForm>
      <Loaded resource={found}>
        {({ users, total }) => (
          <>
            <Table
              label={t('users.label')}
              columns={columns()}
              rows={users}
              keyOf={({ id }) => id}
              empty={<EmptyState icon={UserSearch} title={t('users.empty')} />}
            />
            <Pager page={page} total={total} perPage={PAGE_SIZE} onChange={setPage} />
          </>
        )}
      </Loaded>
    </Card>
  );
}

export default function UsersScreen(): ReactElement {
  const username = useParams()['*'];
  return username ? <UserPage key={username} username={username} /> : <UserList />;
}
