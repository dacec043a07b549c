import { House } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { chipClass } from '../browse/Chips.tsx';
import { t } from './texts.ts';
import { useRoomHouse } from './useRoomHouse.ts';

/** The way from one camera of a house to the others. */
export default function HouseBar({ room: { user, chat } }: { room: RoomRecord }): ReactNode {
  const house = useRoomHouse(user.username);
  if (!house) return null;
  return (
    <nav
      aria-label={t('room.cameras')}
      className="relative flex items-center gap-2 overflow-x-auto border-b border-line bg-surface px-3 py-1 text-sm [scrollbar-width:none] *:shrink-0 lg:px-5"
    >
      <House className="size-4 text-accent-ink" />
      <span className="font-semibold">{house.name}</span>
      {!house.isAllowed && <span role="status">{t('room.off')}</span>}
      {house.cameras.map(({ username, place, isLive }) => {
        const isHere = username === user.username;
        return (
          <Link
            key={username}
            to={`/${username}`}
            title={username}
            aria-current={isHere ? 'page' : undefined}
            className={`${chipClass(isHere)} h-8!`}
          >
            {t(`places.${place}`)}
            {(isHere ? chat.status === 'online' : isLive) && (
              <span role="img" aria-label={t('live')} className="size-2 rounded-full bg-live" />
            )}
          </Link>
        );
      })}
    </nav>
  );
}
