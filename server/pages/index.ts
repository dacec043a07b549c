import { serveArticles } from './articles.ts';
import { serveEditing } from './editing.ts';
import type { PageParts } from './parts.ts';

/** Which of the required legal texts the operator has not yet published. */
export { missingLegal } from './articles.ts';
export { writeArticle } from './editing.ts';
export { pagesMigrations } from './tables.ts';

export function createPages(parts: PageParts): void {
  serveArticles(parts);
  serveEditing(parts);
}
