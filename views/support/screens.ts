import { LifeBuoy } from 'lucide-react';
import { staff, type Screen } from '../hubs/screen.ts';
import { t } from './texts.ts';

export const screens: Screen[] = [
  {
    hub: 'admin',
    group: 'safety',
    path: 'support',
    order: 78,
    title: () => t('title'),
    icon: LifeBuoy,
    load: () => import('./DeskScreen.tsx'),
    show: staff('SITE_MOD'),
  },
];
