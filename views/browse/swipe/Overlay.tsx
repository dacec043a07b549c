import { useSelector } from '@xstate/react';
import clsx from 'clsx';
import {
  Bookmark,
  EyeOff,
  Maximize,
  MessageCircle,
  ThumbsUp,
  Volume2,
  VolumeX,
  type LucideIcon,
} from 'lucide-react';
import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { likeQuietly } from '#actors/browse/member.ts';
import type { ChatActor } from '#actors/room/chat.ts';
import type { SwipeEvent } from '#machines/browse/swipe.machine.ts';
import type { ListedRoom } from '#protocol/browse/routes.ts';
import { ReportButton } from '../../moderation/ReportButton.tsx';
import { ChatRow } from '../../room/ChatRow.tsx';
import { Composer } from '../../room/Composer.tsx';
import { useRoom, useRoomChild } from '../../room/useRoom.ts';
import { useAction } from '../../shell/useAction.ts';
import { useApp } from '../../shell/useApp.ts';
import { TipButton } from '../../tips/TipButton.tsx';
import { Avatar } from '../../ui/Avatar.tsx';
import { Button } from '../../ui/Button.tsx';
import { FollowButton } from '../FollowButton.tsx';
import { LegalLinks, NoteVisit } from '../profile/RoomParts.tsx';
import { StatusBadge, ViewersBadge } from '../StatusBadges.tsx';
import { t as home } from '../texts.ts';
import { t } from './texts.ts';
import { useLibrary } from './useLibrary.ts';

const LINES_SHOWN = 5;

interface RailButtonProps {
  icon: LucideIcon;
  label: string;
  isOn?: boolean;
  onClick: () => void;
}

function RailButton({ icon: Icon, label, isOn, onClick }: RailButtonProps): ReactElement {
  return (
    <button
      type="button"
      aria-label={label}
      title={label}
      aria-pressed={isOn}
      onClick={onClick}
      className={clsx(
        'grid size-11 cursor-pointer place-items-center rounded-full bg-black/60 transition hover:bg-black/80',
        isOn ? 'text-accent' : 'text-white',
      )}
    >
      <Icon className="size-5" />
    </button>
  );
}

function Lines({ chat, host }: { chat: ChatActor; host: string }): ReactElement {
  const entries = useSelector(chat, ({ context }) => context.entries);
  return (
    <div
      role="log"
      aria-label={t('chat')}
      className="flex max-h-[30dvh] max-w-md flex-col items-start justify-end gap-1 overflow-hidden text-sm *:shrink-0 *:rounded-xl *:bg-black/65"
    >
      {entries.slice(-LINES_SHOWN).map((entry) => (
        <ChatRow key={entry.key} entry={entry} host={host} />
      ))}
    </div>
  );
}

interface OverlayProps {
  listed: ListedRoom;
  isLoud: boolean;
  setLoud: (isLoud: boolean) => void;
  send: (event: SwipeEvent) => void;
}

/** Everything over the current room's video: who it is, the chat, and what a thumb can do. */
export function Overlay({ listed, isLoud, setLoud, send }: OverlayProps): ReactElement {
  const app = useApp();
  const { id, username, displayName } = listed;
  const { room, viewerCount, isStreamer } = useRoom();
  const chat = useRoomChild('chat');
  const { library, change, setFlag } = useLibrary();
  const { showsChat, fillsScreen } = library.flags;
  const dailyLike = useAction(likeQuietly);
  const isLiked = library.likes.includes(id);

  function toggleLike(): void {
    change({ type: 'like', id, isOn: !isLiked });
    if (!isLiked && room?.authUser && !room.authUser.isLikedToday) dailyLike.run(username);
  }
  function hide(): void {
    send({ type: 'swipe.hide' });
    app.toast({ appearance: 'info', text: t('hidden', { name: displayName }) });
  }

  return (
    <div className="pointer-events-none absolute inset-0 flex flex-col">
      <div className="flex items-center gap-2.5 bg-linear-to-b from-black/85 via-black/60 to-transparent p-3 pb-10 *:pointer-events-auto">
        <Link
          to={`/${username}`}
          draggable={false}
          className="mr-auto flex min-w-0 items-center gap-2.5"
        >
          <Avatar name={displayName} src={listed.avatarUrl} className="ring-2 ring-live" />
          <div className="min-w-0">
            <div className="flex items-center gap-2">
              <h1 className="truncate font-display text-lg/6 font-bold">{displayName}</h1>
              <StatusBadge status={listed.status} />
              <ViewersBadge count={room ? viewerCount : listed.viewers} tone="overlay" />
            </div>
            <p className="truncate text-xs">{room?.chat.subjectText ?? listed.subjectText}</p>
          </div>
        </Link>
        <FollowButton
          size="sm"
          variant="overlay"
          username={username}
          isEnabled={room?.userSetting.followEnabled ?? true}
        />
      </div>
      <div className="flex min-h-0 flex-1 items-end justify-between gap-2 p-2">
        <div className="min-w-0">
          {chat && showsChat && <Lines chat={chat} host={username} />}
          <p className="pointer-events-auto mt-1 flex w-fit flex-wrap gap-x-3 rounded-xl bg-black/80 px-2 py-0.5 *:text-[0.625rem]! *:text-white!">
            <LegalLinks />
          </p>
        </div>
        <div className="pointer-events-auto flex max-h-full flex-col flex-wrap-reverse items-center gap-2">
          <RailButton icon={ThumbsUp} label={t('like')} isOn={isLiked} onClick={toggleLike} />
          <RailButton
            icon={Bookmark}
            label={t('save')}
            onClick={() => send({ type: 'collections.open' })}
          />
          <RailButton
            icon={MessageCircle}
            label={t('chat')}
            isOn={showsChat}
            onClick={() => setFlag('showsChat', !showsChat)}
          />
          <RailButton
            icon={isLoud ? Volume2 : VolumeX}
            label={t('sound')}
            isOn={isLoud}
            onClick={() => setLoud(!isLoud)}
          />
          <RailButton
            icon={Maximize}
            label={t('fill')}
            isOn={fillsScreen}
            onClick={() => setFlag('fillsScreen', !fillsScreen)}
          />
          <RailButton icon={EyeOff} label={t('hide')} onClick={hide} />
          <ReportButton
            kind="room"
            id={username}
            name={displayName}
            variant="overlay"
            className="h-11! rounded-full!"
          />
        </div>
      </div>
      <div className="pointer-events-auto flex min-h-15 flex-col justify-center bg-surface">
        {room?.denial === 'age_verification_required' ? (
          <Button className="mx-2" onClick={() => app.openModal({ name: 'ageVerification' })}>
            {home('verify')}
          </Button>
        ) : (
          chat && (
            <Composer
              chat={chat}
              beside={!isStreamer && <TipButton className="h-11!" />}
              onFocus={() => !showsChat && setFlag('showsChat', true)}
            />
          )
        )}
      </div>
      {room && <NoteVisit room={room} />}
    </div>
  );
}
