import { Bell } from 'lucide-react';
import type { Screen } from '../hubs/screen.ts';
import { t } from './texts.ts';

export const screens: Screen[] = [
  {
    hub: 'account',
    path: 'notifications',
    order: 45,
    title: () => t('title'),
    icon: Bell,
    load: () => import('./ChoicesScreen.tsx'),
  },
];
