import { DoorOpen } from 'lucide-react';
import { staff, type Screen } from '../hubs/screen.ts';
import { t } from './texts.ts';

export const screens: Screen[] = [
  {
    ...{ hub: 'admin', path: 'opening', order: 1, icon: DoorOpen, show: staff() },
    title: () => t('title'),
    load: () => import('./OpeningScreen.tsx'),
  },
];
