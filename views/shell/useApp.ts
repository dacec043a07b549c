import { createContext, use } from 'react';
import type { App } from '#actors/shell/app.ts';
import { useLanguage } from '../locales/language.ts';

export const AppContext = createContext<App | undefined>(undefined);

export function useApp(): App {
  useLanguage();
  const app = use(AppContext);
  if (!app) throw new Error('useApp was called outside <AppContext>.');
  return app;
}
