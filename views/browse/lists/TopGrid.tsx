import type { ReactElement } from 'react';
import { Link } from 'react-router-dom';
import type { ListedRoom } from '#protocol/browse/routes.ts';
import { MediaCard } from '../../media/MediaCard.tsx';
import { Avatar } from '../../ui/Avatar.tsx';
import { Badge } from '../../ui/Badge.tsx';
import { Picture } from '../../ui/Picture.tsx';
import { t } from '../more-texts.ts';

export default function TopGrid({ rooms }: { rooms: ListedRoom[] }): ReactElement {
  return (
    <ul className="grid items-start gap-4 sm:grid-cols-[repeat(auto-fill,minmax(19rem,1fr))]">
      {rooms.map(({ username, displayName, mediaList = [], referrerCount, ...room }) => (
        <li key={username} className="min-w-0 overflow-hidden rounded-card border bg-surface">
          <Link to={`/${username}`} className="group block -outline-offset-2">
            <Picture
              src={room.thumbUrl ?? room.offlinePictureUrl}
              alt=""
              seed={username}
              ratio="16:9"
              fallback={null}
            />
            <span className="flex items-center gap-2.5 p-3">
              <Avatar name={displayName} src={room.avatarUrl} size="sm" />
              <span className="mr-auto truncate font-semibold group-hover:text-accent-ink">
                {displayName}
              </span>
              {referrerCount !== undefined && (
                <Badge>{t('referrers', { count: referrerCount })}</Badge>
              )}
              {room.status === 'online' && <Badge tone="live">{t('liveBadge')}</Badge>}
            </span>
          </Link>
          {mediaList.length > 0 && (
            <ul
              aria-label={t('topMedia', { name: displayName })}
              className="grid auto-cols-[44%] grid-flow-col gap-2 overflow-x-auto px-3 pb-3 [scrollbar-width:thin]"
            >
              {mediaList.map((item) => (
                <li key={item.id} className="min-w-0">
                  <MediaCard item={item} />
                </li>
              ))}
            </ul>
          )}
        </li>
      ))}
    </ul>
  );
}
