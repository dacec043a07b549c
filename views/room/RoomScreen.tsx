import { useSelector } from '@xstate/react';
import clsx from 'clsx';
import { Info, MessageCircle, PanelRightClose, PanelRightOpen, Users, Video } from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { bindChatPage, chatPageInput } from '#actors/room/chat-page.ts';
import type { ChatActor } from '#actors/room/chat.ts';
import type { Tab } from '#machines/room/chat-page.machine.ts';
import { recommend } from '#machines/room/recommendation.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { BalanceLine } from '../billing/BalanceLine.tsx';
import { useListing } from '../browse/useListing.ts';
import { useBoundActor } from '../shell/useBoundActor.ts';
import { useIsLoggedIn } from '../shell/useIdentity.ts';
import { useSettings } from '../shell/useSettings.ts';
import { TipButton } from '../tips/TipButton.tsx';
import { buttonClass, IconButton } from '../ui/Button.tsx';
import { TabPanel, Tabs } from '../ui/Tabs.tsx';
import { About } from './About.tsx';
import { ChatLog } from './ChatLog.tsx';
import { ChatOptions } from './ChatOptions.tsx';
import { Composer } from './Composer.tsx';
import { RoomHeading } from './RoomHeading.tsx';
import { ROOM_SLOTS, ROOM_TABS, Slot } from './slots.tsx';
import { Stage } from './Stage.tsx';
import { t } from './texts.ts';
import { useRoom } from './useRoom.ts';
import { UserList } from './UserList.tsx';
import { useAboveKeyboard, useIsWide } from './useScreen.ts';

const OTHER_ROOMS = 12;
/** Two wide pictures would be too small on a phone, so there each is cropped to a square. */
const SIDE_BY_SIDE = clsx(
  'grid grid-cols-2 gap-x-0.5 bg-stage',
  'max-sm:[&_.aspect-video]:aspect-square max-sm:[&_.aspect-video:not(:fullscreen)_video]:object-cover!',
);
const OWN_TABS = [
  { value: 'chat', label: () => t('tabs.chat'), icon: MessageCircle },
  { value: 'people', label: () => t('tabs.people'), icon: Users },
  { value: 'about', label: () => t('tabs.about'), icon: Info },
] as const;

/** Someone else's paid show hides the picture, and leaves the rest of the room open. */
const isBarred = ({ denial }: RoomRecord): boolean =>
  denial !== null && denial !== 'show_in_progress';

/** The one thing to do here: tip, or in one's own room, broadcast. */
function MainAction({ room }: { room: RoomRecord }): ReactElement | null {
  const { isStreamer } = useRoom();
  if (isStreamer) {
    return (
      <Link to="/broadcast" className={buttonClass({ className: 'h-11!' })}>
        <Video className="size-4" />
        {t('openConsole')}
      </Link>
    );
  }
  return isBarred(room) ? null : <TipButton className="h-11! lg:px-6" />;
}

/** The video keeps its place in the tree in both layouts, so turning a phone does not restart it. */
export function RoomScreen({ room, chat }: { room: RoomRecord; chat: ChatActor }): ReactElement {
  const page = useBoundActor(bindChatPage, chatPageInput());
  const arrangement = useSelector(page, (snapshot) => snapshot);
  const isWide = useIsWide();
  const aboveKeyboard = useAboveKeyboard();
  const { isStreamer } = useRoom();
  const showsBalance = useIsLoggedIn() && !isStreamer && !isBarred(room);
  const genderHide = useSettings().values.browse_gender_hide;
  const others = useListing({ genderHide, perPage: OTHER_ROOMS }).live.filter(
    ({ id }) => id !== room.user.id,
  );
  const online = others.filter(({ status }) => status === 'online');

  const offered = ROOM_TABS.filter(({ isOffered }) => isOffered?.(room) ?? true);
  const isInBattle = room.versus !== null && room.denial === null;
  const tabs = [...OWN_TABS, ...offered].filter(({ value }) => !isWide || value !== 'about');
  const tab = tabs.find(({ value }) => value === arrangement.context.tab)?.value ?? 'chat';
  const chooseTab = (chosen: Tab): void => page.send({ type: 'tab.choose', tab: chosen });
  const isTheatre = isWide && arrangement.hasTag('theatre');
  const about = <About room={room} others={others} />;

  return (
    <div
      style={aboveKeyboard}
      className={clsx(
        'flex min-h-0 flex-1 bg-canvas [--screen:100dvh]',
        isWide && 'has-data-shared-video:[--stage-height:max(var(--screen)-29rem,12rem)]',
        isWide
          ? '[--stage-height:max(var(--screen)-13rem,min(16rem,var(--screen)-9rem))]'
          : 'flex-col [--stage-height:calc(var(--screen)*0.36)]',
      )}
    >
      <div
        className={
          isWide ? 'relative min-w-0 flex-1 overflow-y-auto [scrollbar-width:thin]' : 'shrink-0'
        }
      >
        <div className={clsx(isInBattle && SIDE_BY_SIDE)}>
          <Stage
            room={room}
            instead={recommend(arrangement.context.offlineGroup, online, room.user)}
          />
          {isInBattle && <Slot parts={ROOM_SLOTS.battle} room={room} />}
        </div>
        <Slot parts={ROOM_SLOTS.underStage} room={room} />
        <RoomHeading
          room={room}
          className={
            isWide
              ? 'sticky inset-y-0 z-10'
              : aboveKeyboard
                ? 'sr-only'
                : '[@media(height<32rem)]:sr-only'
          }
        >
          {isWide && (
            <>
              {showsBalance && (
                <div className="max-lg:hidden">
                  <BalanceLine />
                </div>
              )}
              <Slot parts={ROOM_SLOTS.offers} room={room} />
              <MainAction room={room} />
              <IconButton
                icon={isTheatre ? PanelRightOpen : PanelRightClose}
                label={t(isTheatre ? 'showChat' : 'hideChat')}
                onClick={() => page.send({ type: 'panel.toggle', panel: 'chat' })}
              />
            </>
          )}
        </RoomHeading>
        <div
          className={clsx(
            'flex items-center gap-2 overflow-x-auto border-b border-line bg-surface px-3 py-1.5',
            '[scrollbar-width:none] *:shrink-0 empty:hidden lg:px-5',
            // A mouse cannot swipe to the buttons that do not fit.
            isWide && 'flex-wrap',
            aboveKeyboard && 'hidden',
          )}
        >
          {!isWide && <Slot parts={ROOM_SLOTS.offers} room={room} />}
          <Slot parts={ROOM_SLOTS.actions} room={room} />
        </div>
        {isWide && about}
      </div>
      <Slot parts={ROOM_SLOTS.background} room={room} />
      {!isTheatre && (
        <div
          className={clsx(
            'flex min-h-0 flex-col bg-surface',
            isWide ? 'w-72 shrink-0 border-l border-line lg:w-88 2xl:w-104' : 'flex-1',
          )}
        >
          <Tabs
            label={t('tabs.label')}
            tabs={tabs.map(({ value, label, icon }) => ({ value, label: label(), icon }))}
            value={tab}
            onChange={chooseTab}
            aside={<ChatOptions />}
            className="flex-1"
          >
            <TabPanel value="chat" keepMounted>
              <ChatLog chat={chat} />
            </TabPanel>
            <TabPanel value="people">
              <UserList />
            </TabPanel>
            {!isWide && (
              <TabPanel value="about" className="relative overflow-y-auto">
                {about}
              </TabPanel>
            )}
            {ROOM_TABS.map(({ value, Panel }) => (
              <TabPanel key={value} value={value} className="relative overflow-y-auto">
                <Slot parts={[Panel]} room={room} />
              </TabPanel>
            ))}
          </Tabs>
          <Composer
            chat={chat}
            beside={!isWide && <MainAction room={room} />}
            onFocus={() => tab === 'versus' || chooseTab('chat')}
          />
        </div>
      )}
    </div>
  );
}
