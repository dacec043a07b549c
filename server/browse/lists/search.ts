import { sql } from 'kysely';
import type { Condition } from './facts.ts';

const TERM_LENGTH = 100;
const MOST_WORDS = 8;
/** Any shorter word is one letter away from too many others. */
const SHORTEST_FOR_TYPOS = 4;

/** Any text becomes a term that is safe to store and short enough to show. */
export const termOf = (text: string): string =>
  [...text.replace(/[\p{Cc}\p{Cs}\s]+/gu, ' ').trim()].slice(0, TERM_LENGTH).join('');

const wordsOf = (term: string): string[] =>
  term.match(/[\p{L}\p{N}\p{M}]+/gu)?.slice(0, MOST_WORDS) ?? [];

const hasWords = (...tests: Condition[]): Condition => sql`users.id in (
  select model_id from listing_words where ${sql.join(tests, sql` and `)})`;

const begins = (column: string, text: string): Condition =>
  sql`(cardinality(search_words(${text})) > 0 and ${sql.ref(column)} @> search_words(${text}))`;

/** Each word of the term begins a word of the room's name, tags or subject. */
export const matches = (term: string): Condition =>
  hasWords(begins('keys', wordsOf(term).join(' ')));

export const matchesName = (term: string): Condition =>
  hasWords(begins('name_keys', wordsOf(term).join(' ')));

/** The same, but each word may be one typo away from a word of the name or the tags. */
export function nearlyMatches(term: string): Condition {
  const tests = wordsOf(term).map((word): Condition =>
    word.length < SHORTEST_FOR_TYPOS
      ? begins('keys', word)
      : sql`keys && (search_words(${word}) || search_typos(${word}))`,
  );
  return tests.length > 0 ? hasWords(...tests) : sql`false`;
}

export const isNamed = (term: string): Condition =>
  sql`lower(${term}) in (lower(users.username), lower(users.display_name))`;
