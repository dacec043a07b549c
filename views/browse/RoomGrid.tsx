import clsx from 'clsx';
import { memo, type ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { isLive } from '#protocol/browse/rules.ts';
import { useLanguage } from '../locales/language.ts';
import { Avatar } from '../ui/Avatar.tsx';
import { Skeleton } from '../ui/Skeleton.tsx';
import { lastLive } from './lastLive.ts';
import { RoomPicture, type CardRoom } from './RoomPicture.tsx';
import { t } from './texts.ts';
import { useThumbnailBeat } from './useThumbnailBeat.ts';

export type { CardRoom };

const GRID = 'grid grid-cols-2 gap-x-2.5 gap-y-4 sm:gap-x-4 sm:gap-y-6';
const COLUMNS = {
  large:
    'sm:grid-cols-[repeat(auto-fill,minmax(15rem,1fr))] xl:grid-cols-[repeat(auto-fill,minmax(18rem,1fr))]',
  small: 'sm:grid-cols-[repeat(auto-fill,minmax(12.5rem,1fr))]',
  row: 'grid-flow-col grid-cols-none! auto-cols-[44%] sm:auto-cols-[15rem] -m-1 snap-x scroll-px-1 overflow-x-auto p-1 *:snap-start [scrollbar-width:thin]',
  few: 'sm:grid-cols-[repeat(auto-fit,minmax(10rem,1fr))] has-[li:only-child]:grid-cols-1',
};
type Size = keyof typeof COLUMNS;

const RoomCard = memo(function RoomCard({ room, beat }: { room: CardRoom; beat: number }) {
  useLanguage();
  const { username, displayName, status, lastOnlineAt } = room;
  const live = isLive(status);
  return (
    <Link to={`/${username}`} className="group flex flex-col-reverse gap-2 rounded-card">
      {/* The name comes first for screen readers, and is drawn below the picture. */}
      <div className="flex gap-2.5 px-0.5">
        <Avatar name={displayName} src={room.avatarUrl} size="sm" className="mt-1 max-sm:hidden" />
        <div className="min-w-0 text-xs/5 text-muted *:h-5 *:truncate">
          <p className="text-sm/5 font-semibold text-ink group-hover:text-accent-ink">
            {displayName}
          </p>
          <p>{!live && lastOnlineAt ? lastLive(lastOnlineAt) : room.subjectText}</p>
          <p className="text-accent-ink">
            {room.tagList
              .slice(0, 3)
              .map((tag) => `#${tag}`)
              .join(' ')}
          </p>
        </div>
      </div>
      <RoomPicture room={room} beat={beat} />
    </Link>
  );
});

interface RoomGridProps {
  rooms: CardRoom[];
  size: Size;
  /** The pointer or the keyboard has reached this card. */
  onSelect?: (index: number) => void;
}

export function RoomGrid({ rooms, size, onSelect }: RoomGridProps): ReactElement {
  const beat = useThumbnailBeat();
  return (
    <ul className={clsx(GRID, COLUMNS[size])}>
      {rooms.map((room, index) => (
        <li
          key={room.username}
          onFocus={() => onSelect?.(index)}
          onPointerEnter={() => onSelect?.(index)}
          className="min-w-0 animate-fade"
        >
          <RoomCard room={room} beat={isLive(room.status) ? beat : 0} />
        </li>
      ))}
    </ul>
  );
}

export function GridSkeleton({ count, size }: { count: number; size: Size }): ReactElement {
  return (
    <div role="status" aria-label={t('loading')} className={clsx(GRID, COLUMNS[size])}>
      {Array.from({ length: count }, (_, index) => (
        <div key={index}>
          <Skeleton className="aspect-4/3 rounded-card!" />
          <Skeleton className="mt-3 h-3.5 w-1/2" />
          <Skeleton className="mt-2 mb-5 h-3.5 w-5/6" />
        </div>
      ))}
    </div>
  );
}
