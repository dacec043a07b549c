import { Check, UserMinus, Users, X, type LucideIcon } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { actOnPerson, type Deed } from '#actors/inbox/calls.ts';
import type { Contact, FriendStatus, Inbox } from '#protocol/inbox/records.ts';
import { useAction } from '../shell/useAction.ts';
import { Avatar } from '../ui/Avatar.tsx';
import { Badge } from '../ui/Badge.tsx';
import { IconButton } from '../ui/Button.tsx';
import { EmptyState } from '../ui/States.tsx';
import { t } from './texts.ts';

interface GroupProps {
  title: string;
  people: (Contact & { isOnline?: boolean })[];
  buttons: [deed: Deed, label: string, icon: LucideIcon][];
  onChange: () => void;
}

export function FriendList({
  inbox,
  onChange,
}: {
  inbox: Inbox;
  onChange: () => void;
}): ReactElement {
  const having = (status: FriendStatus): Contact[] =>
    inbox.friendList
      .filter((one) => one.status === status)
      .sort((a, b) => Number(b.isOnline) - Number(a.isOnline));
  if (inbox.friendList.length + inbox.blockedList.length === 0)
    return <EmptyState icon={Users} title={t('friends.none')} text={t('friends.noneText')} />;
  const groups: Omit<GroupProps, 'onChange'>[] = [
    {
      title: t('friends.requests'),
      people: having('TO_CONFIRM'),
      buttons: [
        ['accept', t('deeds.accept'), Check],
        ['unfriend', t('deeds.decline'), X],
      ],
    },
    {
      title: t('friends.confirmed'),
      people: having('CONFIRMED'),
      buttons: [['unfriend', t('deeds.unfriend'), UserMinus]],
    },
    {
      title: t('friends.sent'),
      people: having('REQUESTED'),
      buttons: [['unfriend', t('deeds.withdraw'), X]],
    },
    {
      title: t('friends.blocked'),
      people: inbox.blockedList,
      buttons: [['unblock', t('deeds.unblock'), X]],
    },
  ];
  return (
    <>
      {groups.map((group) => (
        <Group key={group.title} {...group} onChange={onChange} />
      ))}
    </>
  );
}

function Group({ title, people, buttons, onChange }: GroupProps): ReactNode {
  const act = useAction(actOnPerson, onChange);
  if (people.length === 0) return null;
  return (
    <section className="px-3 pt-4">
      <h2 className="px-1 text-xs font-semibold tracking-wide text-muted uppercase">{title}</h2>
      <ul>
        {people.map(({ username, displayName, avatarUrl, isOnline }) => (
          <li key={username} className="flex items-center gap-1 py-1">
            <Link
              to={`/inbox/${username}?tab=friends`}
              className="flex min-w-0 flex-1 items-center gap-3 rounded-control p-1"
            >
              <Avatar name={displayName} src={avatarUrl} />
              <span className="truncate text-sm font-semibold">{displayName}</span>
              {isOnline && <Badge tone="success">{t('friends.online')}</Badge>}
            </Link>
            {buttons.map(([deed, label, icon]) => (
              <IconButton
                key={deed}
                icon={icon}
                variant={deed === 'accept' ? 'primary' : 'ghost'}
                label={`${label}: ${displayName}`}
                onClick={() => act.run({ deed, username })}
              />
            ))}
          </li>
        ))}
      </ul>
    </section>
  );
}
