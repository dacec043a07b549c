import { Bug } from 'lucide-react';
import { staff, type Screen } from '../hubs/screen.ts';
import { t } from './texts.ts';

export const screens: Screen[] = [
  {
    ...{ hub: 'admin', path: 'browser-logs', order: 96, icon: Bug, show: staff() },
    title: () => t('title'),
    load: () => import('./LogsScreen.tsx'),
  },
];
