import { KeyRound, Settings } from 'lucide-react';
import type { Screen } from '../hubs/screen.ts';
import { t } from './texts.ts';

export const screens: Screen[] = [
  {
    ...{ hub: 'account', path: 'settings', order: 0, icon: Settings },
    title: () => t('settings'),
    load: () => import('./settings/SettingsScreen.tsx'),
  },
  {
    hub: 'account',
    path: 'security',
    order: 70,
    icon: KeyRound,
    title: () => t('security.screen'),
    load: () => import('./security/SecurityScreen.tsx'),
  },
];
