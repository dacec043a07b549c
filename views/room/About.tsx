import type { ReactElement } from 'react';
import type { ListedRoom } from '#protocol/browse/routes.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { Banner } from '../brands/Banner.tsx';
import { TagLinks } from '../browse/profile/TagLinks.tsx';
import { RoomGrid } from '../browse/RoomGrid.tsx';
import { ROOM_SLOTS, Slot } from './slots.tsx';
import { t } from './texts.ts';

const HEADING = 'mb-2 font-display text-lg font-bold';

export function About({ room, others }: { room: RoomRecord; others: ListedRoom[] }): ReactElement {
  const { user, chat } = room;
  const name = user.displayName;
  return (
    <div className="flex flex-col gap-6 p-3 lg:p-5">
      <section>
        <h2 className={HEADING}>{t('about', { name })}</h2>
        {chat.subjectText && (
          <p className="mb-2 text-sm font-medium wrap-anywhere lg:hidden">{chat.subjectText}</p>
        )}
        <p className="max-w-prose text-sm/6 whitespace-pre-line text-muted wrap-anywhere">
          {user.bio || t('noBio', { name })}
        </p>
        {user.tagListNew.length > 0 && (
          <ul aria-label={t('tags')} className="mt-3 flex flex-wrap gap-1.5">
            <TagLinks tags={user.tagListNew} />
          </ul>
        )}
      </section>
      <Banner place="room" room={user.username} />
      <Slot parts={ROOM_SLOTS.about} room={room} />
      {others.length > 0 && (
        <section>
          <h2 className={HEADING}>{t('moreRooms')}</h2>
          <RoomGrid rooms={others} size="small" />
        </section>
      )}
    </div>
  );
}
