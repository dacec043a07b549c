import { Building2 } from 'lucide-react';
import { staff, type Screen } from '../hubs/screen.ts';
import { t } from './texts.ts';

const studio = { path: 'studio', order: 62, title: () => t('title'), icon: Building2 };

export const screens: Screen[] = [
  { ...studio, hub: 'creator', load: () => import('./MembershipScreen.tsx') },
  {
    ...studio,
    hub: 'account',
    load: () => import('./DeskScreen.tsx'),
    show: ({ user }) =>
      user.user_roles.includes('STUDIO_OWNER') || user.is_substudio_manager === true,
  },
  {
    ...studio,
    hub: 'admin',
    group: 'money',
    path: 'studios',
    title: () => t('admin.title'),
    load: () => import('./StudiosScreen.tsx'),
    show: staff(),
  },
];
