import { accessRefusals } from '#protocol/access/refusals.ts';
import type { Pack } from '#protocol/billing/pack-routes.ts';
import { billingRefusals } from '#protocol/billing/refusals.ts';
import { billingRoutes, paymentMethod, type Product, type Shop } from '#protocol/billing/routes.ts';
import {
  CENTS_PER_TOKEN,
  isQuickOneClick,
  SMALLEST_CHARGE_TOKENS,
  verifyPath,
} from '#protocol/billing/rules.ts';
import { NEW_CARD, shopRoutes } from '#protocol/billing/shop-routes.ts';
import type { Refusal } from '#protocol/refusal.ts';
import { OK } from '#protocol/schemas.ts';
import { isAdmin, type Member, type Visitor } from '#server/account/index.ts';
import { whyDeclined, whyNoShop } from './buyers.ts';
import { cardsOf, describeCard } from './cards.ts';
import { openTicket, packsFor, type Goods, type Offer, type Shopper } from './catalogue.ts';
import { lastPaymentOf } from './history.ts';
import type { Parts } from './parts.ts';
import { allowanceOf } from './spending/allowance.ts';

const SIGN_UP_PATH = '/register';

const isRegular = ({ audience, membership }: Pack): boolean =>
  audience === 'everyone' && !membership;

const isShownFrom = ({ audience, advert_ids }: Pack, advert: unknown): boolean =>
  audience !== 'age_check' && (advert_ids.length === 0 || advert_ids.includes(String(advert)));

const promotedOf = (packs: Pack[]): Pack | undefined =>
  packs.find(({ audience }) => audience !== 'everyone') ??
  packs.find((pack) => pack.is_promoted && !pack.membership);

/** The calls that show what is for sale. None of them stores anything. */
export function serveShop(parts: Parts, offer: Offer): void {
  const { platform, account, access, ledger, billers, config } = parts;
  const { db, signer, log } = platform;
  const { router } = account;

  const whyShut = (visitor: Member): Refusal | undefined =>
    access.needsAgeCheck(visitor)
      ? accessRefusals.age_verification_required()
      : whyNoShop(parts, visitor.user);

  function admit(visitor: Member): void {
    const refusal = whyShut(visitor);
    if (refusal) throw refusal;
  }

  const mayShop = (visitor: Visitor): visitor is Member =>
    visitor.user !== null && !whyShut(visitor as Member);

  const shownPacks = async (userId: number, advert: unknown): Promise<Pack[]> =>
    (await packsFor(parts, db.root, userId)).filter((pack) => isShownFrom(pack, advert));

  async function withOneClick(userId: number): Promise<(product: Product) => Product> {
    const saved = await cardsOf(parts, db.root, userId);
    return (product) => {
      const cards = saved.filter(({ biller }) => biller === product.biller && !product.membership);
      return { ...product, cards: cards.map(describeCard), is_oneclick: cards.length > 0 };
    };
  }

  /** An admin can look at any offer by its id. Its link is still checked like everyone's. */
  const previewOf = async ({ user }: Member, id: unknown): Promise<Pack | undefined> =>
    isAdmin(user) && typeof id === 'string'
      ? db.root.selectFrom('token_packs').selectAll().where('id', '=', id).executeTakeFirst()
      : undefined;

  router.handle(billingRoutes.products, async ({ visitor, body, request }) => {
    admit(visitor);
    const userId = visitor.user.id;
    const hint = body?.fp || body?.iobb;
    const shopper: Shopper = {
      ...{ visitor, host: request.headers.host, preferred: body?.biller_pref },
      device: hint ? signer.digest('device', JSON.stringify(hint)).slice(0, 16) : undefined,
    };
    const preview = await previewOf(visitor, body?.custom_promo_test);
    const packs = (await shownPacks(userId, body?.advert_id)).filter(
      ({ id }) => id !== preview?.id,
    );
    if (preview) packs.push(preview);
    const addCards = await withOneClick(userId);
    const products = Object.fromEntries(
      paymentMethod.options.map((method) => [
        method,
        packs.flatMap((pack) => offer(shopper, pack, method) ?? []).map(addCards),
      ]),
    ) as Shop['products'];

    const promoted = preview ?? promotedOf(packs);
    const quick = products.credit.filter(isQuickOneClick);
    const last = await lastPaymentOf(db.root, userId);
    return {
      ...OK,
      products,
      billers: billers.filter(({ methods }) => methods.includes('credit')).map(({ name }) => name),
      promo_products: {
        default: products.credit.find(({ internal_id }) => internal_id === promoted?.id) ?? null,
      },
      declined_reason: (await whyDeclined(parts, db.root, userId, 0))?.code ?? null,
      oneclick_suggestion: quick.find(({ tokens }) => tokens === last?.tokens) ?? quick[0] ?? null,
      daily_purchase_remaining: (await allowanceOf(parts, db.root, userId)).payable.cents / 100,
    };
  });

  router.handle(billingRoutes.promos, async ({ visitor, query, request }) => {
    const none = { ...OK, default: null };
    if (!mayShop(visitor) || (await lastPaymentOf(db.root, visitor.user.id))) return none;
    if (await whyDeclined(parts, db.root, visitor.user.id, 0)) return none;
    const promoted = promotedOf(await shownPacks(visitor.user.id, query.advert_id));
    return {
      ...OK,
      default: (promoted && offer({ visitor, host: request.headers.host }, promoted)) ?? null,
    };
  });

  /** A card is saved by a payment: of what is owed on post-pay, or of the smallest charge. */
  async function cardCharge(userId: number): Promise<Goods> {
    const tokens = Math.max(
      (await ledger.standingOf(db.root, userId)).creditOwed,
      SMALLEST_CHARGE_TOKENS,
    );
    return { id: null, tokens, price_cents: tokens * CENTS_PER_TOKEN, membership: null, perks: [] };
  }

  router.handle(shopRoutes.purchaseLink, async ({ visitor, params, request }) => {
    admit(visitor);
    const goods =
      params.id === NEW_CARD
        ? await cardCharge(visitor.user.id)
        : (await shownPacks(visitor.user.id, undefined)).find(({ id }) => id === params.id);
    const product = goods && offer({ visitor, host: request.headers.host }, goods);
    if (!product) throw billingRefusals.offer_unavailable();
    return { ...OK, ...product, purchase_link: product.biller_link };
  });

  router.handle(shopRoutes.ageOffer, async ({ visitor, request }) => {
    const refusal = whyNoShop(parts, visitor.user);
    if (refusal) throw refusal;
    const pack = (await packsFor(parts, db.root, visitor.user.id)).find(
      ({ audience }) => audience === 'age_check',
    );
    const product = pack && offer({ visitor, host: request.headers.host }, pack);
    if (!product) throw billingRefusals.offer_unavailable();
    return { ...OK, ...product };
  });

  router.handle(shopRoutes.joinChoices, async ({ visitor, request }) => {
    const shopper = mayShop(visitor) ? { visitor, host: request.headers.host } : undefined;
    const packs = await shownPacks(shopper?.visitor.user.id ?? 0, undefined);
    const linkTo = (pack: Pack | undefined, method: Product['method']): string | null => {
      if (!pack || !billers.some((one) => one.methods.includes(method) && one.sells(pack)))
        return null;
      return (shopper && offer(shopper, pack, method)?.biller_link) ?? SIGN_UP_PATH;
    };
    const regular = packs.filter(isRegular);
    const offers = packs.filter((pack) => !isRegular(pack) && !pack.membership);
    return {
      ...OK,
      join_form: SIGN_UP_PATH,
      cc: billers.some(({ charge }) => charge) ? verifyPath(config.isDiscreet) : null,
      pp: linkTo(regular[0], 'paypal'),
      regular: regular.flatMap((pack) => {
        const biller_link = linkTo(pack, 'credit');
        const link = linkTo(
          offers.find(({ price_cents }) => price_cents === pack.price_cents),
          'credit',
        );
        return biller_link
          ? { biller_link, tokens: pack.tokens, amount: pack.price_cents / 100, promo: { link } }
          : [];
      }),
    };
  });

  router.handle(shopRoutes.liveHelp, () => ({
    ...OK,
    show: config.liveHelpUrl !== undefined,
    url: config.liveHelpUrl ?? null,
  }));

  router.handle(shopRoutes.descriptor, () => {
    const companies = billers
      .filter(({ methods }) => methods.includes('credit'))
      .map(({ title }) => title);
    return { ...OK, companies, descriptor: config.descriptor ?? companies[0] ?? '' };
  });

  // The link itself can open an order, so the log gets only what it was for.
  router.handle(shopRoutes.logPurchase, ({ visitor, body }) => {
    const ticket = openTicket(parts, /checkout\/([\w.-]+)/.exec(body.link)?.[1] ?? '');
    log.info(
      { user: visitor.user.id, order: ticket?.id, pack: ticket?.pack_id },
      'a checkout was opened',
    );
    return OK;
  });
}
