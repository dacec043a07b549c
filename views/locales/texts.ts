import i18next from 'i18next';
import type { Text } from '#machines/shell/toasts.machine.ts';

void i18next.init({
  lng: 'en',
  fallbackLng: 'en',
  resources: {},
  initAsync: false,
  // React escapes. Doing it here too would show entities, and a user's text must not be a template.
  interpolation: { escapeValue: false, skipOnVariables: true },
});

type WithoutPlural<Key> = Key extends `${infer Stem}_${'zero' | 'one' | 'other'}` ? Stem : Key;

/** The dotted paths of a catalogue's texts. `viewers_one` and `viewers_other` are `viewers`. */
export type TextKey<Catalogue> = {
  [Key in keyof Catalogue & string]: Catalogue[Key] extends string
    ? WithoutPlural<Key>
    : `${Key}.${TextKey<Catalogue[Key]>}`;
}[keyof Catalogue & string];

export type Translate<Catalogue> = (
  key: TextKey<Catalogue>,
  values?: Record<string, unknown>,
) => string;

/**
 * Registers an area's texts and returns its `t`, which accepts only keys that exist. The texts
 * load with the first view that imports them.
 */
export function defineTexts<Catalogue extends object>(
  area: string,
  english: Catalogue,
): Translate<Catalogue> {
  i18next.addResourceBundle('en', area, english);
  return (key, values) => translate({ key: `${area}:${key}`, values });
}

/** Words a text that a chart or a binder named by its key. */
export function translate(
  text: Text | { key: string; values?: Record<string, unknown> },
  defaultValue?: string,
): string {
  if (typeof text === 'string') return text;
  const count = text.values?.count as number | undefined;
  return i18next.t(text.key, { replace: text.values, count, defaultValue });
}

export function currentLanguage(): string {
  return i18next.language;
}
