import type { App } from '#server/app.ts';
import { REGULARS } from './accounts.ts';

/** Two mild reports, so that the staff's queue has something to try out. */
export async function seedCases({ platform: { db }, moderation }: App): Promise<void> {
  if (await db.root.selectFrom('cases').select('id').executeTakeFirst()) return;
  const [first, second] = REGULARS.map(({ username }) => username);
  const reports = [
    [first, 'harassment', 'Keeps asking models where they live. (Invented for the demo.)'],
    [second, 'fraud', 'Offers cheap tokens from another site. (Invented for the demo.)'],
  ] as const;
  for (const [id = '', reason, details] of reports)
    await moderation.report({ kind: 'profile', id, reason, details });
}
