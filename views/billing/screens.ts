import { Coins, CreditCard, Gauge, Store } from 'lucide-react';
import { staff, type Screen } from '../hubs/screen.ts';
import { t } from './texts.ts';

export const screens: Screen[] = [
  {
    hub: 'account',
    path: 'tokens',
    order: 1,
    icon: Coins,
    title: () => t('page.title'),
    load: () => import('./TokensScreen.tsx'),
  },
  {
    hub: 'account',
    path: 'payments',
    order: 2,
    icon: CreditCard,
    title: () => t('page.payments'),
    load: () => import('./PaymentsScreen.tsx'),
  },
  {
    ...{ hub: 'account', path: 'spending', order: 3, icon: Gauge },
    title: () => t('page.spending'),
    load: () => import('./spending/SpendingScreen.tsx'),
  },
  {
    ...{ hub: 'admin', group: 'money', path: 'shop', order: 50, icon: Store },
    title: () => t('page.shop'),
    load: () => import('./staff/ShopScreen.tsx'),
    show: staff('FINANCE'),
  },
];
