import { useState, type ReactNode } from 'react';
import { loadShownBanners } from '#actors/brands/banners.ts';
import type { BannerPlace } from '#protocol/brands/site.ts';
import { useIdentity } from '../shell/useIdentity.ts';
import { useResource } from '../shell/useResource.ts';
import { BannerCard } from './BannerCard.tsx';

/** One of the visitor's banners, by lot. While they load, and if that fails, there is none. */
export default function LoadedBanner(query: { place: BannerPlace; room?: string }): ReactNode {
  const [lot] = useState(Math.random);
  const banners = useResource(loadShownBanners, { query }).data?.data ?? [];
  const banner = banners[Math.floor(lot * banners.length)];
  // A membership that was just bought takes effect at once.
  return !useIdentity().user.membership && banner && <BannerCard banner={banner} />;
}
