import * as z from 'zod/mini';
import { accessRefusals } from '#protocol/access/refusals.ts';
import { billingRefusals, spendRefusals } from '#protocol/billing/refusals.ts';
import { billingRoutes, type Product } from '#protocol/billing/routes.ts';
import { isEarner, RETURN_PATH } from '#protocol/billing/rules.ts';
import { Refusal } from '#protocol/refusal.ts';
import { pathOf } from '#protocol/route.ts';
import { OK } from '#protocol/schemas.ts';
import { findUser, isSuspended, type Router, type User } from '#server/account/index.ts';
import { DAY } from '#server/platform/clock.ts';
import type { Platform } from '#server/platform/index.ts';
import { US_DOLLAR, type Biller } from './biller.ts';
import { lastPaymentOf } from './history.ts';
import type { Orders } from './orders.ts';
import type { Pack } from './tables.ts';

const TICKET_MS = DAY;

/** What a `biller_link` carries, signed, so that showing the shop stores nothing. */
const ticket = z.object({
  id: z.string(),
  user_id: z.number(),
  pack_id: z.string(),
  tokens: z.number(),
  price_cents: z.number(),
  expires: z.number(),
});

export function serveShop(
  platform: Platform,
  router: Router,
  orders: Orders,
  configured: Biller | undefined,
): void {
  const { db, clock, signer } = platform;

  function billerFor(user: User): Biller | Refusal {
    if (isSuspended(user, clock.now())) return accessRefusals.suspended();
    if (user.age_verified_at === null) return accessRefusals.age_verification_required();
    if (isEarner(user)) return billingRefusals.earners_cannot_buy();
    return configured ?? billingRefusals.no_biller();
  }

  const packsOnSale = (): Promise<Pack[]> =>
    db.root
      .selectFrom('token_packs')
      .selectAll()
      .where('is_on_sale', '=', true)
      .orderBy('tokens')
      .execute();

  async function productsFor(user: User, biller: Biller, host: string | undefined) {
    const packs = await packsOnSale();
    const all = packs.map(({ id: pack_id, tokens, price_cents }): Product => {
      const id = orders.newId();
      const terms = { id, user_id: user.id, pack_id, tokens, price_cents };
      const params = {
        ticket: signer.seal('checkout', { ...terms, expires: clock.now() + TICKET_MS }),
      };
      return {
        internal_id: pack_id,
        tokens,
        amount: price_cents / 100,
        discount: 0,
        membership: null,
        is_oneclick: false,
        biller: biller.name,
        biller_link: platform.originFor(host) + pathOf(billingRoutes.checkout, { params }),
        cards: [],
        order_id: id,
      };
    });
    return { all, promoted: all[packs.findIndex((pack) => pack.is_promoted)] ?? null };
  }

  /** Everything is checked again, as the link may have waited in a tab for hours. */
  async function openCheckout(sealed: string, origin: string): Promise<string | Refusal> {
    const offer = signer.open('checkout', sealed, ticket);
    const user = offer && offer.expires > clock.now() && (await findUser(db.root, offer.user_id));
    if (!user) return billingRefusals.checkout_expired();
    const biller = billerFor(user);
    if (biller instanceof Refusal) return biller;
    const pack = (await packsOnSale()).find(({ id }) => id === offer.pack_id);
    if (pack?.tokens !== offer.tokens || pack.price_cents !== offer.price_cents) {
      return spendRefusals.price_changed();
    }
    const terms = { ...offer, currency: US_DOLLAR, biller: biller.name };
    return biller.checkoutUrl(await db.transaction((tx) => orders.open(tx, terms)), origin);
  }

  router.handle(billingRoutes.products, async ({ visitor: { user }, request }) => {
    const biller = billerFor(user);
    if (biller instanceof Refusal) throw biller;
    const { all, promoted } = await productsFor(user, biller, request.headers.host);
    return {
      ...OK,
      products: { credit: all, paypal: [] },
      promo_products: { default: promoted },
      declined_reason: null,
      oneclick_suggestion: null,
      daily_purchase_remaining: null,
    };
  });

  router.handle(billingRoutes.promos, async ({ visitor: { user }, request }) => {
    const biller = user && billerFor(user);
    if (!user || !biller || biller instanceof Refusal || (await lastPaymentOf(db.root, user.id))) {
      return { ...OK, default: null };
    }
    return { ...OK, default: (await productsFor(user, biller, request.headers.host)).promoted };
  });

  router.handle(billingRoutes.checkout, async ({ params, request, reply }) => {
    const origin = platform.originFor(request.headers.host);
    const next = await openCheckout(params.ticket, origin);
    // A browser tab is waiting, and a page explains a refusal better than JSON would.
    const location =
      next instanceof Refusal ? `${origin}${RETURN_PATH}?refused=${next.code}` : next;
    reply.code(302).header('location', location);
    return next instanceof Refusal ? next.message : '';
  });
}
