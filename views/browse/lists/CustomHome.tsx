import { LayoutDashboard } from 'lucide-react';
import { useEffect, useState, type ReactElement, type ReactNode } from 'react';
import { Link } from 'react-router-dom';
import { loadCustomHome } from '#actors/browse/member.ts';
import { followRoomStatuses } from '#actors/realtime/statuses.ts';
import { applyStatus, type Shelves } from '#machines/browse/shelves.ts';
import type { ListedRoom } from '#protocol/browse/routes.ts';
import type { StatusUpdate } from '#protocol/room/status.ts';
import { reword } from '../../locales/language.ts';
import { Page } from '../../shell/Page.tsx';
import { useApp } from '../../shell/useApp.ts';
import { useResource } from '../../shell/useResource.ts';
import { useSettings } from '../../shell/useSettings.ts';
import { Loaded } from '../../ui/Loaded.tsx';
import { EmptyState } from '../../ui/States.tsx';
import { BrowseHeading } from '../BrowseHeading.tsx';
import { t } from '../more-texts.ts';
import type { Place } from '../place.ts';
import { RoomGrid } from '../RoomGrid.tsx';
import { useListing } from '../useListing.ts';
import { Featured } from '../Featured.tsx';
import { Shelf } from './Shelf.tsx';

/** The smallest list there is, for the featured show that comes with it. */
function FeaturedAlone({ genderHide }: { genderHide: string }): ReactNode {
  const featured = useListing({ genderHide, perPage: 1, withFeatured: true }, Infinity).about
    ?.featured;
  return featured && <Featured {...featured} />;
}

/** Cards change in place as their rooms do. */
function LiveRow({ rooms }: { rooms: ListedRoom[] }): ReactElement {
  const { lobby } = useApp();
  const [shelves, setShelves] = useState<Shelves>({ live: rooms, offline: [], isOne: true });
  useEffect(() => {
    const onUpdate = (update: StatusUpdate): void =>
      setShelves((held) => applyStatus(held, update));
    return followRoomStatuses(lobby, { onUpdate, onGap: () => {} });
  }, [lobby]);
  return <RoomGrid rooms={shelves.live} size="row" />;
}

export default function CustomHome({
  place,
  genderHide,
}: {
  place: Place;
  genderHide: string;
}): ReactElement {
  const params = { genderHide, chosen: useSettings().values.home_custom };
  const home = useResource(loadCustomHome, params);
  return (
    <Page title={t('home.title')} layout="wide" className="flex flex-col gap-4">
      <BrowseHeading place={place} seo={{ h1: t('home.title') }} />
      <FeaturedAlone key={genderHide} genderHide={genderHide} />
      <Loaded resource={home}>
        {({ sectionList }) => {
          const filled = sectionList.filter(({ userList }) => userList.length > 0);
          if (filled.length === 0)
            return (
              <EmptyState
                icon={LayoutDashboard}
                title={t('home.nothing')}
                text={t('home.nothingText')}
              />
            );
          return filled.map(({ key, title, path, userList }) => (
            <Shelf
              key={key}
              title={reword(title)}
              action={
                <Link to={path} aria-label={t('home.seeAllOf', { title })} className="link text-sm">
                  {t('home.seeAll')}
                </Link>
              }
            >
              <LiveRow rooms={userList} />
            </Shelf>
          ));
        }}
      </Loaded>
    </Page>
  );
}
