import { VARIANT_HOMES } from '#protocol/brands/site.ts';
import type { PageLink } from '#protocol/browse/routes.ts';
import { useApp } from '../../shell/useApp.ts';
import { useSettings } from '../../shell/useSettings.ts';
import { t } from '../texts.ts';

const PATHS = {
  live: '/',
  swipe: '/swipe',
  search: '/search',
  followed: '/followed',
  forYou: '/for-you',
  filter: '/multi-filter',
  media: '/media',
  freeVideos: '/porn',
  ai: '/ai',
  games: '/games',
  tikichat: '/tikichat',
  speedDate: '/speed-date',
  leaderboard: '/leaderboard',
  tags: '/tags',
  models: '/models',
  top: '/top',
  mostLiked: '/most-liked',
  becomeModel: '/models/signup',
  affiliates: '/affiliates',
  takedown: '/legal/takedown',
  records: '/legal/records',
  legal: '/legal',
  terms: '/legal/terms',
  privacy: '/legal/privacy',
  faq: '/faq',
  press: '/press',
  support: '/support',
};
export type LinkName = keyof typeof PATHS;

/** Gives the links of these names, without those that are switched off. */
export function useLinks(): <Name extends LinkName>(
  ...names: Name[]
) => (PageLink & { name: Name })[] {
  const { hasAi, site } = useApp().config();
  const lacksMedia = site.is_non_nude || site.custom_settings.hide_explicit;
  const isOff: Partial<Record<LinkName, boolean>> = {
    swipe: useSettings().values.swipe_to_browse_enabled === '0',
    ai: !hasAi,
    live: site.variant in VARIANT_HOMES,
    media: lacksMedia,
    freeVideos: lacksMedia,
  };
  return (...names) =>
    names
      .filter((name) => !isOff[name])
      .map((name) => ({ name, label: t(`nav.${name}`), path: PATHS[name] }));
}
