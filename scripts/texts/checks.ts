import type { Catalogue } from './catalogue.ts';

const PLURAL = /_(zero|one|other)$/;

const placeholdersOf = (text: string): string[] => [...new Set(text.match(/{{.*?}}/g))].sort();

/** Why a text cannot stand for the English of its key, if it cannot. */
export function faultOf(
  key: string,
  english: string | undefined,
  text: string,
): string | undefined {
  if (english === undefined) return 'has no English text';
  if (text.trim() === '') return 'is empty';
  // A form for one or none may spell its number out, in either language.
  const matters = (name: string): boolean => name !== '{{count}}' || !/_(zero|one)$/.test(key);
  const [wanted, given] = [english, text].map((one) =>
    placeholdersOf(one).filter(matters).join(' '),
  );
  if (wanted !== given) return `needs the placeholders [${wanted}], but has [${given}]`;
  return undefined;
}

const each = (catalogue: Catalogue): [group: string, key: string, text: string][] =>
  Object.entries(catalogue).flatMap(([group, texts]) =>
    Object.entries(texts).map(([key, text]): [string, string, string] => [group, key, text]),
  );

/** What is wrong with the texts that a translation has, one line for each. */
export const faultsOf = (english: Catalogue, translation: Catalogue): string[] =>
  each(translation).flatMap(([group, key, text]) => {
    const fault = faultOf(key, english[group]?.[key], text);
    return fault ? `${group} ${key} ${fault}` : [];
  });

/** The English of every text that is untranslated, or whose placeholders have changed. */
export function missingFrom(english: Catalogue, translation: Catalogue): Catalogue {
  const missing: Catalogue = {};
  for (const [group, key, source] of each(english))
    if (faultOf(key, source, translation[group]?.[key] ?? ''))
      (missing[group] ??= {})[key] = source;
  return missing;
}

/** Takes the sound texts into a translation, and says why it left the others. */
export function mergeInto(translation: Catalogue, english: Catalogue, given: Catalogue): string[] {
  return each(given).flatMap(([group, key, text]) => {
    const forms = Object.keys(english[group] ?? {}).filter(
      (one) =>
        PLURAL.test(key) && PLURAL.test(one) && one.replace(PLURAL, '') === key.replace(PLURAL, ''),
    );
    const absent = forms.find((form) => !(given[group]?.[form] ?? translation[group]?.[form]));
    const fault = faultOf(key, english[group]?.[key], text) ?? (absent && `needs ${absent} too`);
    if (fault) return `${group} ${key} ${fault}`;
    (translation[group] ??= {})[key] = text;
    return [];
  });
}
