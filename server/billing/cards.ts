import { billingRefusals } from '#protocol/billing/refusals.ts';
import type { Card } from '#protocol/billing/routes.ts';
import { shopRoutes } from '#protocol/billing/shop-routes.ts';
import { OK } from '#protocol/schemas.ts';
import { settingsOf } from '#server/account/index.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import type { CardFacts } from './biller.ts';
import type { Orders } from './orders.ts';
import { billerNamed, lockMember, recordConsent, type Parts } from './parts.ts';
import type { CardRow, OrderRow } from './tables.ts';

export const describeCard = ({ id, affidavit_at, brand, last4, expiry }: CardRow): Card => ({
  ...{ id, brand, last4, expiry },
  has_affidavit: affidavit_at !== null,
});

/** Those that can still be charged, the latest first. */
export async function cardsOf(parts: Parts, db: Reader, userId: number): Promise<CardRow[]> {
  const cards = await db
    .selectFrom('cards')
    .selectAll()
    .where('user_id', '=', userId)
    .orderBy('used_at', 'desc')
    .execute();
  return cards.filter(({ biller }) => billerNamed(parts, biller)?.charge);
}

/** Paying with a known card again renews its token, and keeps its affidavit. */
export async function keepCard(
  { platform }: Parts,
  tx: Tx,
  { user_id, biller }: OrderRow,
  card: CardFacts,
): Promise<void> {
  const latest = { ...card, used_at: platform.clock.date() };
  await tx
    .insertInto('cards')
    .values({ ...latest, id: platform.random.token(12), user_id, biller })
    .onConflict((conflict) =>
      conflict.columns(['user_id', 'biller', 'brand', 'last4', 'expiry']).doUpdateSet(latest),
    )
    .execute();
}

export function serveCards(parts: Parts, orders: Orders): void {
  const { platform, account, ledger } = parts;
  const { db, clock } = platform;

  orders.on(['charged_back'], (tx, { user_id }) =>
    tx.deleteFrom('cards').where('user_id', '=', user_id).execute(),
  );

  account.router.handle(shopRoutes.cards, async ({ visitor }) => ({
    ...OK,
    cards: (await cardsOf(parts, db.root, visitor.user.id)).map(describeCard),
  }));

  account.router.handle(shopRoutes.removeCard, ({ params, visitor }) =>
    db.transaction(async (tx) => {
      const user = await lockMember(tx, visitor.user.id);
      const cards = await cardsOf(parts, tx, user.id);
      if (!cards.some(({ id }) => id === params.id)) throw billingRefusals.card_unknown();
      const isOnCredit =
        settingsOf(user).postpay === '1' || (await ledger.standingOf(tx, user.id)).creditOwed > 0;
      if (isOnCredit && !cards.some(({ id, affidavit_at }) => id !== params.id && affidavit_at)) {
        throw billingRefusals.card_in_use();
      }
      await tx.deleteFrom('cards').where('id', '=', params.id).execute();
      return OK;
    }),
  );

  account.router.handle(shopRoutes.signAffidavit, ({ params, body, visitor }) =>
    db.transaction(async (tx) => {
      const userId = (await lockMember(tx, visitor.user.id)).id;
      const card = await tx
        .updateTable('cards')
        .set({ affidavit_at: clock.date() })
        .where('id', '=', params.id)
        .where('user_id', '=', userId)
        .returning(['brand', 'last4'])
        .executeTakeFirst();
      if (!card) throw billingRefusals.card_unknown();
      const signature = platform.vault.encrypt('affidavit', { name: body.name, ip: visitor.ip });
      await recordConsent(parts, tx, {
        userId,
        subject: 'affidavit',
        terms: { ...card, signature },
      });
      return OK;
    }),
  );
}
