import { Heart } from 'lucide-react';
import type { Screen } from '../hubs/screen.ts';
import { t } from './texts.ts';

const entry = { order: 40, icon: Heart };

export const screens: Screen[] = [
  {
    ...entry,
    hub: 'account',
    path: 'fanclubs',
    title: () => t('membership.screen'),
    load: () => import('./MembershipsScreen.tsx'),
  },
  {
    ...entry,
    hub: 'creator',
    path: 'fanclub',
    title: () => t('own.screen'),
    load: () => import('./OwnClubScreen.tsx'),
  },
];
