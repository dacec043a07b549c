import { ChartLine } from 'lucide-react';
import { staff, type Screen } from '../hubs/screen.ts';
import { t } from './texts.ts';

export const screens: Screen[] = [
  {
    ...{ hub: 'admin', path: 'analytics', order: 95, icon: ChartLine, show: staff() },
    title: () => t('report.title'),
    load: () => import('./AnalyticsScreen.tsx'),
  },
];
