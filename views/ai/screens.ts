import { Bot } from 'lucide-react';
import { staff, type Screen } from '../hubs/screen.ts';
import { t } from './texts.ts';

export const screens: Screen[] = [
  {
    ...{ hub: 'admin', path: 'ai', order: 85, icon: Bot, show: staff() },
    title: () => t('title'),
    load: () => import('./PersonasScreen.tsx'),
  },
  {
    ...{ hub: 'creator', path: 'ai-bot', order: 85, icon: Bot, show: (_, { hasAi }) => hasAi },
    title: () => t('bot.title'),
    load: () => import('./BotScreen.tsx'),
  },
];
