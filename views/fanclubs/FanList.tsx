import { Users } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { loadFans } from '#actors/fanclubs/calls.ts';
import { FANS_PER_PAGE } from '#protocol/fanclubs/routes.ts';
import { formatDate } from '../locales/format.ts';
import { useResource } from '../shell/useResource.ts';
import { Avatar } from '../ui/Avatar.tsx';
import { Badge } from '../ui/Badge.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Pager } from '../ui/Pager.tsx';
import { EmptyState } from '../ui/States.tsx';
import { t } from './texts.ts';

export function FanList({ username }: { username: string }): ReactElement {
  const [page, setPage] = useState(1);
  return (
    <Loaded resource={useResource(loadFans, { username, page })}>
      {({ fans, total }) => (
        <div>
          {total === 0 && <EmptyState icon={Users} title={t('fans.none')} />}
          <ul className="divide-y divide-line">
            {fans.map((fan) => (
              <li key={fan.username} className="flex items-center gap-3 py-2.5">
                <Avatar name={fan.displayName} src={fan.avatarUrl} />
                <div className="min-w-0 flex-1">
                  <p className="truncate text-sm font-semibold">{fan.displayName}</p>
                  <p className="text-xs text-muted">
                    {t('fans.since', { date: formatDate(fan.since, { dateStyle: 'medium' }) })}
                  </p>
                </div>
                <Badge tone="accent">{t(`levels.${fan.level}`)}</Badge>
              </li>
            ))}
          </ul>
          <Pager {...{ page, total }} perPage={FANS_PER_PAGE} onChange={setPage} />
        </div>
      )}
    </Loaded>
  );
}
