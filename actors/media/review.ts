import type { Command } from '#actors/shell/action.ts';
import { commandOf, loaderOf } from '#actors/shell/calls.ts';
import { reviewRoutes } from '#protocol/media/upload-routes.ts';

/** Stays within the limit on a request's size. */
const HASHES_PER_CALL = 3000;

export const loadReviewQueue = loaderOf(reviewRoutes.queue);
export const decideOnFiles = commandOf(reviewRoutes.decide);
export const loadHashLists = loaderOf(reviewRoutes.hashLists);
export const deleteHashList = commandOf(reviewRoutes.deleteHashList);

interface HashImport {
  name: string;
  kind: 'exact' | 'pdq';
  source: string | File;
}

export const importHashes: Command<HashImport, { added: number; quarantined: number }> = async (
  app,
  { source, ...list },
) => {
  const lines = (typeof source === 'string' ? source : await source.text()).trim().split('\n');
  const totals = { added: 0, quarantined: 0 };
  for (let start = 0; start < lines.length; start += HASHES_PER_CALL) {
    const hashes = lines.slice(start, start + HASHES_PER_CALL).join('\n');
    const body = { ...list, hashes, first_line: start + 1 };
    const { added, quarantined } = await app.api(reviewRoutes.addHashes, { body });
    totals.added += added;
    totals.quarantined += quarantined;
  }
  return totals;
};
