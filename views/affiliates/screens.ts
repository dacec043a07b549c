import { Handshake } from 'lucide-react';
import { staff, type Screen } from '../hubs/screen.ts';
import { t } from './texts.ts';

export const screens: Screen[] = [
  {
    ...{ hub: 'admin', group: 'money', path: 'affiliates', order: 65, icon: Handshake },
    title: () => t('title'),
    load: () => import('./AffiliatesScreen.tsx'),
    show: staff('FINANCE'),
  },
];
