import { Gavel, MonitorPlay, Scale, ScrollText, ShieldBan, UserSearch } from 'lucide-react';
import { staff, type Screen } from '../hubs/screen.ts';
import { t } from './texts.ts';

const forModerators = { hub: 'admin', group: 'safety', show: staff('SITE_MOD') } as const;

export const screens: Screen[] = [
  {
    ...{ ...forModerators, path: 'live', order: 1, icon: MonitorPlay },
    title: () => t('screens.live'),
    load: () => import('./staff/WallScreen.tsx'),
  },
  {
    ...{ ...forModerators, path: 'cases', order: 2, icon: Gavel },
    title: () => t('screens.cases'),
    load: () => import('./staff/CasesScreen.tsx'),
  },
  {
    ...{ ...forModerators, path: 'users', order: 3, icon: UserSearch },
    title: () => t('screens.users'),
    load: () => import('./staff/UsersScreen.tsx'),
  },
  {
    ...{ hub: 'admin', group: 'safety', show: staff(), path: 'audit', order: 89, icon: ScrollText },
    title: () => t('screens.audit'),
    load: () => import('./staff/AuditScreen.tsx'),
  },
  {
    ...{ hub: 'creator', path: 'moderation', order: 80, icon: ShieldBan },
    title: () => t('screens.room'),
    load: () => import('./room/ModerationScreen.tsx'),
  },
  {
    ...{ hub: 'account', path: 'decisions', order: 80, icon: Scale },
    title: () => t('screens.decisions'),
    load: () => import('./Decisions.tsx'),
  },
];
