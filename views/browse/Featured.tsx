import type { ReactElement, ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { Answer } from '#machines/browse/listing.machine.ts';
import type { FeaturedShow } from '#protocol/browse/routes.ts';
import { isLive } from '#protocol/browse/rules.ts';
import { formatDate } from '../locales/format.ts';
import { reword } from '../locales/language.ts';
import { buttonClass } from '../ui/Button.tsx';
import { RoomPicture } from './RoomPicture.tsx';
import { t } from './texts.ts';
import { useThumbnailBeat } from './useThumbnailBeat.ts';

function Spotlight({ show: { title, room } }: { show: FeaturedShow }): ReactElement {
  const beat = useThumbnailBeat();
  return (
    <Link
      to={`/${room.username}`}
      data-theme="dark"
      className="group relative isolate flex items-center justify-between gap-4 overflow-hidden rounded-3xl bg-stage p-4 text-ink sm:gap-8 sm:p-6 sm:pl-10"
    >
      {room.offlinePictureUrl && (
        <img
          src={room.offlinePictureUrl}
          alt=""
          className="absolute inset-0 -z-10 size-full scale-110 object-cover blur-md"
        />
      )}
      <div className="absolute inset-0 -z-10 bg-linear-to-r from-black/90 via-black/65 to-black/10" />
      <div className="min-w-0">
        <p className="text-xs font-bold tracking-widest text-accent uppercase">{t('featured')}</p>
        <h2 className="mt-1 line-clamp-2 font-display text-xl/tight font-extrabold wrap-anywhere sm:text-4xl/tight">
          {reword(title)}
        </h2>
        <p className="mt-2 line-clamp-1 max-sm:hidden">{room.subjectText}</p>
        <span
          className={buttonClass({ className: 'mt-3 max-w-full max-sm:h-8 max-sm:px-3 sm:mt-5' })}
        >
          <span className="truncate">{t('watch', { name: room.displayName })}</span>
        </span>
      </div>
      <div className="w-36 shrink-0 sm:w-64">
        <RoomPicture room={room} beat={beat} />
      </div>
    </Link>
  );
}

/** The featured show while its room is live, and otherwise the next one to come. */
export function Featured({ show, upcoming: [next] }: NonNullable<Answer['featured']>): ReactNode {
  if (show && isLive(show.room.status)) return <Spotlight show={show} />;
  if (!next) return null;
  const when = formatDate(next.startsAt, {
    day: 'numeric',
    month: 'short',
    hour: 'numeric',
    minute: '2-digit',
  });
  return (
    <p className="rounded-control bg-accent-soft px-4 py-2.5 text-sm">
      {t('comingUp', { when })}{' '}
      <Link to={`/${next.room.username}/bio`} className="link">
        {reword(next.title)}
      </Link>
    </p>
  );
}
