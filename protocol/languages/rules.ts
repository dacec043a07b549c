/** The languages of the interface. Those that a model speaks are in `browse/vocabulary.ts`. */
export const SITE_LANGUAGES = ['en', 'de', 'es', 'fr', 'it', 'nl'] as const;
export type SiteLanguage = (typeof SITE_LANGUAGES)[number];
export type Translated = Exclude<SiteLanguage, 'en'>;

/** The first language that the site has among tags such as `de-CH`, or else English. */
export function bestLanguage(tags: readonly string[]): SiteLanguage {
  const codes = tags.map((tag) => /[a-z]+/.exec(tag.toLowerCase())?.[0]);
  return (
    codes.find((code): code is SiteLanguage => SITE_LANGUAGES.some((one) => one === code)) ?? 'en'
  );
}
