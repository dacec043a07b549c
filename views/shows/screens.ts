import { History, ReceiptText, Tags } from 'lucide-react';
import type { Screen } from '../hubs/screen.ts';
import { t } from './texts.ts';

export const screens: Screen[] = [
  {
    ...{ hub: 'account', path: 'shows', order: 20, icon: ReceiptText },
    title: () => t('receipt.screen'),
    load: () => import('./ReceiptsScreen.tsx'),
  },
  {
    ...{ hub: 'creator', path: 'prices', order: 20, icon: Tags },
    title: () => t('prices.screen'),
    load: () => import('./PricesScreen.tsx'),
  },
  {
    ...{ hub: 'creator', path: 'shows', order: 21, icon: History },
    title: () => t('history.title'),
    load: () => import('./HistoryScreen.tsx'),
  },
];
