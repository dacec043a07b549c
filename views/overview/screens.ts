import { LayoutDashboard } from 'lucide-react';
import type { Screen } from '../hubs/screen.ts';
import { t } from './texts.ts';

export const screens: Screen[] = [
  {
    ...{ hub: 'admin', group: 'start', path: 'overview', order: 0, icon: LayoutDashboard },
    title: () => t('title'),
    load: () => import('./OverviewScreen.tsx'),
  },
];
