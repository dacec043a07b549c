import i18next from 'i18next';
import { openPhrasebook, type Phrases, type Reword } from '#protocol/languages/phrasebook.ts';
import type { Translated } from '#protocol/languages/rules.ts';

const DOWNLOADS: Record<
  Translated,
  () => Promise<{ areas: Record<string, object>; phrases: Phrases }>
> = {
  de: () => import('./de/index.ts'),
  es: () => import('./es/index.ts'),
  fr: () => import('./fr/index.ts'),
  it: () => import('./it/index.ts'),
  nl: () => import('./nl/index.ts'),
};

/** Spanish, French and Italian have a plural for whole millions. In digits it reads as the usual. */
const withMillions = (texts: object): object =>
  Object.fromEntries(
    Object.entries(texts as Record<string, string | object>).flatMap<[string, unknown]>(
      ([key, text]) =>
        typeof text === 'string'
          ? [key, key.replace(/_other$/, '_many')].map((form) => [form, text] as [string, unknown])
          : [[key, withMillions(text)]],
    ),
  );

/** Registers a language's interface texts, and returns its phrasebook. */
export async function loadLanguage(language: Translated): Promise<Reword> {
  const { areas, phrases } = await DOWNLOADS[language]();
  for (const [path, texts] of Object.entries(areas))
    i18next.addResourceBundle(language, path.slice(2, -'.json'.length), withMillions(texts));
  return openPhrasebook(language, phrases);
}
