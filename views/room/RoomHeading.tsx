import clsx from 'clsx';
import type { ReactElement, ReactNode } from 'react';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { StatusBadge, ViewersBadge } from '../browse/StatusBadges.tsx';
import { Avatar } from '../ui/Avatar.tsx';
import { useRoom } from './useRoom.ts';

interface RoomHeadingProps {
  room: RoomRecord;
  className?: string;
  /** Buttons at the end of the row. */
  children?: ReactNode;
}

export function RoomHeading({
  room: { user, chat },
  className,
  children,
}: RoomHeadingProps): ReactElement {
  const { viewerCount } = useRoom();
  return (
    <div
      className={clsx(
        'flex shrink-0 items-center gap-3 border-b border-line bg-surface px-3 py-2 lg:px-5 lg:py-3',
        className,
      )}
    >
      <Avatar
        name={user.displayName}
        src={user.avatarUrl}
        className={clsx(
          'lg:size-12',
          chat.status === 'online' && 'ring-2 ring-live ring-offset-2 ring-offset-surface',
        )}
      />
      <div className="min-w-0 flex-1">
        <div className="flex items-center gap-2">
          <h1 className="truncate font-display text-lg/6 font-bold lg:text-xl">
            {user.displayName}
          </h1>
          <StatusBadge status={chat.status} />
          <ViewersBadge count={viewerCount} />
        </div>
        <p title={chat.subjectText} className="truncate text-sm text-muted">
          {/* A chosen colour marks the subject. As its ink, it could be unreadable in one theme. */}
          {chat.subjectColor && (
            <span
              className="mr-1.5 inline-block size-2 rounded-full"
              style={{ background: chat.subjectColor }}
            />
          )}
          <bdi>{chat.subjectText}</bdi>
        </p>
      </div>
      {children}
    </div>
  );
}
