import { FileText } from 'lucide-react';
import { staff, type Screen } from '../hubs/screen.ts';
import { t } from './texts.ts';

export const screens: Screen[] = [
  {
    hub: 'admin',
    path: 'pages',
    order: 82,
    title: () => t('screens.pages'),
    icon: FileText,
    load: () => import('./staff/PagesScreen.tsx'),
    show: staff(),
  },
];
