import { House } from 'lucide-react';
import { staff, type Screen } from '../hubs/screen.ts';
import { t } from './texts.ts';

export const screens: Screen[] = [
  {
    ...{ hub: 'account', path: 'house', order: 15, icon: House },
    title: () => t('own.title'),
    show: ({ user }) => user.hasHouse === true,
    load: () => import('./OwnHouseScreen.tsx'),
  },
  {
    ...{ hub: 'admin', path: 'houses', order: 75, icon: House, show: staff() },
    title: () => t('staff.title'),
    load: () => import('./HousesScreen.tsx'),
  },
];
