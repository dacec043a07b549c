import { Package } from 'lucide-react';
import type { Screen } from '../hubs/screen.ts';
import { t } from './texts.ts';

const entry = { path: 'orders', order: 31, icon: Package, title: () => t('screen') };

export const screens: Screen[] = [
  { ...entry, hub: 'account', load: () => import('./BoughtScreen.tsx') },
  { ...entry, hub: 'creator', load: () => import('./QueueScreen.tsx') },
];
