import { sql } from 'kysely';
import { accessRefusals } from '#protocol/access/refusals.ts';
import { spendRefusals } from '#protocol/billing/refusals.ts';
import type { MediaItem } from '#protocol/media/records.ts';
import { mediaRefusals } from '#protocol/media/refusals.ts';
import { mediaRoutes } from '#protocol/media/routes.ts';
import { phrase } from '#protocol/phrase.ts';
import { Refusal } from '#protocol/refusal.ts';
import type { ResponseOf } from '#protocol/route.ts';
import type { Call, Member } from '#server/account/index.ts';
import { spendRefusal } from '#server/ledger/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import { decideOnce } from '#server/platform/idempotency.ts';
import { refusePlainly } from '../plain-refusal.ts';
import { findMedia } from './catalogue.ts';
import { bundleOf, isUnbought, shopOf } from './shop.ts';
import type { Store } from './store.ts';

type Purchase = typeof mediaRoutes.buy | typeof mediaRoutes.buyAll;
type Answer = ResponseOf<Purchase>;

/** What to put in the buyer's library, and the one price for it. */
interface Basket {
  items: MediaItem[];
  price: number;
}

/** Splits a total among items by their own prices, in whole tokens that add up to it. */
function shareOut({ items, price }: Basket): number[] {
  const whole = items.reduce((sum, item) => sum + item.your_price, 0) || 1;
  let [listed, given] = [0, 0];
  return items.map((item) => {
    listed += item.your_price;
    const share = Math.round((price * listed) / whole) - given;
    given += share;
    return share;
  });
}

export function servePurchases(store: Store): void {
  const { platform, account, access, ledger, notifications, catalogue, viewing } = store;
  const { db, clock } = platform;

  async function pay(
    tx: Tx,
    { user }: Member,
    basket: Basket,
    source: string | null,
  ): Promise<void> {
    const { items, price: tokens } = basket;
    const [first] = items;
    if (!first) return;
    const ids = items.map(({ id }) => id);
    await sql`
      update media set takers = takers + 1
      where id in (select id from media where id = any(${ids}::bigint[]) order by id for update)
    `.execute(tx);

    let transfer_id: number | null = null;
    if (tokens > 0) {
      const shares = ledger.sharesOf('media', first.user_id);
      const memo = `media ${ids.join(' ')}`;
      const [outcome] = await ledger.post(tx, [
        { kind: 'spend', type: 'media', userId: user.id, tokens, shares, memo },
      ]);
      if (!outcome?.ok) throw spendRefusal(outcome?.refusal ?? 'not_enough_tokens');
      transfer_id = outcome.transferId;
      const text =
        items.length > 1
          ? phrase`${user.username} bought ${items.length} items for ${tokens} tokens.`
          : phrase`${user.username} bought "${first.name}" for ${tokens} tokens.`;
      await notifications.send(tx, first.user_id, {
        kind: 'media',
        text,
        path: '/creator/media',
      });
    }
    const paid = shareOut(basket);
    const facts = { user_id: user.id, transfer_id, created_at: clock.date() };
    await tx
      .insertInto('media_purchases')
      .values(
        ids.map((media_id, index) => ({
          ...{ ...facts, media_id, tokens: paid[index] ?? 0 },
          source: tokens > 0 ? source : 'free',
        })),
      )
      .execute();
  }

  /** One purchase at a time for each buyer, so that a second click finds the item owned. */
  function buy(
    route: Purchase,
    { visitor, params, body, idempotencyKey }: Call<Purchase>,
    choose: (tx: Tx) => Promise<Basket>,
  ): Promise<Answer> {
    const userId = visitor.user.id;
    const attempts = [{ userId, idempotencyKey, parameters: { ...params, ...body } }];
    return db
      .transaction(async (tx) => {
        await sql`select pg_advisory_xact_lock(hashtextextended(${`media buyer ${userId}`}, 0))`.execute(
          tx,
        );
        const [answer] = await decideOnce(tx, { route, attempts, now: clock.date() }, async () => {
          // Or a debt that has only just ended would let a locked item be bought a second time.
          await store.withholding.release(tx, userId);
          const basket = await choose(tx);
          const { items, price } = basket;
          if (price > 0 && (body?.expected_price ?? price) !== price)
            throw spendRefusals.price_changed({ price });
          await pay(tx, visitor, basket, body?.source?.toString() ?? null);
          return [
            {
              status: true,
              message: items.length > 0 ? 'Added to your library.' : 'You already have this.',
              media_ids: items.map(({ id }) => id),
              balance: await ledger.balanceOf(tx, userId),
            },
          ];
        });
        if (!answer || answer instanceof Refusal) throw answer ?? new Error('No answer.');
        return answer;
      })
      .catch(refusePlainly);
  }

  account.router.handle(mediaRoutes.buy, (call) =>
    buy(mediaRoutes.buy, call, async (tx) => {
      const { visitor, params } = call;
      const seen = await viewing.see(tx, visitor, params.id);
      if (!seen) {
        const isWithdrawn = (await findMedia(tx, params.id))?.withdrawn_at;
        throw mediaRefusals[isWithdrawn ? 'media_not_for_sale' : 'media_not_found']();
      }
      const { item } = seen;
      const inLibrary = await tx
        .selectFrom('media_purchases')
        .select('is_withheld')
        .where((row) => row.and({ user_id: visitor.user.id, media_id: item.id }))
        .executeTakeFirst();
      if (inLibrary?.is_withheld && item.access_type === 'preview') throw spendRefusal('in_debt');
      const hasIt =
        inLibrary || item.access_type === 'complete' || item.user_id === visitor.user.id;
      return hasIt ? { items: [], price: 0 } : { items: [item], price: item.your_price };
    }),
  );

  account.router.handle(mediaRoutes.buyAll, (call) =>
    buy(mediaRoutes.buyAll, call, async (tx) => {
      const { visitor, params } = call;
      const model = await access.requireRoom(tx, visitor, params.username, 'page');
      if (!access.scopeOf(visitor).hasMedia) throw accessRefusals.not_on_this_site();
      if (access.needsAgeCheck(visitor)) throw accessRefusals.age_verification_required();
      const theirs = catalogue.onSale(tx, visitor).where('media.user_id', '=', model.id);
      const items = (await catalogue.list(tx, visitor, theirs)).filter(isUnbought);
      const bundle = bundleOf(
        await shopOf(tx, model.id),
        items.map((item) => item.your_price),
      );
      if (!bundle) throw mediaRefusals.buy_all_unavailable();
      return { items, price: bundle.price };
    }),
  );

  account.extendIdentity(async (reader, { user }) => {
    if (!user) return {};
    const bought = await reader
      .selectFrom('media_purchases')
      .select('media_id')
      .where('user_id', '=', user.id)
      .where('is_withheld', '=', false)
      .execute();
    return { media_ids: bought.map(({ media_id }) => media_id) };
  });
}
