import i18next from 'i18next';
import { useSyncExternalStore } from 'react';
import type { Reword } from '#protocol/languages/phrasebook.ts';
import type { SiteLanguage } from '#protocol/languages/rules.ts';
import { loadChunk } from '../shell/lazy-view.ts';
import { currentLanguage } from './texts.ts';

const phrasebooks = new Map<string, Reword>([['en', (english) => english]]);
let wanted: SiteLanguage = 'en';

/** Downloads a language if need be, and shows it. Of overlapping calls, the last one wins. */
export async function showLanguage(language: SiteLanguage): Promise<void> {
  wanted = language;
  if (language !== 'en' && !phrasebooks.has(language)) {
    const load = async (): Promise<Reword> => (await import('./load.ts')).loadLanguage(language);
    phrasebooks.set(language, await loadChunk(load));
  }
  if (wanted !== language || currentLanguage() === language) return;
  document.documentElement.lang = language;
  await i18next.changeLanguage(language);
}

/** Translates English that the server worded. `area` admits only the phrases of that area. */
export const reword: Reword = (english, area) =>
  phrasebooks.get(currentLanguage())?.(english, area) ?? english;

function subscribe(onChange: () => void): () => void {
  i18next.on('languageChanged', onChange);
  return () => i18next.off('languageChanged', onChange);
}

/**
 * Draws a component again in a new language. Nothing is mounted afresh, so a broadcast or a paid
 * show goes on. `useApp` calls it, so only a memoised component without that needs to.
 */
export const useLanguage = (): string => useSyncExternalStore(subscribe, currentLanguage);
