import type { ReactNode } from 'react';
import type { BannerPlace } from '#protocol/brands/site.ts';
import { LazyPart } from '../shell/Crashes.tsx';
import { lazyView } from '../shell/lazy-view.ts';
import { useApp } from '../shell/useApp.ts';

const LoadedBanner = lazyView(() => import('./LoadedBanner.tsx'));

interface BannerProps {
  place: BannerPlace;
  room?: string;
}

/** Loads nothing unless the site has a banner for this kind of page. */
export function Banner(props: BannerProps): ReactNode {
  if (!useApp().config().bannerPlaces.includes(props.place)) return null;
  return (
    <LazyPart>
      <LoadedBanner {...props} />
    </LazyPart>
  );
}
