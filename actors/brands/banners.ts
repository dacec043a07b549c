import { loaderOf } from '#actors/shell/calls.ts';
import { shownBannerRoutes } from '#protocol/brands/shown-banners.ts';

export const loadShownBanners = loaderOf(shownBannerRoutes.list);
