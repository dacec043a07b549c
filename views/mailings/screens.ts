import { Mail, Send } from 'lucide-react';
import { staff, type Screen } from '../hubs/screen.ts';
import { t } from './texts.ts';

export const screens: Screen[] = [
  {
    hub: 'account',
    path: 'newsletters',
    order: 46,
    title: () => t('title'),
    icon: Mail,
    load: () => import('./ListsScreen.tsx'),
  },
  {
    hub: 'admin',
    path: 'mailings',
    order: 83,
    title: () => t('staff.title'),
    icon: Send,
    load: () => import('./MailingsScreen.tsx'),
    show: staff(),
  },
];
