import { Dices } from 'lucide-react';
import type { Screen } from '../hubs/screen.ts';
import { t } from './texts.ts';

export const screens: Screen[] = [
  {
    hub: 'creator',
    path: 'apps',
    order: 28,
    title: () => t('screen.title'),
    icon: Dices,
    load: () => import('./AppsScreen.tsx'),
  },
];
