import { useEffect, useEffectEvent, useState, type ReactElement } from 'react';
import { Link } from 'react-router-dom';
import { loadMediaOf } from '#actors/media/listings.ts';
import { mediaEvents } from '#protocol/media/events.ts';
import { refreshDelayMs } from '#protocol/media/rules.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { ModelOffers } from '#views/orders/ModelOffers.tsx';
import { useRoomEvent } from '#views/room/useRoom.ts';
import { useResource } from '#views/shell/useResource.ts';
import { buttonClass } from '#views/ui/Button.tsx';
import { MediaGrid } from './MediaGrid.tsx';
import { t } from './texts.ts';

const SHOWN = 6;

/** The model's newest media below their room, and what can be ordered from them. */
export default function RoomMedia({ room: { user } }: { room: RoomRecord }): ReactElement {
  const { data, reload } = useResource(loadMediaOf, { params: { username: user.username } });
  const [isStale, setStale] = useState(false);
  useRoomEvent(mediaEvents.listChanged, () => setStale(true));

  const refresh = useEffectEvent(() => {
    setStale(false);
    reload();
  });
  useEffect(() => {
    if (!isStale) return;
    const timer = setTimeout(refresh, refreshDelayMs(Math.random()));
    return () => clearTimeout(timer);
  }, [isStale]);

  return (
    <>
      {data && data.mediaList.length > 0 && (
        <section>
          <div className="mb-2 flex items-center justify-between">
            <h2 className="flex-1 font-display text-lg font-bold">{t('gallery.inRoom')}</h2>
            {user.showPornProfileLink && (
              <Link
                to={`/porn/model/${data.model.usernameSeo}`}
                className={buttonClass({ variant: 'ghost', size: 'sm' })}
              >
                {t('gallery.free')}
              </Link>
            )}
            <Link
              to={`/${user.username}/media`}
              className={buttonClass({ variant: 'ghost', size: 'sm' })}
            >
              {t('gallery.seeAll')}
            </Link>
          </div>
          <MediaGrid items={data.mediaList.slice(0, SHOWN)} size="small" />
        </section>
      )}
      <ModelOffers model={user} />
    </>
  );
}
