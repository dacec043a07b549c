import { FolderDown, UserX } from 'lucide-react';
import { staff, type Screen } from '../hubs/screen.ts';
import { t } from './texts.ts';

export const screens: Screen[] = [
  {
    ...{ hub: 'account', path: 'data', order: 90, icon: FolderDown },
    title: () => t('title'),
    load: () => import('./DataScreen.tsx'),
  },
  {
    ...{ hub: 'admin', group: 'safety', path: 'deletions', order: 88, icon: UserX, show: staff() },
    title: () => t('staff.title'),
    load: () => import('./DeletionsScreen.tsx'),
  },
];
