import { sql } from 'kysely';
import { MINUTE } from '#server/platform/clock.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { MediaParts } from '../parts.ts';

/** Media that was bought with tokens whose payment was then reversed is locked until that is settled. */
export interface Withholding {
  /** Locks enough of what was bought since then, the newest first, to cover the member's debt. */
  withhold: (tx: Tx, userId: number, since: Date) => Promise<void>;
  /** Unlocks it all, if the member owes nothing any more. */
  release: (tx: Tx, userId: number) => Promise<void>;
}

export function createWithholding({ platform: { db, jobs }, ledger }: MediaParts): Withholding {
  const release: Withholding['release'] = async (tx, userId) => {
    if ((await ledger.standingOf(tx, userId)).debt > 0) return;
    await tx
      .updateTable('media_purchases')
      .set({ is_withheld: false })
      .where((purchase) => purchase.and({ user_id: userId, is_withheld: true }))
      .execute();
  };

  // A debt also ends by a write-off, an adjustment, or the refund of something else.
  jobs.every(MINUTE, 'release withheld media', async () => {
    const buyers = await db.root
      .selectFrom('media_purchases')
      .select('user_id')
      .distinct()
      .where('is_withheld', '=', true)
      .execute();
    for (const { user_id } of buyers) {
      const { debt } = await ledger.standingOf(db.root, user_id);
      if (debt === 0) await db.transaction((tx) => release(tx, user_id));
    }
  });

  return {
    release,
    async withhold(tx, userId, since) {
      const { debt } = await ledger.standingOf(tx, userId);
      await sql`
        update media_purchases set is_withheld = true
        where user_id = ${userId} and media_id in (
          select media_id from (
            select media_id, sum(tokens) over (
              order by is_withheld desc, created_at desc, media_id desc) - tokens as covered
            from media_purchases
            where user_id = ${userId} and tokens > 0 and (is_withheld or created_at >= ${since})
          ) bought where covered < ${debt})`.execute(tx);
    },
  };
}
