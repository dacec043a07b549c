import { Swords, Trophy } from 'lucide-react';
import { staff, type Screen } from '../hubs/screen.ts';
import { t } from './texts.ts';

export const screens: Screen[] = [
  {
    hub: 'creator',
    path: 'versus',
    order: 29,
    title: () => t('title'),
    icon: Swords,
    load: () => import('./VersusScreen.tsx'),
  },
  {
    hub: 'admin',
    path: 'tournaments',
    order: 75,
    title: () => t('tournament.title'),
    icon: Trophy,
    load: () => import('./TournamentsScreen.tsx'),
    show: staff(),
  },
];
