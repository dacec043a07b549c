import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import type { Phrases } from '#protocol/languages/phrasebook.ts';
import { collectPhrases } from './phrases.ts';

/**
 * Texts by group and key. A group is an area of the interface, with dotted keys, or
 * `phrases/<area>`, whose keys are short hashes of the English.
 */
export type Catalogue = Record<string, Record<string, string>>;

const PHRASES = 'phrases/';

const keyOf = (english: string): string =>
  `p${createHash('sha256').update(english).digest('hex').slice(0, 6)}`;
const readJson = (path: string): object => JSON.parse(readFileSync(path, 'utf8')) as object;
const folderOf = (root: string, language: string): string => join(root, 'views/locales', language);
const bookOf = (root: string, language: string): string =>
  join(root, 'protocol/languages/phrases', `${language}.json`);
const filesIn = (folder: string): string[] =>
  (existsSync(folder) ? readdirSync(folder) : [])
    .filter((name) => name.endsWith('.json'))
    .map((name) => join(folder, name));

function writeJson(path: string, content: object): void {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `${JSON.stringify(content, null, 2)}\n`);
}

export function flatten(texts: object, prefix = ''): Record<string, string> {
  return Object.fromEntries(
    Object.entries(texts).flatMap(([key, text]: [string, unknown]) =>
      typeof text === 'object' && text !== null
        ? Object.entries(flatten(text, `${prefix}${key}.`))
        : [[prefix + key, typeof text === 'string' ? text : '']],
    ),
  );
}

/** The translated texts, nested and ordered as the English are. */
function shapedLike(english: object, texts: Record<string, string>, prefix = ''): object {
  return Object.fromEntries(
    Object.entries(english as Record<string, string | object>).flatMap(([key, inner]) => {
      const text =
        typeof inner === 'string'
          ? texts[prefix + key]
          : shapedLike(inner, texts, `${prefix}${key}.`);
      return text && Object.keys(text).length > 0 ? [[key, text]] : [];
    }),
  );
}

function readInterface(root: string, language: string): Catalogue {
  const files = filesIn(folderOf(root, language));
  return Object.fromEntries(
    files.map((path) => [basename(path, '.json'), flatten(readJson(path))]),
  );
}

export function readEnglish(root: string): Catalogue {
  const catalogue = readInterface(root, 'en');
  for (const [area, phrases] of Object.entries(collectPhrases(root)))
    catalogue[PHRASES + area] = Object.fromEntries(phrases.map((text) => [keyOf(text), text]));
  return catalogue;
}

/** A phrase keeps its translation when its source moves to another area. */
export function readTranslation(root: string, language: string, english: Catalogue): Catalogue {
  const catalogue = readInterface(root, language);
  const groups = Object.keys(english).filter((group) => group.startsWith(PHRASES));
  for (const [area, phrases] of Object.entries(readJson(bookOf(root, language)) as Phrases)) {
    for (const [source, text] of Object.entries(phrases)) {
      const key = keyOf(source);
      const group = groups.find((one) => english[one]?.[key]) ?? PHRASES + area;
      (catalogue[group] ??= {})[key] = text;
    }
  }
  return catalogue;
}

/** Stores a whole language. What has no English any more is left out. */
export function writeTranslation(
  root: string,
  language: string,
  english: Catalogue,
  translation: Catalogue,
): void {
  const book: Phrases = {};
  const files = new Map<string, object>();
  for (const [group, sources] of Object.entries(english)) {
    const texts = translation[group] ?? {};
    if (group.startsWith(PHRASES)) {
      for (const [key, source] of Object.entries(sources))
        if (texts[key]) (book[group.slice(PHRASES.length)] ??= {})[source] = texts[key];
    } else {
      const shaped = shapedLike(readJson(join(folderOf(root, 'en'), `${group}.json`)), texts);
      if (Object.keys(shaped).length > 0)
        files.set(join(folderOf(root, language), `${group}.json`), shaped);
    }
  }
  for (const path of filesIn(folderOf(root, language))) if (!files.has(path)) rmSync(path);
  for (const [path, texts] of files) writeJson(path, texts);
  writeJson(bookOf(root, language), book);
}
