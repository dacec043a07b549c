import { packRoutes, type Pack } from '#protocol/billing/pack-routes.ts';
import { MEMBERSHIP_PREFIX } from '#protocol/billing/rules.ts';
import { OK } from '#protocol/schemas.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { findUserByName } from '#server/account/index.ts';
import { buyerOf, riskOf } from './buyers.ts';
import type { Parts } from './parts.ts';

const invalid = (field: string, reason: string): Error =>
  shellRefusals.invalid_request({ field, reason });

function checkPack({ id, tokens, membership, audience }: Pack): void {
  if (id.startsWith(MEMBERSHIP_PREFIX) !== (membership !== null)) {
    throw invalid(
      'id',
      `An id starts with ${MEMBERSHIP_PREFIX} if, and only if, it is a membership's.`,
    );
  }
  if (!membership && tokens === 0) throw invalid('tokens', 'A pack needs at least one token.');
  if (membership && audience !== 'everyone')
    throw invalid('audience', 'A membership is sold to everyone.');
}

/** The staff's calls about the catalogue and its buyers. */
export function servePacks(parts: Parts): void {
  const { platform, account, ledger } = parts;
  const { db } = platform;

  account.router.handle(packRoutes.list, async () => ({
    ...OK,
    packs: await db.root
      .selectFrom('token_packs')
      .selectAll()
      .orderBy('price_cents')
      .orderBy('id')
      .execute(),
    promotion_left: await ledger.promotionLeft(db.root),
  }));

  account.router.handle(packRoutes.save, ({ body: { isNew, ...pack }, visitor }) =>
    db.transaction(async (tx) => {
      checkPack(pack);
      const saved = await tx
        .insertInto('token_packs')
        .values(pack)
        .onConflict((conflict) =>
          isNew ? conflict.doNothing() : conflict.column('id').doUpdateSet(pack),
        )
        .returning('id')
        .executeTakeFirst();
      if (!saved) throw invalid('id', 'Another pack has this id.');
      await account.audit(tx, { actor: visitor.user, action: 'pack.save', details: pack });
      return OK;
    }),
  );

  account.router.handle(packRoutes.buyer, async ({ params }) => {
    const user = await findUserByName(db.root, params.username);
    if (!user) throw invalid('username', 'Nobody has this username.');
    const buyer = await buyerOf(parts, db.root, user.id);
    return { ...OK, total: buyer.paid / 100, ...riskOf(buyer) };
  });
}
