import { useSelector } from '@xstate/react';
import { Inbox } from 'lucide-react';
import { useEffect, type ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { followClubs } from '#actors/fanclubs/calls.ts';
import { bindUnread, unreadOf } from '#actors/inbox/unread.ts';
import { pushOf } from '#actors/notifications/push.ts';
import { useApp } from '../shell/useApp.ts';
import { useBoundActor } from '../shell/useBoundActor.ts';
import { buttonClass } from '../ui/Button.tsx';
import { t } from './texts.ts';

/** In the header of every page, so it also starts what a member hears everywhere. */
export default function InboxButton(): ReactElement {
  const app = useApp();
  const unread = useSelector(
    useBoundActor(bindUnread, unreadOf(app.identity())),
    (snapshot) => snapshot,
  );
  useEffect(() => {
    pushOf(app);
    return followClubs(app);
  }, [app]);

  const { messages, notifications } = unread.context;
  // A message also makes a notification, so a sum would count it twice.
  const count = Math.max(messages, notifications);
  return (
    <Link
      to={messages === 0 && notifications > 0 ? '/inbox?tab=notifications' : '/inbox'}
      aria-label={unread.hasTag('badge') ? t('buttonUnread', { count }) : t('button')}
      className={buttonClass({ variant: 'ghost', className: 'relative w-10 px-0!' })}
    >
      <Inbox className="size-5" />
      {unread.hasTag('badge') && (
        <span className="absolute top-0 right-0 min-w-4.5 rounded-full bg-live px-1 text-center text-[0.6875rem]/4.5 text-white">
          {count > 99 ? '99+' : count}
        </span>
      )}
    </Link>
  );
}
