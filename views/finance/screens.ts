import { Scale } from 'lucide-react';
import { staff, type Screen } from '../hubs/screen.ts';
import { t } from './texts.ts';

export const screens: Screen[] = [
  {
    hub: 'admin',
    group: 'money',
    path: 'finance',
    order: 60,
    title: () => t('title'),
    icon: Scale,
    load: () => import('./FinanceScreen.tsx'),
    show: staff('FINANCE'),
  },
];
