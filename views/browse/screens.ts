import { Compass, Hash, Library, Sparkles, UserRound } from 'lucide-react';
import { staff, type Screen } from '../hubs/screen.ts';
import { t } from './more-texts.ts';

export const screens: Screen[] = [
  {
    hub: 'account',
    path: 'browsing',
    order: 10,
    title: () => t('preferences.title'),
    icon: Compass,
    load: () => import('./profile/Preferences.tsx'),
  },
  {
    hub: 'creator',
    path: 'profile',
    order: 10,
    title: () => t('screens.profile'),
    icon: UserRound,
    load: () => import('./profile/ProfileEditor.tsx'),
  },
  {
    hub: 'admin',
    path: 'tags',
    order: 10,
    title: () => t('screens.tags'),
    icon: Hash,
    load: () => import('./staff/Tags.tsx'),
    show: staff('SITE_MOD'),
  },
  {
    hub: 'admin',
    path: 'collections',
    order: 11,
    title: () => t('screens.collections'),
    icon: Library,
    load: () => import('./staff/Collections.tsx'),
    show: staff(),
  },
  {
    hub: 'admin',
    path: 'featured',
    order: 12,
    title: () => t('screens.featured'),
    icon: Sparkles,
    load: () => import('./staff/FeaturedShows.tsx'),
    show: staff(),
  },
];
