import { useSelector } from '@xstate/react';
import clsx from 'clsx';
import { Lock, Users } from 'lucide-react';
import { useEffect, type ReactElement } from 'react';
import { sortUsers } from '#machines/room/user-list.machine.ts';
import { formatNumber } from '../locales/format.ts';
import { PersonButton } from '../moderation/room/People.tsx';
import { useIdentity } from '../shell/useIdentity.ts';
import { useSettings } from '../shell/useSettings.ts';
import { Avatar } from '../ui/Avatar.tsx';
import { Badge } from '../ui/Badge.tsx';
import { EmptyState, LoadingState } from '../ui/States.tsx';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import { RoomWait } from './RoomWait.tsx';
import { t } from './texts.ts';
import { useIsShutOut, useRoomChild, type RoomChildren } from './useRoom.ts';
import { UserName } from './UserName.tsx';

const counted = (count: number): Record<string, unknown> => ({
  count,
  formatted: formatNumber(count),
});

function SortChoice(): ReactElement {
  const { values, save } = useSettings();
  return (
    <div role="group" aria-label={t('people.sort')} className="flex rounded-control bg-soft p-0.5">
      {(['tokens', 'username'] as const).map((order) => (
        <button
          key={order}
          type="button"
          aria-pressed={values.chat_user_sort === order}
          onClick={() => save({ chat_user_sort: order })}
          className={clsx(
            'h-7 cursor-pointer rounded-lg px-2.5 text-xs font-semibold text-muted',
            'aria-pressed:bg-surface aria-pressed:text-ink aria-pressed:shadow-card',
          )}
        >
          {t(`people.${order}`)}
        </button>
      ))}
    </div>
  );
}

function People({ list }: { list: NonNullable<RoomChildren['userList']> }): ReactElement {
  const { count, users } = useSelector(list, ({ context }) => context.shown);
  const isListed = useSelector(list, (snapshot) => snapshot.hasTag('listed'));
  const isShutOut = useIsShutOut();
  const order = useSettings().values.chat_user_sort;
  const me = useIdentity().user.username;

  useEffect(() => {
    list.send({ type: 'list.shown' });
    return () => {
      if (list.getSnapshot().status === 'active') list.send({ type: 'list.hidden' });
    };
  }, [list]);

  if (isShutOut) return <EmptyState icon={Lock} title={t('people.hidden')} />;
  if (!isListed) return <LoadingState label={t('people.loading')} />;
  return (
    <>
      <div className="flex items-center justify-between px-3 py-2">
        <p className="text-sm font-semibold">{t('people.watching', counted(count))}</p>
        <SortChoice />
      </div>
      <div
        tabIndex={0}
        role="group"
        aria-label={t('tabs.people')}
        className="flex min-h-0 flex-1 flex-col overflow-y-auto -outline-offset-2"
      >
        <ul aria-label={t('people.label')}>
          {sortUsers(users, order).map((user) => (
            <li key={user.socket_id} className="flex items-center gap-2.5 px-3 py-1.5 text-sm">
              <Avatar name={user.username} size="sm" />
              <span className="truncate">
                <PersonButton username={user.username}>
                  <UserName username={user.username} band={user.tokens} isModel={user.is_model} />
                </PersonButton>
              </span>
              {user.is_vip && <Badge tone="accent">{t('marks.vip')}</Badge>}
              {user.username === me && <Badge>{t('people.you')}</Badge>}
              {user.recentTips > 0 && (
                <span title={t('people.tipped')} className="ml-auto flex gap-1.5 text-xs">
                  <span className="text-muted">{t('chat.tipped')}</span>{' '}
                  <TokenAmount amount={user.recentTips} />
                </span>
              )}
            </li>
          ))}
        </ul>
        {users.length === 0 && (
          <EmptyState icon={Users} title={t('people.empty')} text={t('people.emptyText')} />
        )}
        {users.length > 0 && count > users.length && (
          <p className="px-3 py-2 text-xs text-muted">
            {t('people.others', counted(count - users.length))}
          </p>
        )}
      </div>
    </>
  );
}

/** Who is in the room. Mount it only while it is in view: that is what starts the updates. */
export function UserList(): ReactElement {
  const list = useRoomChild('userList');
  return (
    <div className="flex h-full min-h-0 flex-1 flex-col">
      {list ? <People list={list} /> : <RoomWait />}
    </div>
  );
}
