import { Inbox, X } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { roomsOn } from '#machines/browse/shelves.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { EmptyState, ErrorState, LoadingState } from '../../ui/States.tsx';
import { LegalLinks } from '../profile/RoomParts.tsx';
import { RoomPicture } from '../RoomPicture.tsx';
import { t as home } from '../texts.ts';
import { useThumbnailBeat } from '../useThumbnailBeat.ts';
import { t } from './texts.ts';
import { useSwipeRooms, type Source } from './useSwipeRooms.ts';

/** A section that scrolls, above the bottom menu. */
export function Sheet({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <div className="relative min-h-0 flex-1 overflow-y-auto">
      <div className="mx-auto flex max-w-4xl flex-col gap-4 p-3 sm:p-6">
        <h1 className="font-display text-2xl font-extrabold">{title}</h1>
        {children}
        <p className="mt-4 flex flex-wrap gap-x-4 gap-y-1">
          <LegalLinks />
        </p>
      </div>
    </div>
  );
}

interface TilesProps extends Source {
  /** The feed that a live room opens in. Without it, or offline, a room opens its own page. */
  feedPath?: string;
  isLiveOnly?: boolean;
  without?: number[];
  onRemove?: (id: number) => void;
}

export function Tiles({
  feedPath,
  isLiveOnly = false,
  without = [],
  onRemove,
  ...source
}: TilesProps): ReactElement {
  const listing = useSwipeRooms(source, isLiveOnly);
  const beat = useThumbnailBeat();
  const retry = (): void => listing.send({ type: 'listing.retry' });
  if (listing.isLoading) return <LoadingState />;
  if (listing.isFailed)
    return <ErrorState error={listing.error} title={home('failed')} onRetry={retry} />;
  const rooms = roomsOn(listing).filter(
    ({ id }) => !without.includes(id) && (source.ids?.includes(id) ?? true),
  );
  if (rooms.length === 0)
    return <EmptyState icon={Inbox} title={t(isLiveOnly ? 'nobody' : 'emptyList')} />;

  return (
    <>
      <ul className="grid grid-cols-2 gap-2.5 sm:grid-cols-3 sm:gap-4">
        {rooms.map((room) => (
          <li key={room.id} className="relative min-w-0">
            <Link
              to={
                feedPath && room.status === 'online'
                  ? `${feedPath}?room=${room.id}`
                  : `/${room.username}`
              }
              className="group flex flex-col-reverse rounded-card"
            >
              <span className="truncate pr-9 pl-0.5 text-sm/9 font-semibold">
                {room.displayName}
              </span>
              <RoomPicture room={room} beat={beat} />
            </Link>
            {onRemove && (
              <IconButton
                size="sm"
                icon={X}
                label={t('remove', { name: room.displayName })}
                className="absolute right-0 bottom-0.5"
                onClick={() => onRemove(room.id)}
              />
            )}
          </li>
        ))}
      </ul>
      {(listing.canLoadMore || listing.isLoadingMore || listing.hasMoreFailed) && (
        <Button
          variant="secondary"
          busy={listing.isLoadingMore}
          onClick={listing.hasMoreFailed ? retry : () => listing.send({ type: 'listing.more' })}
        >
          {t('more')}
        </Button>
      )}
    </>
  );
}
