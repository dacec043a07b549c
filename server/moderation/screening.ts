import { moderationRefusals } from '#protocol/moderation/refusals.ts';
import { forbiddenTermIn, termsOf } from '#protocol/moderation/terms.ts';
import type { Reader } from '#server/platform/db/database.ts';

export const BUILT_IN_TERMS = [...termsOf('minors'), ...termsOf('non_consent')];

/** The built-in list, with the operator's additions and without their exceptions. */
export const forbiddenTerms = async (db: Reader): Promise<string[]> =>
  builtInTermsWith(await db.selectFrom('forbidden_terms').selectAll().execute());

export interface TermChange {
  term: string;
  is_forbidden: boolean;
}

export function builtInTermsWith(changes: TermChange[]): string[] {
  const terms = new Set(BUILT_IN_TERMS);
  for (const row of changes) {
    if (row.is_forbidden) terms.add(row.term);
    else terms.delete(row.term);
  }
  return [...terms];
}

export type Texts = Record<string, string | readonly string[] | null | undefined>;

export async function screenText(db: Reader, texts: Texts): Promise<void> {
  const terms = await forbiddenTerms(db);
  for (const [field, value] of Object.entries(texts)) {
    for (const text of [value ?? []].flat()) {
      const term = forbiddenTermIn(text, terms);
      if (term) throw moderationRefusals.forbidden_term({ field, term });
    }
  }
}
