import { sql } from 'kysely';
import { promotionRefusals, promotionRoutes } from '#protocol/promotions/routes.ts';
import { OK } from '#protocol/schemas.ts';
import { admit, mustAfford, type Parts } from './parts.ts';
import { announceSpins } from './wheels.ts';

/** Codes are short, so guessing must be slow. */
const GUESSES = { count: 20, seconds: 3600 };

export function serveCodes(parts: Parts): void {
  const { platform, account, billing } = parts;
  const { db, clock, limiter } = platform;

  account.router.handle(promotionRoutes.redeem, async ({ body: { code }, visitor }) => {
    const userId = visitor.user.id;
    await limiter.take(`promo-code:${userId}`, GUESSES);
    return db.transaction(async (tx) => {
      await admit(parts, tx, userId);
      const used = await tx
        .selectFrom('promo_redemptions')
        .select('code')
        .where('user_id', '=', userId)
        .where('code', '=', code)
        .executeTakeFirst();
      if (used) throw promotionRefusals.code_used({ field: 'code' });
      const worth = await tx
        .updateTable('promo_codes')
        .set({ uses: sql`uses + 1` })
        .where('code', '=', code)
        .where(
          sql<boolean>`is_active and (uses < max_uses) is not false and (expires_at > ${clock.date()}) is not false`,
        )
        .returning(['tokens', 'spins'])
        .executeTakeFirst();
      if (!worth) throw promotionRefusals.code_unknown({ field: 'code' });

      const { tokens, spins } = worth;
      await mustAfford(parts, tx, tokens);
      await tx
        .insertInto('promo_redemptions')
        .values({ user_id: userId, code, spins, created_at: clock.date() })
        .execute();
      const on_hold =
        tokens > 0 &&
        !(await billing.gifts.give(tx, { userId, tokens, type: 'promo_code', memo: code }));
      if (spins > 0) await announceSpins(parts, tx, userId);
      return { ...OK, tokens, spins, on_hold };
    });
  });
}
