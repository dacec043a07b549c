import { SITE_LANGUAGES, type SiteLanguage } from '#protocol/languages/rules.ts';

/** Each language in its own words, so that someone lost in another can find theirs. */
export const LANGUAGE_NAMES: Record<SiteLanguage, string> = {
  en: 'English',
  de: 'Deutsch',
  es: 'Español',
  fr: 'Français',
  it: 'Italiano',
  nl: 'Nederlands',
};

export const LANGUAGE_OPTIONS = SITE_LANGUAGES.map((value) => ({
  value,
  label: LANGUAGE_NAMES[value],
}));
