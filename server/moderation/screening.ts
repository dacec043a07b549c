import { moderationRefusals } from '#protocol/moderation/refusals.ts';
import { forbiddenTermIn, termsOf } from '#protocol/moderation/terms.ts';
import type { Reader } from '#server/platform/db/database.ts';

export const BUILT_IN_TERMS = [...termsOf('minors'), ...termsOf('non_consent')];

/** The built-in list, with the operator's additions and without their exceptions. */
export async function forbiddenTerms(db: Reader): Promise<string[]> {
  const terms = new Set(BUILT_IN_TERMS);
  for (const row of await db.selectFrom('forbidden_terms').selectAll().execute()) {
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
