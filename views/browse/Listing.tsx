import { useEffect, useRef, type ReactElement, type ReactNode } from 'react';
import { lazyView } from '../shell/lazy-view.ts';
import { ErrorState } from '../ui/States.tsx';
import { GridSkeleton, RoomGrid } from './RoomGrid.tsx';
import { t } from './texts.ts';
import type { ListingControl } from './useListing.ts';

const Ranking = lazyView(() => import('./lists/Ranking.tsx'));
const TopGrid = lazyView(() => import('./lists/TopGrid.tsx'));

/** Asks for the next page once the end of the grid comes near. */
function NextPageTrigger({ send }: Pick<ListingControl, 'send'>): ReactElement {
  const marker = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => entries.some((entry) => entry.isIntersecting) && send({ type: 'listing.more' }),
      { rootMargin: '600px' },
    );
    if (marker.current) observer.observe(marker.current);
    return () => observer.disconnect();
  }, [send]);
  return <div ref={marker} />;
}

/** The cards of a list in its layout. `empty` stands in for the first shelf. */
export function Listing({
  listing,
  empty,
}: {
  listing: ListingControl;
  empty: ReactNode;
}): ReactElement {
  const { live, offline, about, error, send } = listing;
  const failure = (
    <ErrorState error={error} title={t('failed')} onRetry={() => send({ type: 'listing.retry' })} />
  );
  if (listing.isLoading) return <GridSkeleton count={12} size="large" />;
  if (listing.isFailed) return failure;

  const selectFrom = (start: number) => (index: number) =>
    send({ type: 'room.selected', index: start + index });
  function firstShelf(): ReactNode {
    if (live.length === 0) return empty;
    if (about?.layout === 'leaderboard') return <Ranking rooms={live} />;
    if (about?.layout === 'top') return <TopGrid rooms={live} />;
    return (
      <RoomGrid rooms={live} size={listing.isOne ? 'small' : 'large'} onSelect={selectFrom(0)} />
    );
  }

  return (
    <>
      {firstShelf()}
      {offline.length > 0 && (
        <section aria-labelledby="offline-rooms" className="mt-4">
          <h2 id="offline-rooms" className="mb-3 font-display text-xl font-bold">
            {t('offlineHeading')}
          </h2>
          <RoomGrid rooms={offline} size="small" onSelect={selectFrom(live.length)} />
        </section>
      )}
      {listing.isLoadingMore && (
        <GridSkeleton count={4} size={offline.length > 0 ? 'small' : 'large'} />
      )}
      {listing.hasMoreFailed && failure}
      {listing.canLoadMore && <NextPageTrigger send={send} />}
    </>
  );
}
