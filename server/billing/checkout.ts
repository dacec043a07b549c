import { PERIOD_DAYS } from '#machines/billing/subscription.machine.ts';
import type { Pack } from '#protocol/billing/pack-routes.ts';
import { billingRefusals, spendRefusals } from '#protocol/billing/refusals.ts';
import { billingRoutes } from '#protocol/billing/routes.ts';
import { bonusOf, RETURN_PATH } from '#protocol/billing/rules.ts';
import { shopRoutes } from '#protocol/billing/shop-routes.ts';
import { Refusal } from '#protocol/refusal.ts';
import { pathOf } from '#protocol/route.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { CardFacts } from './biller.ts';
import { buyerOf, whyDeclined, whyNoShop } from './buyers.ts';
import { cardsOf } from './cards.ts';
import { openTicket, packsFor, type Ticket } from './catalogue.ts';
import { hasOpenCharge, type Charges } from './charges.ts';
import { findOrder, type Orders, type Terms } from './orders.ts';
import { billerNamed, lockMember, recordConsent, type Parts } from './parts.ts';
import { allowanceOf, heldByCheckouts } from './spending/allowance.ts';
import type { ReUps } from './spending/re-up.ts';
import type { OrderRow } from './tables.ts';

const REOPENABLE = ['pending', 'declined', 'expired'];

const goodsOf = ({ id, tokens, price_cents, audience, membership }: Pack) => ({
  ...{ pack_id: id, tokens, price_cents, audience, membership },
  kind: membership ? ('membership' as const) : ('pack' as const),
  bonus_tokens: bonusOf(tokens, price_cents),
});

/** The calls that store an order: the way to the biller's page, and the charge of a saved card. */
export function serveCheckout(parts: Parts, orders: Orders, charges: Charges, reUps: ReUps): void {
  const { platform, account, ledger, verification } = parts;
  const { db, clock, log } = platform;

  async function mustAllow(tx: Tx, userId: number, cents: number): Promise<void> {
    const refusal =
      whyNoShop(parts, await lockMember(tx, userId)) ??
      (await whyDeclined(parts, tx, userId, cents));
    if (refusal) throw refusal;
  }

  /** Everything is checked again, as the link may have waited in a tab for hours. */
  async function termsFor(tx: Tx, { expires, ...terms }: Ticket): Promise<Terms> {
    const { user_id: userId, pack_id, tokens, price_cents } = terms;
    await lockMember(tx, userId);
    if (pack_id === null && (await ledger.standingOf(tx, userId)).creditOwed > 0)
      return { ...terms, kind: 'postpay' };
    await mustAllow(tx, userId, price_cents).catch((refusal: unknown) => {
      // Whoever must verify a card has to be able to add one.
      if (pack_id !== null || !billingRefusals.verification_required.is(refusal)) throw refusal;
    });
    const { payable } = await allowanceOf(parts, tx, userId);
    if (price_cents + (await heldByCheckouts(parts, tx, terms)) > payable.cents)
      throw billingRefusals.checkout_open();
    if (pack_id === null) return terms;
    const pack = (await packsFor(parts, tx, userId)).find(({ id }) => id === pack_id);
    if (!pack) throw billingRefusals.offer_unavailable();
    if (pack.tokens !== tokens || pack.price_cents !== price_cents)
      throw spendRefusals.price_changed();
    return { ...terms, ...goodsOf(pack) };
  }

  async function open(
    tx: Tx,
    ticket: Ticket,
    choices: { keep_card?: string; consent?: string },
  ): Promise<OrderRow> {
    const terms = { ...(await termsFor(tx, ticket)), keeps_card: choices.keep_card !== '0' };
    if (terms.membership) {
      // Without the shop's box ticked, the consent is the one given on the biller's own form.
      const agreed = {
        order: terms.id,
        cents: terms.price_cents,
        days: PERIOD_DAYS,
        inShop: choices.consent === '1',
      };
      await recordConsent(parts, tx, {
        userId: terms.user_id,
        subject: terms.membership,
        terms: agreed,
      });
    }
    const order = await findOrder(tx, ticket.id);
    if (order && REOPENABLE.includes(order.status))
      return orders.advance(tx, order, { type: 'order.reopened' });
    return orders.create(tx, { ...terms, id: order ? orders.newId() : ticket.id });
  }

  async function pageFor(
    sealed: string,
    choices: Parameters<typeof open>[2],
    origin: string,
  ): Promise<string> {
    const ticket = openTicket(parts, sealed);
    const biller = ticket && billerNamed(parts, ticket.biller);
    if (!biller) throw billingRefusals.checkout_expired();
    const order = await db.transaction((tx) => open(tx, ticket, choices));
    const { url, reference } = await biller.checkout(order, origin).catch((error: Error) => {
      log.warn({ biller: biller.name, reason: error.message }, 'a checkout did not open');
      throw billingRefusals.biller_unreachable();
    });
    if (reference)
      await db.root
        .updateTable('orders')
        .set({ checkout_reference: reference })
        .where('id', '=', order.id)
        .execute();
    return url;
  }

  account.router.handle(billingRoutes.checkout, async ({ params, query, request, reply }) => {
    const origin = platform.originFor(request.headers.host);
    const location = await pageFor(params.ticket, query, origin).catch((error: unknown) => {
      // A browser tab is waiting, and a page explains a refusal better than JSON would.
      if (error instanceof Refusal) return `${origin}${RETURN_PATH}?refused=${error.code}`;
      throw error;
    });
    reply.code(302).header('location', location);
    return '';
  });

  async function startCharge(tx: Tx, terms: Terms, cardId: string | null): Promise<OrderRow> {
    if (await hasOpenCharge(tx, terms.user_id)) throw billingRefusals.payment_unsure();
    const order = (await findOrder(tx, terms.id ?? null)) ?? (await orders.create(tx, terms));
    return orders.advance(
      tx,
      order,
      { type: 'charge.started' },
      { card_id: cardId, sent_at: clock.date() },
    );
  }

  /** Throws unless the order is paid. */
  async function mustBePaid({ id, status, user_id, decline_code }: OrderRow): Promise<void> {
    if (status === 'paid') return;
    if (status === 'refunded' || status === 'charged_back')
      throw billingRefusals.checkout_expired();
    if (status !== 'declined') throw billingRefusals.payment_unsure({ order_id: id });
    const { hasAffidavit } = await buyerOf(parts, db.root, user_id);
    throw billingRefusals.card_declined({ decline_code, shouldVerify: !hasAffidavit });
  }

  account.router.handle(shopRoutes.oneClick, async ({ params, body, visitor, request }) => {
    const ticket = openTicket(parts, params.ticket);
    if (ticket?.user_id !== visitor.user.id) throw billingRefusals.checkout_expired();
    const price = ticket.price_cents / 100;
    if ((body?.expected_price ?? price) !== price) throw spendRefusals.price_changed({ price });

    const started = await db.transaction(
      async (tx): Promise<{ order?: OrderRow; card?: CardFacts }> => {
        await lockMember(tx, ticket.user_id);
        const known = await findOrder(tx, ticket.id);
        if (known && !REOPENABLE.includes(known.status)) return { order: known };
        const terms = await termsFor(tx, ticket);
        const cards = (await cardsOf(parts, tx, ticket.user_id)).filter(
          ({ biller }) => biller === ticket.biller,
        );
        const card = body?.cardId ? cards.find(({ id }) => id === body.cardId) : cards[0];
        if (body?.cardId && !card) throw billingRefusals.card_unknown();
        if (!card || terms.membership || !terms.pack_id) return {};
        return { order: await startCharge(tx, terms, card.id), card };
      },
    );

    if (!started.order) {
      const link =
        platform.originFor(request.headers.host) + pathOf(billingRoutes.checkout, { params });
      return { status: 0 as const, link, error: null, order_id: ticket.id };
    }
    const order = started.card ? await charges.send(started.order, started.card) : started.order;
    await mustBePaid(order);
    const { threshold } = body?.autoReUpsSettings ?? {};
    const { pack_id: packId, card_id: cardId, tokens, price_cents: cents, audience } = order;
    if (threshold && packId && cardId && audience === 'everyone') {
      await db.transaction((tx) =>
        reUps.agree(tx, order.user_id, { packId, cardId, tokens, cents, threshold }),
      );
    }
    return { status: 1 as const, link: null, error: null, order_id: order.id };
  });

  verification.sellOfferWith(async ({ user, place }, token) => {
    const order = await db.transaction(async (tx) => {
      const pack = (await packsFor(parts, tx, user.id)).find(
        ({ audience }) => audience === 'age_check',
      );
      const biller = parts.billers.find(({ charge }) => charge);
      if (!pack || !biller) throw billingRefusals.offer_unavailable();
      await mustAllow(tx, user.id, pack.price_cents);
      const buyer = { user_id: user.id, country: place.country, state: place.state };
      return startCharge(tx, { ...goodsOf(pack), ...buyer, biller: biller.name }, null);
    });
    const card: CardFacts = {
      token,
      token_kind: 'payment_token',
      brand: '',
      last4: '',
      expiry: '',
    };
    await mustBePaid(await charges.send(order, card));
  });

  orders.on(['paid'], async (tx, { id, user_id, method, audience, sent_at }) => {
    if (method !== 'credit') return;
    await verification.noteCard(tx, user_id);
    // The card form, which is what sends a charge for this offer, passes the member itself.
    if (audience === 'age_check' && !sent_at) await verification.passByCard(tx, user_id, id);
  });
}
