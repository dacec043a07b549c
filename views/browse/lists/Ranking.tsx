import clsx from 'clsx';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { ListedRoom } from '#protocol/browse/routes.ts';
import { isLive } from '#protocol/browse/rules.ts';
import { Avatar } from '../../ui/Avatar.tsx';
import { t } from '../more-texts.ts';
import { StatusBadge } from '../StatusBadges.tsx';

const MEDALS = ['bg-amber-400', 'bg-slate-300', 'bg-orange-300'];

interface RankingProps<Room> {
  rooms: Room[];
  /** Shown at the end of each row. */
  aside?: (room: Room) => ReactNode;
}

function Place({ position }: { position: number }): ReactElement {
  const medal = MEDALS[position - 1];
  return (
    <span
      className={clsx(
        'grid h-8 min-w-8 shrink-0 place-items-center rounded-full font-display font-bold tabular-nums',
        medal ? [medal, 'text-black'] : 'text-muted',
      )}
    >
      <span aria-hidden>{position}</span>
      <span className="sr-only">{t('position', { position })}</span>
    </span>
  );
}

/** Places, and never what earned them. The first three stand out. */
export default function Ranking<Room extends ListedRoom>({
  rooms,
  aside,
}: RankingProps<Room>): ReactElement {
  return (
    <ol className="mx-auto grid w-full max-w-5xl gap-2 md:grid-cols-3 md:gap-x-4">
      {rooms
        .toSorted((a, b) => a.position - b.position)
        .map((room, index) => {
          const isPodium = index < MEDALS.length;
          return (
            <li
              key={room.id}
              className={clsx(
                'relative min-w-0 overflow-hidden rounded-card border bg-surface transition hover:border-line-strong',
                isPodium ? 'md:mb-2' : 'md:col-span-3',
              )}
            >
              {isPodium && room.offlinePictureUrl && (
                <img
                  src={room.offlinePictureUrl}
                  alt=""
                  className="aspect-video w-full object-cover max-md:h-24"
                />
              )}
              <div
                className={clsx('flex items-center gap-3 p-3', isPodium && aside && 'md:flex-wrap')}
              >
                <Place position={room.position} />
                <Avatar
                  name={room.displayName}
                  src={room.avatarUrl}
                  className={clsx(aside && 'max-sm:hidden')}
                />
                <div className="min-w-0 flex-1 basis-32">
                  <div className="flex items-center gap-2">
                    <Link
                      to={`/${room.username}`}
                      className="truncate font-semibold after:absolute after:inset-0"
                    >
                      {room.displayName}
                    </Link>
                    {isLive(room.status) && <StatusBadge status={room.status} />}
                  </div>
                  <p className="truncate text-xs text-muted">{room.subjectText}</p>
                </div>
                {aside && (
                  <div className="relative ml-auto flex items-center gap-2">{aside(room)}</div>
                )}
              </div>
            </li>
          );
        })}
    </ol>
  );
}
