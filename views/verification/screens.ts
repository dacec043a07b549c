import { EyeOff, Globe, IdCard, UsersRound } from 'lucide-react';
import { staff, type Screen } from '../hubs/screen.ts';
import { t } from './texts.ts';

export const screens: Screen[] = [
  {
    hub: 'account',
    path: 'identity',
    order: 71,
    icon: IdCard,
    title: () => t('identity.screen'),
    load: () => import('./IdentityScreen.tsx'),
  },
  {
    hub: 'creator',
    path: 'privacy',
    order: 70,
    icon: EyeOff,
    title: () => t('privacy.screen'),
    load: () => import('./PrivacyScreen.tsx'),
  },
  {
    hub: 'creator',
    path: 'partners',
    order: 71,
    icon: UsersRound,
    title: () => t('partners.screen'),
    load: () => import('./PartnersScreen.tsx'),
  },
  {
    hub: 'admin',
    group: 'safety',
    path: 'identity',
    order: 70,
    icon: IdCard,
    title: () => t('review.screen'),
    load: () => import('./staff/ReviewScreen.tsx'),
    show: staff('SITE_MOD'),
  },
  {
    hub: 'admin',
    group: 'safety',
    path: 'age-rules',
    order: 71,
    icon: Globe,
    title: () => t('rules.screen'),
    load: () => import('./staff/AgeRulesScreen.tsx'),
    show: staff(),
  },
];
