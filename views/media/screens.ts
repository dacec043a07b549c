import { CircleUserRound, Clapperboard, ImageUp, Library } from 'lucide-react';
import { staff, type Screen } from '../hubs/screen.ts';
import { t } from './texts.ts';

export const screens: Screen[] = [
  {
    hub: 'account',
    path: 'media',
    order: 30,
    icon: Library,
    title: () => t('screens.library'),
    load: () => import('./library/LibraryScreen.tsx'),
  },
  {
    hub: 'account',
    path: 'avatar',
    order: 39,
    icon: CircleUserRound,
    title: () => t('screens.avatar'),
    load: () => import('./AvatarScreen.tsx'),
  },
  {
    hub: 'creator',
    path: 'media',
    order: 30,
    icon: Clapperboard,
    title: () => t('screens.manager'),
    load: () => import('./manager/ManagerScreen.tsx'),
  },
  {
    hub: 'admin',
    group: 'safety',
    path: 'uploads',
    order: 30,
    icon: ImageUp,
    title: () => t('screens.review'),
    load: () => import('./review/ReviewScreen.tsx'),
    show: staff('SITE_MOD'),
  },
];
