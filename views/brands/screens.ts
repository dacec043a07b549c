import { Megaphone, Palette } from 'lucide-react';
import { staff, type Screen } from '../hubs/screen.ts';
import { t } from './texts.ts';

export const screens: Screen[] = [
  {
    hub: 'admin',
    path: 'brands',
    order: 80,
    title: () => t('title'),
    icon: Palette,
    load: () => import('./staff/BrandsScreen.tsx'),
    show: staff(),
  },
  {
    hub: 'admin',
    path: 'banners',
    order: 81,
    title: () => t('banners.title'),
    icon: Megaphone,
    load: () => import('./staff/BannersScreen.tsx'),
    show: staff(),
  },
];
