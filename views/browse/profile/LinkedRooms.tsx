import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { t } from './texts.ts';

export function LinkedRooms({ room: { linkedRooms = [] } }: { room: RoomRecord }): ReactNode {
  if (linkedRooms.length === 0) return null;
  return (
    <p className="flex flex-wrap gap-x-3 text-sm text-muted">
      {t('linkedRooms')}
      {linkedRooms.map((username) => (
        <Link key={username} to={`/${username}`} className="link">
          {username}
        </Link>
      ))}
    </p>
  );
}
