import { isLoggedIn } from '#protocol/account/rules.ts';
import type { Identity } from '#protocol/account/user.ts';
import { bestLanguage, type SiteLanguage } from '#protocol/languages/rules.ts';
import type { App, Unsubscribe } from './app.ts';
import { recall, remember } from './storage.ts';

const languageFor = (choice: string): SiteLanguage =>
  bestLanguage([choice, ...(globalThis.navigator?.languages ?? [])]);

/** The language to start in, before the visitor's settings are known. */
export const lastLanguage = (): SiteLanguage => languageFor(String(recall('language')));

/** Keeps the page in the visitor's language, and the account told of the browser's, for mail. */
export function followLanguage(app: App): Unsubscribe {
  let shown: string | undefined;
  const settings = app.settings.subscribe(({ context }) => {
    const { language } = context.values;
    if (language === shown) return;
    shown = language;
    remember('language', language);
    app
      .showLanguage(languageFor(language))
      .catch(() => app.toast({ appearance: 'error', text: { key: 'shell:language.failed' } }));
  });

  function noteBrowser({ user, settings }: Identity): void {
    const browser_language = languageFor('');
    if (isLoggedIn(user) && !user.suspension_date && settings.browser_language !== browser_language)
      app.settings.send({ type: 'settings.change', change: { browser_language } });
  }
  noteBrowser(app.identity());
  const stopHearing = app.onIdentity(noteBrowser);

  return () => {
    settings.unsubscribe();
    stopHearing();
  };
}
