import clsx from 'clsx';
import { ArrowLeft, MessagesSquare, Settings } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link, useNavigate, useParams, useSearchParams } from 'react-router-dom';
import { loadInbox } from '#actors/inbox/calls.ts';
import { friendEvents, inboxEvents } from '#protocol/inbox/events.ts';
import { NotificationList } from '../notifications/NotificationList.tsx';
import { Page } from '../shell/Page.tsx';
import { useLive } from '../shell/useLive.ts';
import { useResource } from '../shell/useResource.ts';
import { buttonClass, IconButton } from '../ui/Button.tsx';
import { Loaded } from '../ui/Loaded.tsx';
import { EmptyState } from '../ui/States.tsx';
import { TabPanel, Tabs } from '../ui/Tabs.tsx';
import { ChatList } from './ChatList.tsx';
import { Conversation } from './Conversation.tsx';
import { FriendList } from './FriendList.tsx';
import { t } from './texts.ts';

const CHANGES = [...Object.values(inboxEvents), ...Object.values(friendEvents)];
const TABS = ['chats', 'friends', 'notifications'] as const;

/** On a phone, the list and the open conversation take turns. */
export default function InboxPage(): ReactElement {
  const { username } = useParams();
  const navigate = useNavigate();
  const [query, setQuery] = useSearchParams();
  const inbox = useResource(loadInbox);
  useLive(CHANGES, inbox.reload);
  const tab = TABS.find((one) => one === query.get('tab')) ?? 'chats';
  const counts = {
    chats: inbox.data?.unreadRoomList.length,
    friends: inbox.data?.friendRequestList.length,
    notifications: 0,
  };
  const leave = (): void => void navigate('/inbox');

  return (
    <Page title={t('title')} layout="fill">
      <div className="mx-auto flex min-h-0 w-full max-w-6xl flex-1 border-line bg-surface xl:border-x">
        <div
          className={clsx(
            'flex min-h-0 w-full shrink-0 flex-col border-line md:w-88 md:border-r',
            username && 'max-md:hidden',
          )}
        >
          <div className="flex items-center justify-between py-2 pr-2 pl-4">
            <h1 className="font-display text-2xl font-bold">{t('title')}</h1>
            <Link
              to="/account/notifications"
              aria-label={t('settings')}
              className={buttonClass({ variant: 'ghost', className: 'w-10 px-0!' })}
            >
              <Settings className="size-5" />
            </Link>
          </div>
          <Tabs
            label={t('tabs.label')}
            tabs={TABS.map((value) => ({
              value,
              label: `${t(`tabs.${value}`)}${counts[value] ? ` (${counts[value]})` : ''}`,
            }))}
            value={tab}
            onChange={(chosen) => setQuery({ tab: chosen }, { replace: true })}
            className="flex-1"
          >
            <TabPanel value="chats">
              <Loaded resource={inbox}>{({ chats }) => <ChatList chats={chats} />}</Loaded>
            </TabPanel>
            <TabPanel value="friends" className="overflow-y-auto">
              <Loaded resource={inbox}>
                {(data) => <FriendList inbox={data} onChange={inbox.reload} />}
              </Loaded>
            </TabPanel>
            <TabPanel value="notifications" className="overflow-y-auto">
              <NotificationList />
            </TabPanel>
          </Tabs>
        </div>
        <div className={clsx('flex min-w-0 flex-1 flex-col', !username && 'max-md:hidden')}>
          {username ? (
            <Conversation
              key={username}
              username={username}
              onLeave={leave}
              onChange={inbox.reload}
              before={
                <IconButton
                  icon={ArrowLeft}
                  label={t('thread.back')}
                  className="md:hidden"
                  onClick={leave}
                />
              }
            />
          ) : (
            <EmptyState icon={MessagesSquare} title={t('choose')} text={t('chooseText')} />
          )}
        </div>
      </div>
    </Page>
  );
}
