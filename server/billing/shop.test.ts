import { sql } from 'kysely';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { accountRoutes } from '#protocol/account/routes.ts';
import { chargeEvents } from '#protocol/billing/charge-events.ts';
import { DECLINE_CODES } from '#protocol/billing/declines.ts';
import { packRoutes } from '#protocol/billing/pack-routes.ts';
import { billingRoutes } from '#protocol/billing/routes.ts';
import { isQuickOneClick } from '#protocol/billing/rules.ts';
import { shopRoutes, webhookRoutes } from '#protocol/billing/shop-routes.ts';
import { spendingRoutes } from '#protocol/billing/spending-routes.ts';
import { pathOf } from '#protocol/route.ts';
import { tipRoutes } from '#protocol/tips/routes.ts';
import { startMailCatcher } from '#server/demo/mail-catcher.ts';
import { verifyLedger } from '#server/ledger/index.ts';
import { DAY, HOUR, MINUTE } from '#server/platform/clock.ts';
import {
  buy,
  oneClick,
  press,
  productOf,
  redirectOf,
  startTestShop,
} from '#server/testing/shop.ts';
import { joinLobby } from '#server/testing/socket.ts';

let shop, site, ccbill, epoch, btcpay, catcher, model;
beforeAll(async () => {
  catcher = await startMailCatcher();
  const env = {
    FOOTLIGHT_SMTP_URL: catcher.smtpUrl,
    FOOTLIGHT_PROMOTION_BUDGET_TOKENS: '1000',
    FOOTLIGHT_DAILY_PURCHASE_DOLLARS: '120',
    FOOTLIGHT_CARD_AFFIDAVIT_DOLLARS: '100',
    FOOTLIGHT_DECLINES_PER_HOUR: '3',
    FOOTLIGHT_BILLING_DESCRIPTOR: 'FL MEDIA',
    FOOTLIGHT_LOGIN_DAYS: '400',
  };
  ({ site, ccbill, epoch, btcpay } = shop = await startTestShop({ env }));
  model = await site.model();
  await site.platform.db.root.updateTable('token_packs').set({ is_on_sale: true }).execute();
  // A UTC day must not end in the middle of a test.
  await site.advance(DAY - (site.platform.clock.now() % DAY));
});
afterEach(async () => {
  for (const biller of [ccbill, epoch, btcpay]) biller.setAnswer('ask');
  expect((await verifyLedger(site.platform.db)).problems).toEqual([]);
});
afterAll(async () => {
  await shop.stop();
  await catcher.close();
});

const inTx = (work) => site.platform.db.transaction(work);
const tokensOf = async (member) => (await member.identity()).tokens;
const statusOf = async (member, id = 'latest') =>
  (await member.call(billingRoutes.order, { params: { id } })).order?.status;
const tip = (member, amount) =>
  member.call(tipRoutes.send, { params: { recipient: model.user.username }, body: { amount } });
const codeOf = (call) =>
  call.then(
    () => 'accepted',
    (error) => error.code ?? error.message,
  );
const spendingOf = (member) => member.call(spendingRoutes.overview, {});
const shopOf = (member, body = {}) => member.call(billingRoutes.products, { body });
const refusalAt = async (link) => new URL(await redirectOf(link)).searchParams.get('refused');
const orderRow = (id) =>
  site.platform.db.root.selectFrom('orders').selectAll().where('id', '=', id).executeTakeFirst();

/** Runs what a spend has set off: its deadline, then its charge. */
const settle = () => site.advance(0).then(() => site.advance(0));

async function subjectsOf({ user }) {
  await site.advance(0);
  return catcher.mails
    .filter(({ to }) => to.includes(user.email))
    .map(({ subject }) => subject)
    .sort();
}

/** A member with a saved card and 50 tokens. */
async function cardHolder() {
  const member = await site.member();
  await buy(member, '1_50');
  return member;
}

async function verifyCard(member) {
  const [{ id }] = (await member.call(shopRoutes.cards, {})).cards;
  await member.call(shopRoutes.signAffidavit, {
    params: { id },
    body: { name: 'Ada Example', consent: true },
  });
  return id;
}

function notifyCcbill(eventType, fields) {
  const params = { secret: ccbill.env.FOOTLIGHT_CCBILL_WEBHOOK_SECRET };
  const body = new URLSearchParams({ clientAccnum: '900000', clientSubacc: '0000', ...fields });
  return fetch(site.url + pathOf(billingRoutes.ccbillWebhook, { params, query: { eventType } }), {
    method: 'POST',
    body,
  });
}

describe('other billers', () => {
  const ways = [
    ['credit', 'epoch'],
    ['paypal', 'epoch'],
    ['cashtocode', 'epoch'],
    ['crypto', 'btcpay'],
  ];
  test.each(ways)('%s through %s credits once, with one receipt', async (method, biller) => {
    const member = await site.member();
    shop[biller].setAnswer('duplicate');
    expect(await buy(member, '1_100', { method, biller_pref: biller })).toMatchObject({ biller });
    expect(await tokensOf(member)).toBe(100);
    expect((await member.call(shopRoutes.receipts, { query: {} })).receipts).toMatchObject([
      { method, amount: 10.99 },
    ]);
    expect(await subjectsOf(member)).toEqual(['Your receipt']);
  });

  test.each([
    ['paypal', 'epoch', 'badly_signed', 'pending'],
    ['paypal', 'epoch', 'wrong_amount', 'review'],
    ['crypto', 'btcpay', 'badly_signed', 'pending'],
    ['crypto', 'btcpay', 'wrong_amount', 'review'],
    ['crypto', 'btcpay', 'paid_partly', 'review'],
  ])('%s through %s credits nothing when %s', async (method, biller, answer, status) => {
    const member = await site.member();
    shop[biller].setAnswer(answer);
    await buy(member, '1_100', { method });
    expect([await statusOf(member), await tokensOf(member)]).toEqual([status, 0]);
  });

  test('every decline code reaches the return address and the order', async () => {
    const member = await site.member();
    const { biller_link, order_id: id } = await productOf(member, '1_100', {
      biller_pref: 'epoch',
    });
    for (const code of DECLINE_CODES) {
      epoch.setAnswer(code);
      const back = new URL(await press(await redirectOf(biller_link), 'approve'));
      expect([back.searchParams.get('ans'), (await orderRow(id)).decline_code]).toEqual([
        code,
        code,
      ]);
    }
  });

  test('an invoice paid after its order expired goes to staff, whose decision credits once', async () => {
    const member = await site.member();
    const { biller_link, order_id } = await productOf(member, '1_200', { method: 'crypto' });
    const invoice = await redirectOf(biller_link);
    await site.advance(HOUR);
    expect(await statusOf(member)).toBe('expired');
    btcpay.setAnswer('paid_late');
    await press(invoice, 'approve');
    expect([await statusOf(member), await tokensOf(member)]).toEqual(['review', 0]);

    const sale = {
      biller: 'btcpay',
      reference: invoice.split('/').at(-1),
      orderId: order_id,
      amount: '20.99',
      currency: '840',
    };
    expect(await inTx((tx) => site.billing.replaySale(tx, sale))).toBe('credited');
    btcpay.setAnswer('ask');
    await press(invoice, 'approve');
    expect(await tokensOf(member)).toBe(200);
  });

  test('an invoice whose webhook never comes is found by polling', async () => {
    const member = await site.member();
    btcpay.setAnswer('silent');
    await buy(member, '1_100', { method: 'crypto' });
    expect(await tokensOf(member)).toBe(0);
    await site.advance(10 * MINUTE);
    expect(await tokensOf(member)).toBe(100);
    const unsigned = {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: '{"invoiceId":"1"}',
    };
    expect((await fetch(site.url + pathOf(webhookRoutes.btcpay), unsigned)).status).toBe(403);
  });
});

describe('saved cards', () => {
  test('one click buys once, however often it is posted and reported', async () => {
    const member = await cardHolder();
    const { products, oneclick_suggestion } = await shopOf(member);
    expect(
      products.credit.slice(0, 3).every(({ internal_id }) => internal_id.startsWith('membership_')),
    ).toBe(true);
    expect(products.credit.filter(isQuickOneClick).map(({ tokens }) => tokens)).toEqual([
      50, 100, 200,
    ]);
    expect(oneclick_suggestion).toMatchObject({
      tokens: 50,
      cards: [{ last4: '1111', has_affidavit: false }],
    });

    ccbill.setAnswer('duplicate');
    await Promise.allSettled([1, 2, 3].map(() => oneClick(member, oneclick_suggestion)));
    expect(await oneClick(member, oneclick_suggestion)).toMatchObject({ status: 1 });
    expect(ccbill.books.charges.filter((id) => id === oneclick_suggestion.order_id)).toHaveLength(
      1,
    );
    expect(await tokensOf(member)).toBe(100);
  });

  test("nobody can use another's card or link, and without a card the answer is a link", async () => {
    const [owner, other] = [await cardHolder(), await site.member()];
    const owned = await productOf(owner);
    const own = await productOf(other);
    expect(await codeOf(oneClick(other, owned))).toBe('checkout_expired');
    expect(await codeOf(oneClick(other, own, { cardId: owned.cards[0].id }))).toBe('card_unknown');
    expect(await codeOf(other.call(shopRoutes.removeCard, { params: owned.cards[0] }))).toBe(
      'card_unknown',
    );
    expect(await codeOf(oneClick(owner, owned, { expected_price: 1 }))).toBe('price_changed');

    await press(await redirectOf(`${own.biller_link}?keep_card=0`), 'approve');
    const next = await productOf(other);
    expect(await oneClick(other, next)).toMatchObject({ status: 0, link: next.biller_link });
  });

  test('a charge with no answer is never sent again, and its late notice credits it', async () => {
    const member = await cardHolder();
    const pack = await productOf(member);
    const before = ccbill.books.charges.length;
    ccbill.setAnswer('late');
    expect(await codeOf(oneClick(member, pack))).toBe('payment_unsure');
    ccbill.setAnswer('ask');
    await ccbill.catchUp();
    expect(await oneClick(member, pack)).toMatchObject({ status: 1 });

    const second = await productOf(member);
    ccbill.setAnswer('silent');
    expect(await codeOf(oneClick(member, second))).toBe('payment_unsure');
    ccbill.setAnswer('ask');
    await site.advance(HOUR);
    for (const product of [second, await productOf(member)])
      expect(await codeOf(oneClick(member, product))).toBe('payment_unsure');
    expect([
      ccbill.books.charges.length - before,
      await statusOf(member),
      await tokensOf(member),
    ]).toEqual([2, 'unsure', 150]);

    const lobby = await joinLobby(site, member);
    await inTx((tx) => site.billing.dismiss(tx, second.order_id));
    expect((await lobby.next(chargeEvents.oneClickError)).error).toMatch(/couldn't process/);
  });

  test('declines are explained, and too many shut the shop for an hour', async () => {
    const member = await cardHolder();
    ccbill.setAnswer('NDECLINEDINSFUNDS');
    for (let count = 0; count < 3; count++) {
      await expect(oneClick(member, await productOf(member))).rejects.toMatchObject({
        code: 'card_declined',
        details: { decline_code: 'NDECLINEDINSFUNDS', shouldVerify: true },
      });
    }
    expect((await shopOf(member)).declined_reason).toBe('too_many_declines');
    expect((await member.identity()).user.fraud_percent).toBe(0);
    const staff = await site.member({ roles: ['FINANCE'] });
    expect((await staff.call(packRoutes.buyer, { params: member.user })).fraud_percent).toBe(75);
    await site.advance(HOUR);
    expect((await shopOf(member)).declined_reason).toBeNull();
  });

  test("a big buyer must verify their card, and stays within the site's daily cap", async () => {
    const member = await site.member();
    await buy(member, '1_1000');
    expect(await shopOf(member)).toMatchObject({
      declined_reason: 'verification_required',
      daily_purchase_remaining: 20,
    });
    expect((await member.identity()).user.requires_credit_card_affidavit).toBe(true);
    await verifyCard(member);
    expect(await refusalAt((await productOf(member, '1_200')).biller_link)).toBe(
      'over_daily_limit',
    );
    expect(await oneClick(member, await productOf(member))).toMatchObject({ status: 1 });
  });

  test('a card number that a biller sends by mistake is neither stored nor logged', async () => {
    const number = '4111111111111111';
    const logs = ['info', 'warn', 'error'].map((level) => vi.spyOn(site.platform.log, level));
    const member = await site.member();
    const form = await redirectOf((await productOf(member)).biller_link);
    await press(`${form}&cardNumber=${number}`, 'approve', number);
    await notifyCcbill('BillingDateChange', { cardNumber: number, subscriptionId: '7' });
    await member.call(shopRoutes.logPurchase, { body: { link: number } });
    const { rows } = await sql`
      select concat((select json_agg(t) from orders t), (select json_agg(t) from cards t),
        (select json_agg(t) from biller_notices t), (select json_agg(t) from events t)) as kept`.execute(
      site.platform.db.root,
    );
    expect(await tokensOf(member)).toBe(100);
    for (const text of [rows[0].kept, JSON.stringify(logs.map(({ mock }) => mock.calls))]) {
      expect(text).toContain('BillingDateChange');
      expect(text).not.toContain(number);
    }
  });

  test('the age offer is open to the unverified, passes them, and is sold once', async () => {
    const member = await site.member({ age_verified_at: null });
    const offer = await member.call(shopRoutes.ageOffer, {});
    expect(offer).toMatchObject({ tokens: 300, amount: 10.99, discount: 63 });
    const form = await redirectOf(offer.biller_link);
    await press(form, 'approve');
    expect(await member.identity()).toMatchObject({
      tokens: 300,
      has_cc: true,
      user: { ageVerification: { required: false } },
    });
    expect(await codeOf(member.call(shopRoutes.ageOffer, {}))).toBe('offer_unavailable');
    await press(form, 'approve');
    expect(await tokensOf(member)).toBe(409);
  });
});

describe('reversals', () => {
  test('a refund is made at the biller, and its notice takes nothing more', async () => {
    const member = await site.member();
    const { order_id } = await buy(member);
    const { sale_id } = await orderRow(order_id);
    ccbill.setAnswer('silent');
    expect([await codeOf(site.billing.refund(order_id)), await tokensOf(member)]).toEqual([
      'biller_refused',
      100,
    ]);
    ccbill.setAnswer('ask');
    expect(await site.billing.refund(order_id)).toBe('refunded');
    await notifyCcbill('Refund', { subscriptionId: sale_id, transactionId: 'r1', amount: '10.99' });
    expect(ccbill.books.refunds).toEqual([sale_id]);
    expect(await site.ledger.standingOf(site.platform.db.root, member.user.id)).toMatchObject({
      tokens: 0,
      debt: 0,
    });
  });

  test('a chargeback after spending leaves a debt and no card, and a purchase settles it', async () => {
    const member = await site.member();
    const { sale_id } = await orderRow((await buy(member)).order_id);
    await tip(member, 70);
    const notice = { subscriptionId: sale_id, transactionId: 'c1', amount: '10.99' };
    await Promise.all([1, 2, 3].map(() => notifyCcbill('Chargeback', notice)));
    expect([await statusOf(member), await codeOf(tip(member, 1))]).toEqual([
      'charged_back',
      'in_debt',
    ]);
    expect((await member.call(shopRoutes.cards, {})).cards).toEqual([]);
    await buy(member);
    expect(await tokensOf(member)).toBe(30);
  });

  test('a chargeback that overtakes its sale still takes the tokens', async () => {
    const member = await site.member();
    epoch.setAnswer('late');
    const back = await press(
      await redirectOf((await productOf(member, '1_100', { method: 'paypal' })).biller_link),
      'approve',
    );
    const sale = new URL(back).searchParams.get('transaction_id');
    await epoch.feed({
      ets_transaction_type: 'D',
      ets_ref_trans_ids: sale,
      ets_transaction_amount: '-10.99',
    });
    await epoch.catchUp();
    expect([await statusOf(member), await tokensOf(member)]).toEqual(['charged_back', 0]);
  });
});

describe('limits', () => {
  const setLimit = async (member, daily_limit) =>
    (await member.call(accountRoutes.saveSettings, { body: { daily_limit } })).settings.daily_limit;

  test('a daily limit holds for racing tips and for purchases, and rises only after a day', async () => {
    const member = await site.member();
    await inTx((tx) =>
      site.ledger.grant(tx, { userId: member.user.id, tokens: 500, reason: 'Test' }),
    );
    await tip(member, 20);
    expect(await setLimit(member, '5')).toBe('5');
    expect((await member.call(spendingRoutes.dailyLimit, {})).avail).toBe(3);
    const answers = await Promise.all([1, 2, 3, 4, 5].map(() => codeOf(tip(member, 10))));
    expect(answers.sort()).toEqual([
      ...Array(3).fill('accepted'),
      ...Array(2).fill('user_daily_limit'),
    ]);
    expect(await refusalAt((await productOf(member)).biller_link)).toBe('user_daily_limit');

    expect(await setLimit(member, '')).toBe('5');
    await site.advance(DAY - MINUTE);
    expect(await codeOf(tip(member, 51))).toBe('user_daily_limit');
    await site.advance(MINUTE);
    expect([await codeOf(tip(member, 51)), (await member.identity()).settings.daily_limit]).toEqual(
      ['accepted', ''],
    );
  });

  test('an open checkout holds its part of the limit for a quarter of an hour', async () => {
    const member = await cardHolder();
    await setLimit(member, '20');
    const [first, second] = [await productOf(member), await productOf(member)];
    expect(await refusalAt(first.biller_link)).toBeNull();
    expect(await refusalAt(second.biller_link)).toBe('checkout_open');
    expect(await codeOf(oneClick(member, second))).toBe('checkout_open');
    expect(await refusalAt(first.biller_link)).toBeNull();

    await site.advance(16 * MINUTE);
    expect(await oneClick(member, second)).toMatchObject({ status: 1 });
  });

  test('self-exclusion stops buying, spending and renewals, and cannot be shortened', async () => {
    const member = await site.member();
    await buy(member, 'membership_vip');
    const pack = await productOf(member);
    for (const days of [7, 1]) await member.call(spendingRoutes.exclude, { body: { days } });
    await site.advance(HOUR);
    expect(await codeOf(oneClick(member, pack))).toBe('self_excluded');
    expect((await member.call(shopRoutes.subscriptions, {})).subscriptions).toMatchObject([
      { renews: false },
    ]);
    await site.advance(6 * DAY);
    expect(await codeOf(tip(member, 1))).toBe('self_excluded');
    await site.advance(DAY);
    expect(await codeOf(tip(member, 1))).toBe('accepted');
  });
});

describe('post-pay', () => {
  const optIn = (member) => member.call(spendingRoutes.startPostPay, { body: { consent: true } });
  const postPayOf = async (member) => (await spendingOf(member)).postpay;
  const until = (member, state) =>
    expect.poll(() => postPayOf(member), { timeout: 20_000 }).toMatchObject(state);
  async function onPostPay() {
    const member = await cardHolder();
    await verifyCard(member);
    await optIn(member);
    await tip(member, 50);
    return member;
  }

  test('it needs a verified card, lends what is missing, and charges a day later', async () => {
    expect(await codeOf(optIn(await cardHolder()))).toBe('verification_required');
    const member = await onPostPay();
    await tip(member, 120);
    expect(await member.identity()).toMatchObject({ tokens: 0, settings: { postpay: '1' } });
    expect((await member.call(spendingRoutes.dailyLimit, {})).avail).toBe(38);
    await expect(tip(member, 381)).rejects.toMatchObject({
      code: 'postpay_card_fail',
      message: 'Not enough tokens',
    });
    await site.advance(DAY);
    await until(member, { state: 'open', owed: 0 });
    expect((await member.call(shopRoutes.receipts, { query: {} })).receipts[0]).toMatchObject({
      kind: 'postpay',
      amount: 12,
    });
  });

  test('racing tips cannot pass the cap, and a failed charge stops credit until another card pays', async () => {
    const member = await onPostPay();
    ccbill.setAnswer('decline');
    const answers = await Promise.all([1, 2, 3, 4].map(() => codeOf(tip(member, 200))));
    expect(answers.filter((answer) => answer === 'accepted')).toHaveLength(2);
    await until(member, { state: 'failed', owed: 40 });
    expect(await codeOf(tip(member, 1))).toBe('postpay_card_fail');

    ccbill.setAnswer('ask');
    const { purchase_link } = await member.call(shopRoutes.purchaseLink, {
      params: { id: 'card' },
    });
    await press(await redirectOf(purchase_link), 'approve', '4444');
    expect(await postPayOf(member)).toMatchObject({ state: 'open', owed: 0 });
    expect(await member.identity()).toMatchObject({
      tokens: 0,
      user: { requires_credit_card_affidavit: true },
    });
  });

  test('switching off settles, and a tiny debt is rounded up into tokens', async () => {
    const member = await onPostPay();
    await tip(member, 5);
    const [card] = (await member.call(shopRoutes.cards, {})).cards;
    expect(await codeOf(member.call(shopRoutes.removeCard, { params: card }))).toBe('card_in_use');
    await member.call(spendingRoutes.stopPostPay, {});
    await until(member, { state: 'off', owed: 0 });
    expect([await tokensOf(member), await codeOf(tip(member, 26))]).toEqual([
      25,
      'not_enough_tokens',
    ]);
  });
});

describe('auto re-up', () => {
  test('it buys three packs a day at most, and again the next day', async () => {
    await site.advance(DAY - (site.platform.clock.now() % DAY));
    const member = await cardHolder();
    await oneClick(member, await productOf(member, '1_50'), {
      autoReUpsSettings: { threshold: 60 },
    });
    const lobby = await joinLobby(site, member);
    for (let count = 0; count < 3; count++) {
      await tip(member, 50);
      expect(await lobby.next(chargeEvents.reUp)).toMatchObject({ success: true, tokens: 50 });
    }
    await tip(member, 50);
    expect(await lobby.next(chargeEvents.reUp)).toMatchObject({
      success: false,
      error: 'daily_limit',
    });
    await site.advance(DAY);
    await tip(member, 10);
    await expect.poll(() => tokensOf(member), { timeout: 20_000 }).toBe(90);
  });

  test('one failure pauses it, and switching it off is remembered', async () => {
    const member = await cardHolder();
    await member.call(spendingRoutes.startReUp, {
      body: { internal_id: '1_100', threshold: 45, consent: true },
    });
    const lobby = await joinLobby(site, member);
    ccbill.setAnswer('decline');
    await tip(member, 10);
    expect(await lobby.next(chargeEvents.reUp)).toMatchObject({
      success: false,
      error: 'card_declined',
    });
    ccbill.setAnswer('ask');
    await tip(member, 10);
    await settle();
    expect([await tokensOf(member), (await spendingOf(member)).reUp.state]).toEqual([30, 'paused']);
    await member.call(spendingRoutes.stopReUp, {});
    expect(JSON.parse((await member.identity()).settings.auto_re_ups).disabled_by_user).toBe(true);
  });
});

describe('memberships', () => {
  const membershipOf = async (member) => (await member.identity()).user.membership;

  test('one renews with a reminder, cancels in one step though the biller is down, and runs out', async () => {
    const member = await site.member();
    const { order_id: id } = await buy(member, 'membership_vip');
    const { sale_id } = await orderRow(id);
    await site.advance(30 * DAY);
    ccbill.setAnswer('duplicate');
    await ccbill.renewDue();
    expect(await member.identity()).toMatchObject({
      tokens: 150,
      user: { membership: 'vip', has_already_purchased_premium: true },
    });

    ccbill.setAnswer('silent');
    await member.call(shopRoutes.cancelSubscription, { params: { id } });
    await settle();
    expect(ccbill.books.renewing.has(sale_id)).toBe(true);
    ccbill.setAnswer('ask');
    await site.advance(29 * DAY);
    await settle();
    expect([ccbill.books.renewing.has(sale_id), await membershipOf(member)]).toEqual([
      false,
      'vip',
    ]);
    await site.advance(DAY);
    expect(await membershipOf(member)).toBeNull();
    expect(await subjectsOf(member)).toEqual([
      'Your membership is cancelled',
      'Your membership renews soon',
      'Your receipt',
      'Your receipt',
    ]);
  });

  test('a new one stops the old at its biller, and one that is not renewed lapses', async () => {
    const member = await site.member();
    await buy(member, 'membership_super_vip', { biller_pref: 'epoch' });
    await buy(member, 'membership_premium');
    await settle();
    expect([epoch.cancelled.length, await membershipOf(member)]).toEqual([1, 'super_vip']);
    await site.advance(31 * DAY);
    expect(await membershipOf(member)).toBe('premium');
    await site.advance(2 * DAY);
    expect(await membershipOf(member)).toBeNull();
  });
});

test('staff edit the catalogue, and an offer is shown only to its audience', async () => {
  const [staff, member] = [await site.member({ roles: ['FINANCE'] }), await site.member()];
  const offer = {
    id: 'spring',
    tokens: 210,
    price_cents: 999,
    is_on_sale: true,
    is_promoted: false,
    membership: null,
    audience: 'first_purchase',
    advert_ids: ['ad1'],
    perks: [],
    isNew: true,
  };
  expect(await codeOf(member.call(packRoutes.save, { body: offer }))).toBe('forbidden');
  await staff.call(packRoutes.save, { body: offer });
  await expect(staff.call(packRoutes.save, { body: offer })).rejects.toThrow(
    'Another pack has this id.',
  );

  const promoOf = async (advert_id) =>
    (await member.call(billingRoutes.promos, { query: { advert_id } })).default?.internal_id;
  expect([await promoOf('ad1'), await promoOf('ad2')]).toEqual(['spring', '1_200']);
  expect(
    (await shopOf(member, { custom_promo_test: 'spring' })).promo_products.default.internal_id,
  ).toBe('1_200');
  const { promo_products } = await shopOf(member, { advert_id: 'ad1', fp: 'a-device' });
  await press(await redirectOf(promo_products.default.biller_link), 'approve');
  expect(await member.identity()).toMatchObject({
    tokens: 210,
    user: { has_devices_with_payments: true },
  });
  expect(await promoOf('ad1')).toBeUndefined();

  const guest = await site.guest();
  expect(await guest.call(shopRoutes.descriptor, {})).toMatchObject({
    descriptor: 'FL MEDIA',
    companies: ['CCBill', 'Epoch'],
  });
  expect((await guest.call(shopRoutes.joinChoices, {})).regular[0]).toMatchObject({
    biller_link: '/register',
    tokens: 50,
  });
});
