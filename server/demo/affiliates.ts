import { dayOf } from '#protocol/ledger/inputs.ts';
import { findUserByName } from '#server/account/index.ts';
import type { App } from '#server/app.ts';
import { MILLIONTHS_PER_CENT } from '#server/ledger/index.ts';
import { DAY } from '#server/platform/clock.ts';

const HISTORY_DAYS = 29;
const PERCENT = 15;
/** The buyers of the demo's month of sales, and the campaign that brought each. */
const REFERRED = { copper_kite: 'reviews', paper_moon: 'newsletter', slow_comet: 'reviews' };
const DAILY_VISITS = { reviews: 14, newsletter: 6, '': 3 };

/** An affiliate who brought the demo's buyers, and an application that waits for staff. */
export async function seedAffiliates({ platform: { db, clock }, ledger }: App): Promise<void> {
  if (await db.root.selectFrom('affiliates').select('code').executeTakeFirst()) return;
  await db.transaction(async (tx) => {
    const idOf = async (name: string): Promise<number> => (await findUserByName(tx, name))?.id ?? 0;
    const affiliate_id = await idOf('demo_affiliate');
    const created_at = clock.date(-HISTORY_DAYS * DAY);
    await tx
      .insertInto('affiliates')
      .values([
        {
          ...{ user_id: affiliate_id, code: 'stagedoor', state: 'active', created_at },
          plan: 'Stage Door, a review site for adults at stagedoor.example, and its newsletter.',
        },
        {
          ...{ user_id: await idOf('marlin42'), code: 'marlin', state: 'applied' },
          plan: 'My late-night podcast and its show notes, at marlin.example.',
          created_at: clock.date(-DAY),
        },
      ])
      .execute();

    const visits = Object.entries(DAILY_VISITS).flatMap(([campaign, usual]) =>
      Array.from({ length: HISTORY_DAYS }, (_, back) => ({
        ...{ affiliate_id, campaign, day: dayOf(clock.now() - (back + 1) * DAY) },
        visits: usual + ((back * 7) % usual),
      })),
    );
    await tx.insertInto('affiliate_visits').values(visits).execute();

    for (const [username, campaign] of Object.entries(REFERRED)) {
      const member_id = await idOf(username);
      const parties = { member_id, affiliate_id };
      await tx
        .insertInto('referrals')
        .values({ ...parties, campaign, created_at })
        .execute();
      const sales = await tx
        .selectFrom('orders')
        .innerJoin('sale_taxes', 'order_id', 'id')
        .select(['order_id', 'price_cents', 'cents as tax_cents', 'created_at as at'])
        .where('user_id', '=', member_id)
        .where('status', '=', 'paid')
        .execute();
      for (const { order_id, price_cents, tax_cents, at } of sales) {
        const sale_cents = price_cents - tax_cents;
        const cents = Math.floor((sale_cents * PERCENT) / 100);
        await tx
          .insertInto('commissions')
          .values({
            ...{ ...parties, order_id, sale_cents, cents, owed_cents: 0 },
            ...{ state: 'credited', created_at: at, clears_at: at },
          })
          .execute();
        await ledger.mustPost(tx, {
          ...{ kind: 'award', type: 'commission', userId: affiliate_id, memo: `order ${order_id}` },
          ...{ millionths: cents * MILLIONTHS_PER_CENT, at },
        });
      }
    }
  });
}
