import clsx from 'clsx';
import { MoonStar } from 'lucide-react';
import { useEffect, useRef, type ReactElement } from 'react';
import { Link, NavigationType, useNavigationType, useSearchParams } from 'react-router-dom';
import { gender as genderSchema, type Gender } from '#protocol/account/user.ts';
import { GENDERS_HIDDEN_BY, PAGE_SIZE } from '#protocol/browse/rules.ts';
import { Page } from '../shell/Page.tsx';
import { useIdentity } from '../shell/useIdentity.ts';
import { buttonClass } from '../ui/Button.tsx';
import { Notice } from '../ui/Notice.tsx';
import { EmptyState, ErrorState } from '../ui/States.tsx';
import { GridSkeleton, RoomGrid } from './RoomGrid.tsx';
import { t } from './texts.ts';
import { useListing, type ListingControl } from './useListing.ts';

const CHOICES = [undefined, 'f', 'c', 'm', 't'] as const;

function GenderChips({ chosen }: { chosen: Gender | undefined }): ReactElement {
  return (
    <nav
      aria-label={t('show')}
      className="-m-1 flex grow gap-1 overflow-x-auto p-1 sm:grow-0 sm:gap-1.5"
    >
      {CHOICES.map((gender) => (
        <Link
          key={gender ?? 'all'}
          to={gender ? `/?gender=${gender}` : '/'}
          aria-current={gender === chosen ? 'page' : undefined}
          className={clsx(
            'grid h-9 shrink-0 grow place-items-center rounded-full px-2.5 text-sm font-semibold transition sm:px-4',
            gender === chosen ? 'bg-ink text-canvas' : 'bg-soft hover:bg-line',
          )}
        >
          {t(`gender.${gender ?? 'all'}`)}
        </Link>
      ))}
    </nav>
  );
}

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

function Rooms({ gender }: { gender: Gender | undefined }): ReactElement {
  const listing = useListing(
    {
      genderHide: gender ? GENDERS_HIDDEN_BY[gender] : '',
      perPage: innerWidth < 640 ? PAGE_SIZE.standard : PAGE_SIZE.desktop,
    },
    useNavigationType() === NavigationType.Pop,
  );
  const { live, offline, error, send } = listing;
  const failure = (
    <ErrorState error={error} title={t('failed')} onRetry={() => send({ type: 'listing.retry' })} />
  );

  if (listing.isLoading) return <GridSkeleton count={12} size="large" />;
  if (listing.isFailed) return failure;
  return (
    <>
      {live.length > 0 ? (
        <RoomGrid rooms={live} size="large" />
      ) : (
        <div className="rounded-card border border-line bg-surface py-6">
          <EmptyState icon={MoonStar} title={t('nobodyLive')} text={t('nobodyLiveText')}>
            {gender && (
              <Link to="/" className={buttonClass({ variant: 'secondary' })}>
                {t('showEveryone')}
              </Link>
            )}
          </EmptyState>
        </div>
      )}
      {offline.length > 0 && (
        <section aria-labelledby="offline-rooms" className="mt-4">
          <h2 id="offline-rooms" className="mb-3 font-display text-xl font-bold">
            {t('offlineHeading')}
          </h2>
          <RoomGrid rooms={offline} size="small" />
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

export default function HomePage(): ReactElement {
  const [search] = useSearchParams();
  const gender = genderSchema.safeParse(search.get('gender')).data;
  const { user } = useIdentity();
  return (
    <Page title={t('title')} layout="wide" className="flex flex-col gap-4">
      <div className="flex flex-wrap items-center justify-between gap-3">
        <h1 className="flex items-center gap-3 font-display text-2xl font-extrabold sm:text-3xl">
          <span className="size-2.5 rounded-full bg-live ring-4 ring-live/25" />
          {t('liveNow')}
        </h1>
        <GenderChips chosen={gender} />
      </div>
      {user.ageVerification.required && <Notice>{t('ageHidden')}</Notice>}
      <Rooms key={gender} gender={gender} />
    </Page>
  );
}
