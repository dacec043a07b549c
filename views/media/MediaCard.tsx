import { Check, Images, Lock, Play } from 'lucide-react';
import { useState, type MouseEvent, type ReactElement, type ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { MediaItem } from '#protocol/media/records.ts';
import { isNewMedia, isUploadedToday, mediaPath } from '#protocol/media/rules.ts';
import { formatDuration } from '#views/locales/format.ts';
import { useIdentity } from '#views/shell/useIdentity.ts';
import { Badge } from '#views/ui/Badge.tsx';
import { Picture } from '#views/ui/Picture.tsx';
import { TokenAmount } from '#views/ui/TokenAmount.tsx';
import { t } from './texts.ts';

/** "4:05" for a video, and "12 pictures" for a set. */
export const lengthOf = ({ type_name, duration, item_count }: MediaItem): string =>
  type_name === 'videos'
    ? formatDuration(duration).replace(/^0:0?/, '')
    : t('card.pictures', { count: item_count });

function Price({ item, isTheirs }: { item: MediaItem; isTheirs: boolean }): ReactElement {
  if (isTheirs) {
    return (
      <Badge tone="success">
        <Check className="size-3.5" />
        {t('card.owned')}
      </Badge>
    );
  }
  if (item.token_price === 0) return <Badge tone="info">{t('card.free')}</Badge>;
  return <TokenAmount amount={item.your_price} className="text-sm/5" />;
}

export interface MediaCardProps {
  item: MediaItem;
  /** Where the card leads, if not to the item's own page. */
  to?: string;
  /** Handles a plain click, in place of following the link. */
  onOpen?: () => void;
  /** Plays a video's preview all the time, and not only under the pointer. */
  loops?: boolean;
  /** A button in place of the price. */
  action?: ReactNode;
}

export function MediaCard({ item, to, onOpen, loops, action }: MediaCardProps): ReactElement {
  const [isPointedAt, setPointedAt] = useState(false);
  const [now] = useState(Date.now);
  const isBought = useIdentity().media_ids.includes(item.id);
  const isTheirs =
    item.token_price > 0
      ? isBought || item.access_type === 'complete'
      : item.access_type === 'complete';
  const isLocked = item.token_price > 0 && !isTheirs;
  const Icon = item.type_name === 'videos' ? Play : Images;
  const level = item.fanclub_access_level;
  const isStill = matchMedia('(prefers-reduced-motion: reduce)').matches;

  function open(event: MouseEvent): void {
    if (!onOpen || event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    onOpen();
  }

  return (
    <div
      className="group relative flex flex-col-reverse gap-2"
      onPointerEnter={({ pointerType }) => setPointedAt(pointerType === 'mouse')}
      onPointerLeave={() => setPointedAt(false)}
    >
      {/* The name comes first for screen readers, and is drawn below the picture. */}
      <div className="flex items-start gap-2 px-0.5">
        <div className="min-w-0 flex-1">
          <Link
            to={to ?? mediaPath(item)}
            onClick={open}
            className="block truncate text-sm/5 font-semibold group-hover:text-accent-ink after:absolute after:inset-0 after:z-1"
          >
            {item.name}
          </Link>
          <p className="truncate text-xs/5 text-muted">
            {item.user_display_name}
            {isLocked && level && ` · ${t(`card.fans.${level}`)}`}
          </p>
        </div>
        {action ? <div className="z-2">{action}</div> : <Price {...{ item, isTheirs }} />}
      </div>
      <div className="relative overflow-hidden rounded-card shadow-card ring-accent transition group-hover:ring-2">
        <Picture
          src={item.thumbnail_url}
          alt=""
          ratio="16:9"
          seed={item.slug}
          fallback={<Lock className="size-7" />}
        />
        {item.preview_url && (isPointedAt || (loops && !isStill)) && (
          <video
            src={item.preview_url}
            autoPlay
            muted
            loop
            playsInline
            aria-hidden
            className="absolute inset-0 size-full object-cover"
          />
        )}
        <div className="absolute top-2 left-2 flex gap-1">
          {isNewMedia(item.created_at, now) && (
            <Badge tone="overlay">
              {t(isUploadedToday(item.created_at, now) ? 'card.today' : 'card.new')}
            </Badge>
          )}
          {item.is_exclusive && (
            <Badge tone="accent" className="max-sm:hidden">
              {t('card.exclusive')}
            </Badge>
          )}
        </div>
        <Badge tone="overlay" className="absolute right-2 bottom-2 tabular-nums">
          {isLocked ? <Lock className="size-3" /> : <Icon className="size-3" />}
          {lengthOf(item)}
        </Badge>
      </div>
    </div>
  );
}
