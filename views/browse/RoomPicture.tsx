import clsx from 'clsx';
import { useEffect, useState, type ReactElement } from 'react';
import type { ListedRoom } from '#protocol/browse/routes.ts';
import { isLive } from '#protocol/browse/rules.ts';
import { LazyPart } from '../shell/Crashes.tsx';
import { lazyView } from '../shell/lazy-view.ts';
import { Avatar } from '../ui/Avatar.tsx';
import { Badge } from '../ui/Badge.tsx';
import { Picture } from '../ui/Picture.tsx';
import { TokenAmount } from '../ui/TokenAmount.tsx';
import { StatusBadge, ViewersBadge } from './StatusBadges.tsx';
import { t } from './texts.ts';

const Preview = lazyView(() => import('./Preview.tsx'));
const PREVIEW_AFTER_MS = 600;
const FLAGS = ['new', 'toy', 'versus', 'voyeur'] as const;

type Extras = 'flagList' | 'prices';
export type CardRoom = Omit<ListedRoom, 'id' | 'gender' | 'rating' | 'position' | Extras> &
  Partial<Pick<ListedRoom, Extras>>;

/** The one price that matters now: to join the show under way, or else to start one. */
function Price({ room: { status, prices } }: { room: CardRoom }): ReactElement | null {
  const kind = status === 'private' ? 'spy' : prices?.ticket ? 'ticket' : 'private';
  const amount = prices?.[kind];
  if (!amount) return null;
  return (
    <Badge tone="overlay" className="ml-auto">
      <span className={clsx('font-medium', kind === 'private' && 'max-sm:sr-only')}>
        {t(`price.${kind}`)}
      </span>
      <span className="flex">
        <TokenAmount amount={amount} />
        {kind !== 'ticket' && t('price.perMinute')}
      </span>
    </Badge>
  );
}

/** A room's picture with its badges. It plays the room while a mouse rests on it. */
export function RoomPicture({ room, beat }: { room: CardRoom; beat: number }): ReactElement {
  const { username, status, thumbUrl } = room;
  const live = isLive(status);
  const [hover, setHover] = useState<'arrived' | 'resting'>();
  useEffect(() => {
    if (hover !== 'arrived') return;
    const timer = setTimeout(() => setHover('resting'), PREVIEW_AFTER_MS);
    return () => clearTimeout(timer);
  }, [hover]);

  return (
    <div
      onPointerEnter={({ pointerType }) => pointerType === 'mouse' && setHover('arrived')}
      data-thumb={(live && thumbUrl) || room.offlinePictureUrl || ''}
      onPointerLeave={() => setHover(undefined)}
      className="relative overflow-hidden rounded-card shadow-card ring-accent transition group-hover:ring-2"
    >
      <Picture
        src={live && thumbUrl ? `${thumbUrl}?t=${beat}` : room.offlinePictureUrl}
        alt=""
        seed={username}
        fallback={<Avatar name={room.displayName} src={room.avatarUrl} size="lg" />}
        className={clsx(
          'transition duration-300',
          !live && 'brightness-75 saturate-50 group-hover:filter-none',
        )}
      />
      {hover === 'resting' && status === 'online' && thumbUrl && (
        <LazyPart>
          <Preview username={username} />
        </LazyPart>
      )}
      <div className="absolute inset-x-2 top-2 flex justify-between">
        <StatusBadge status={status} tone="overlay" />
        {live && <ViewersBadge count={room.viewers} tone="overlay" />}
      </div>
      <div className="absolute inset-x-2 bottom-2 flex flex-wrap-reverse gap-1">
        {FLAGS.filter((flag) => room.flagList?.includes(flag)).map((flag) => (
          <Badge key={flag} className="bg-accent! text-on-accent!">
            {t(`flag.${flag}`)}
          </Badge>
        ))}
        {status !== 'offline' && <Price room={room} />}
      </div>
    </div>
  );
}
