/** By area, each English phrase with its translation. Both hold the same `{{placeholders}}`. */
export type Phrases = Record<string, Record<string, string>>;

/** Translates what the server worded, line by line. Anything unknown comes back as it was. */
export type Reword = (english: string, area?: string) => string;

export const PLACEHOLDER = /{{(\w+)}}/g;

// A placeholder's name says what it holds. Any other is somebody's own text, and is never touched.
const IS_PHRASE = ['who', 'what', 'wins', 'period', 'region', 'language', 'rounds'];
const MAY_BE_PHRASE = ['reason', 'cause', 'limit', 'kind', 'named', 'holds', 'wanted'];
const ONE_WORD = ['username', 'range', 'tokens', 'dollars', 'count'];
const DATES = ['date', 'until'];

/** Matching backtracks, and no phrase is this long. */
const LONGEST_LINE = 1200;
const DEEPEST_NESTING = 2;

interface Entry {
  area: string;
  english: string;
  translation: string;
  pattern: RegExp;
}

function patternOf(english: string): RegExp {
  const parts = english.split(PLACEHOLDER).map((part, place) => {
    if (place % 2 === 0) return part.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');
    return `(?<${part}>${ONE_WORD.includes(part) ? '\\S+?' : '.*?'})`;
  });
  return new RegExp(`^${parts.join('')}$`, 's');
}

const fixedLength = ({ english }: Entry): number => english.replace(PLACEHOLDER, '').length;
const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

function dateIn(language: string, text: string): string {
  if (Number.isNaN(Date.parse(text))) return text;
  const isDay = /^\d{4}-\d\d-\d\d$/.test(text);
  return new Date(text).toLocaleString(language, {
    dateStyle: 'long',
    ...(isDay ? { timeZone: 'UTC' } : { timeStyle: 'long' }),
  });
}

/**
 * The API answers in English, and notifications are stored in it, so that each reader can have
 * them in the language of the moment. A phrasebook finds the phrase that a text was made from.
 */
export function openPhrasebook(language: string, phrases: Phrases): Reword {
  const entries = Object.entries(phrases)
    .flatMap(([area, texts]) =>
      Object.entries(texts).map(([english, translation]) => ({
        ...{ area, english, translation },
        pattern: patternOf(english),
      })),
    )
    .sort((a, b) => fixedLength(b) - fixedLength(a));

  function valueOf(name: string, text: string, depth: number): string | undefined {
    // One that opens a sentence was given a capital.
    if (IS_PHRASE.includes(name)) return find(text, depth) ?? find(text.toLowerCase(), depth);
    if (MAY_BE_PHRASE.includes(name))
      return text.replace(/\S.*/s, (words) => find(words, depth) ?? words);
    if (DATES.includes(name)) return dateIn(language, text);
    if (name === 'dollars' && /^\d+\.\d\d$/.test(text))
      return Number(text).toLocaleString(language, { minimumFractionDigits: 2 });
    return text;
  }

  function find(text: string, depth: number, area?: string): string | undefined {
    if (depth > DEEPEST_NESTING) return undefined;
    for (const entry of entries) {
      const found = (area ?? entry.area) === entry.area && entry.pattern.exec(text);
      if (!found) continue;
      const values = new Map(
        Object.entries(found.groups ?? {}).map(([name, value]) => [
          name,
          valueOf(name, value, depth + 1),
        ]),
      );
      if ([...values.values()].includes(undefined)) continue;
      return entry.translation.replace(PLACEHOLDER, (_, name: string, place: number) => {
        const value = values.get(name) ?? '';
        return place === 0 && IS_PHRASE.includes(name) ? capitalised(value) : value;
      });
    }
    return undefined;
  }

  return (english, area) =>
    english.replace(
      /[^\n]+/g,
      (line) => (line.length <= LONGEST_LINE && find(line, 0, area)) || line,
    );
}
