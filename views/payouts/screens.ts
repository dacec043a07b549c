import { ChartColumn, Landmark } from 'lucide-react';
import type { Identity } from '#protocol/account/user.ts';
import { staff, type Screen } from '../hubs/screen.ts';
import { t } from './texts.ts';

const earnings = {
  path: 'earnings',
  order: 60,
  title: () => t('earnings.title'),
  icon: ChartColumn,
  load: () => import('./EarningsScreen.tsx'),
};
const payouts = {
  path: 'payouts',
  order: 61,
  title: () => t('title'),
  icon: Landmark,
  load: () => import('./PayoutsScreen.tsx'),
};

/** A model who owns a studio or is an affiliate has both among the creator's tools. */
const earnsOffCamera = ({ user }: Identity): boolean =>
  Boolean(user.is_studio_owner || user.is_affiliate) && user.type !== 'model';

export const screens: Screen[] = [
  { ...earnings, hub: 'creator' },
  { ...payouts, hub: 'creator' },
  { ...earnings, hub: 'account', order: 63, show: earnsOffCamera },
  { ...payouts, hub: 'account', order: 64, show: earnsOffCamera },
  {
    ...payouts,
    hub: 'admin',
    group: 'money',
    title: () => t('runs.title'),
    load: () => import('./RunsScreen.tsx'),
    show: staff('FINANCE'),
  },
];
