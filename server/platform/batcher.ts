import type { Database, Tx } from './db/database.ts';
import { queueInBatches, type Waiting } from './in-turns.ts';

/**
 * Lets the items that arrive for a room while its transaction runs share the next one. No timer
 * is waited for, and none is answered before its commit. `decide` gives a result for each.
 */
export function createBatcher<Item, Result>(
  db: Database,
  decide: (tx: Tx, roomId: number, items: Item[]) => Promise<Result[]>,
): (roomId: number, item: Item) => Promise<Result> {
  async function settle(roomId: number, batch: Waiting<Item, Result>[]): Promise<void> {
    let isRolledBack = false;
    try {
      const results = await db.transaction((tx) =>
        decide(
          tx,
          roomId,
          batch.map(({ item }) => item),
        ).catch((error: unknown) => {
          isRolledBack = true;
          throw error;
        }),
      );
      batch.forEach(({ resolve }, index) => resolve(results[index] as Result));
    } catch (error) {
      // One bad item must not fail its neighbours. A commit that failed may still have happened,
      // though, and trying that again would charge twice.
      if (isRolledBack && batch.length > 1) for (const one of batch) await settle(roomId, [one]);
      else batch.forEach(({ reject }) => reject(error));
    }
  }

  return queueInBatches(settle);
}
