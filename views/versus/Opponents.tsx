import { useDeferredValue, useState, type ReactElement, type ReactNode } from 'react';
import { invite } from '#actors/versus/calls.ts';
import type { VersusDesk } from '#protocol/versus/routes.ts';
import { useAction } from '../shell/useAction.ts';
import { Section } from '../stream/console/Section.tsx';
import { Avatar } from '../ui/Avatar.tsx';
import { Button } from '../ui/Button.tsx';
import { TextField } from '../ui/Field.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { Notice } from '../ui/Notice.tsx';
import { useDesk, useRefresh } from './hooks.ts';
import { InvitationCard } from './Invitations.tsx';
import { t } from './texts.ts';

const REFRESH_MS = 3000;

export function Opponents(): ReactElement {
  const [search, setSearch] = useState('');
  const desk = useDesk(useDeferredValue(search.trim()));
  const inviting = useAction(invite, desk.reload);
  useRefresh(desk.reload, desk.isLoading ? undefined : REFRESH_MS);

  function choices({ invitation, obstacle, candidates }: VersusDesk): ReactNode {
    if (invitation?.isOwn)
      return (
        <InvitationCard key={invitation.id} invitation={invitation} onAnswered={desk.reload} />
      );
    if (obstacle || candidates.length === 0)
      return <p className="text-sm text-muted">{t(`opponents.${obstacle ?? 'none'}`)}</p>;
    return (
      <ul className="flex flex-col gap-2">
        {candidates.map(({ username, displayName: name, avatarUrl, viewers }) => (
          <li key={username} className="flex items-center gap-2.5">
            <Avatar name={name} src={avatarUrl} />
            <div className="min-w-0 flex-1">
              <p className="truncate text-sm font-semibold">{name}</p>
              <p className="text-xs text-muted">{t('opponents.viewers', { count: viewers })}</p>
            </div>
            <Button
              size="sm"
              aria-label={t('opponents.inviteName', { name })}
              busy={inviting.isBusy && inviting.input === username}
              onClick={() => inviting.run(username)}
            >
              {t('opponents.invite')}
            </Button>
          </li>
        ))}
      </ul>
    );
  }

  return (
    <Section title={t('opponents.title')}>
      {(search !== '' || !desk.data?.obstacle) && (
        <TextField
          type="search"
          label={t('opponents.search')}
          maxLength={100}
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
      )}
      {inviting.errorText && <Notice tone="error">{inviting.errorText}</Notice>}
      <Loaded resource={desk}>{choices}</Loaded>
    </Section>
  );
}
