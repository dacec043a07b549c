import { remember } from './storage.ts';

const THEMES: Record<string, string | undefined> = { '0': 'light', '1': 'dark' };

/** Shows the theme, and keeps it for public/theme.js to apply before the next page is drawn. */
export function applyTheme(darkModeEnabled: string): void {
  const theme = THEMES[darkModeEnabled];
  if ('themeForced' in document.documentElement.dataset) return;
  if (theme) document.documentElement.dataset.theme = theme;
  else delete document.documentElement.dataset.theme;
  remember('theme', theme ?? null);
}
