import type { Tx } from '#server/platform/db/database.ts';
import { MINUTE } from '#server/platform/clock.ts';
import { forEachMember, lockMember, SWEEP_PAGE, type Parts } from './parts.ts';

export interface Gift {
  userId: number;
  tokens: number;
  /** A `bonus` comes with a payment. Any other gift waits for the member's age check. */
  type: 'bonus' | 'promo_code' | 'wheel';
  memo: string;
}

/** Free tokens. All come out of the promotion budget, and wait while it is empty. */
export interface Gifts {
  /** False if the tokens are on hold. */
  give: (tx: Tx, gift: Gift) => Promise<boolean>;
  /** Takes back what is still on hold or unspent. */
  takeBack: (tx: Tx, gift: Gift) => Promise<void>;
}

export function createGifts(parts: Parts): Gifts {
  const { platform, ledger, verification } = parts;
  const { db, clock, jobs } = platform;

  /** Gives the ids of those that were issued. */
  async function release(tx: Tx, userId: number): Promise<number[]> {
    const isVerified = (await lockMember(tx, userId)).age_verified_at !== null;
    const waiting = await tx
      .selectFrom('gifts')
      .selectAll()
      .where('user_id', '=', userId)
      .$if(!isVerified, (query) => query.where('type', '=', 'bonus'))
      .orderBy('id')
      .execute();
    const outcomes = await ledger.post(
      tx,
      waiting.map(({ tokens, type, memo }) => ({
        kind: 'issue',
        funding: 'promotion',
        userId,
        tokens,
        type,
        memo,
      })),
    );
    const issued = waiting.filter((_, index) => outcomes[index]?.ok).map(({ id }) => id);
    if (issued.length > 0) await tx.deleteFrom('gifts').where('id', 'in', issued).execute();
    return issued;
  }

  verification.onAgeVerified((tx, user) => release(tx, user.id));
  jobs.every(10 * MINUTE, 'free tokens on hold', async () => {
    const affordable = await db.root
      .selectFrom('gifts')
      .innerJoin('users', 'users.id', 'user_id')
      .select('user_id')
      .distinct()
      .where('tokens', '<=', await ledger.promotionLeft(db.root))
      .where((is) => is.or([is('age_verified_at', 'is not', null), is('gifts.type', '=', 'bonus')]))
      .limit(SWEEP_PAGE)
      .execute();
    await forEachMember(parts, affordable, (tx, { user_id }) => release(tx, user_id));
  });

  return {
    async give(tx, { userId, ...gift }) {
      const { id } = await tx
        .insertInto('gifts')
        .values({ ...gift, user_id: userId, created_at: clock.date() })
        .returning('id')
        .executeTakeFirstOrThrow();
      return (await release(tx, userId)).includes(id);
    },

    async takeBack(tx, { userId, tokens, memo }) {
      const held = await tx
        .deleteFrom('gifts')
        .where('user_id', '=', userId)
        .where('memo', '=', memo)
        .returning('id')
        .executeTakeFirst();
      if (held) return;
      // A debt of free tokens could never be repaid, so the budget bears those that were spent.
      await ledger.post(tx, [
        {
          kind: 'reclaim',
          funding: 'promotion',
          onlyUnspent: true,
          type: 'bonus',
          userId,
          tokens,
          memo,
        },
      ]);
    },
  };
}
