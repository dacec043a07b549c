import getPort from 'get-port';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { billingEvents } from '#protocol/billing/events.ts';
import { billingRoutes } from '#protocol/billing/routes.ts';
import { shopRoutes } from '#protocol/billing/shop-routes.ts';
import { pathOf } from '#protocol/route.ts';
import { startCcbillStandIn } from '#server/demo/stand-ins/ccbill.ts';
import { verifyLedger } from '#server/ledger/index.ts';
import { DAY, HOUR } from '#server/platform/clock.ts';
import { createStorage } from '#server/testing/databases.ts';
import { press, productOf, redirectOf } from '#server/testing/shop.ts';
import { ENGINES, startTestSite } from '#server/testing/site.ts';
import { joinLobby } from '#server/testing/socket.ts';
import { approvalDigest } from './ccbill.ts';
import { purchasesOf } from './history.ts';

const tokensOf = async (member) => (await member.identity()).tokens;

describe.each(ENGINES)('buying tokens on %s', (engine) => {
  let site, standIn, options;
  let sales = 0;
  beforeAll(async () => {
    const port = await getPort();
    standIn = await startCcbillStandIn({ siteUrl: `http://127.0.0.1:${port}` });
    options = { port, storage: await createStorage(engine), env: standIn.env };
    site = await startTestSite(options);
  });
  afterEach(async () => {
    standIn.setAnswer('ask');
    expect((await verifyLedger(site.platform.db)).problems).toEqual([]);
  });
  afterAll(async () => {
    await standIn.close();
    await site.stop();
    await options.storage.remove();
  });

  const rowsOf = (table, column, value) =>
    site.platform.db.root.selectFrom(table).selectAll().where(column, '=', value).execute();

  /** A member who has opened the checkout for 100 tokens at $10.99. */
  async function checkOut() {
    const member = await site.member();
    const { biller_link: link, order_id: id } = await productOf(member);
    const status = async () =>
      (await member.call(billingRoutes.order, { params: { id } })).order?.status;
    return { member, id, link, status, form: await redirectOf(link) };
  }

  const saleOf = (orderId, subscriptionId = `${++sales}`) => ({
    ...{
      eventType: 'NewSaleSuccess',
      clientAccnum: '900000',
      clientSubacc: '0000',
      subscriptionId,
    },
    ...{ 'X-order_id': orderId, billedInitialPrice: '10.99', billedCurrencyCode: '840' },
    dynamicPricingValidationDigest: approvalDigest(
      subscriptionId,
      standIn.env.FOOTLIGHT_CCBILL_SALT,
    ),
  });

  async function deliver(
    { eventType, ...fields },
    {
      secret = standIn.env.FOOTLIGHT_CCBILL_WEBHOOK_SECRET,
      type = 'application/x-www-form-urlencoded',
    } = {},
  ) {
    const body = type.endsWith('json') ? JSON.stringify(fields) : `${new URLSearchParams(fields)}`;
    const path = pathOf(billingRoutes.ccbillWebhook, { params: { secret }, query: { eventType } });
    const response = await fetch(site.url + path, {
      method: 'POST',
      headers: { 'content-type': type },
      body,
    });
    await response.text();
    return response.status;
  }

  test('the shop stores nothing, and its link stores one order however often it is opened', async () => {
    const member = await site.member();
    const pack = await productOf(member);
    expect(pack).toMatchObject({
      internal_id: '1_100',
      amount: 10.99,
      biller: 'ccbill',
      is_oneclick: false,
      cards: [],
    });
    expect(await rowsOf('orders', 'user_id', member.user.id)).toEqual([]);

    const pages = await Promise.all(
      [1, 2, 3].map(async () => (await fetch(pack.biller_link)).text()),
    );
    expect(pages[0]).toMatch(/10\.99[^]*>Approve<[^]*>Decline</);
    expect((await member.call(billingRoutes.pending, {})).orders).toMatchObject([
      { order_id: pack.order_id, status: 'pending', tokens: 100 },
    ]);
    const params = { id: pack.order_id };
    expect((await (await site.member()).call(billingRoutes.order, { params })).order).toBeNull();
  });

  test('an approved payment credits the pack and tells its buyer', async () => {
    const { member, id, form } = await checkOut();
    const lobby = await joinLobby(site, member);
    expect((await member.call(billingRoutes.promos, { query: {} })).default.tokens).toBe(200);

    expect(await press(form, 'approve')).toBe(
      `${site.url}/account/tokens/return?order_id=${id}&ans=Y`,
    );
    expect(await lobby.next(billingEvents.payment)).toMatchObject({ order_id: id, status: 'paid' });
    expect(await lobby.next(billingEvents.tokens)).toMatchObject({ tokens: 100, type: 'purchase' });
    expect(await member.identity()).toMatchObject({
      tokens: 100,
      has_purchase: true,
      lastPayment: { amount: 10.99, tokens: 100 },
    });
    expect((await member.call(billingRoutes.pending, {})).orders).toEqual([]);
    expect((await member.call(billingRoutes.promos, { query: {} })).default).toBeNull();
    const { db, clock } = site.platform;
    expect((await purchasesOf([member.user.id, 0], clock).execute(db.root)).rows).toEqual([
      { user_id: member.user.id, has_purchase: true, has_cc: true, recent_purchases: 1 },
    ]);
  });

  test('a declined card credits nothing, and the next card can still pay', async () => {
    const { member, form, link, status } = await checkOut();
    expect(await press(form, 'decline')).toMatch(/ans=NDECLINED$/);
    expect([await status(), await tokensOf(member)]).toEqual(['declined', 0]);
    await redirectOf(link);
    expect(await status()).toBe('pending');
    await press(form, 'approve');
    await press(form, 'decline');
    expect([await status(), await tokensOf(member)]).toEqual(['paid', 100]);
  });

  test.each([
    ['decline', 'declined', 0],
    ['duplicate', 'paid', 100],
    ['badly_signed', 'pending', 0],
    ['wrong_amount', 'review', 0],
    ['silent', 'pending', 0],
    ['late', 'paid', 100],
  ])('when the stand-in answers %s, the order ends %s', async (answer, ending, tokens) => {
    const { member, form, status } = await checkOut();
    standIn.setAnswer(answer);
    await press(form, 'approve');
    await standIn.catchUp();
    expect(await status()).toBe(ending);
    expect(await tokensOf(member)).toBe(tokens);
  });

  test('the stand-in refuses a price that was changed in its address', async () => {
    const response = await fetch((await checkOut()).form.replace('10.99', '2.99'));
    expect([response.status, await response.text()]).toEqual([
      400,
      expect.stringContaining('Invalid digest'),
    ]);
  });

  test('a notice delivered five times at once, and again after a restart, credits once', async () => {
    const { member, id } = await checkOut();
    const sale = saleOf(id);
    const types = [
      'application/json',
      'application/x-www-form-encoded',
      ...Array(3).fill(undefined),
    ];
    expect(await Promise.all(types.map((type) => deliver(sale, { type })))).toEqual(
      Array(5).fill(200),
    );
    await site.stop();
    site = await startTestSite(options);
    expect(await deliver(sale)).toBe(200);
    expect(await tokensOf(member)).toBe(100);
    expect(await rowsOf('biller_notices', 'order_id', id)).toHaveLength(1);
    expect((await member.call(shopRoutes.receipts, { query: {} })).total).toBe(1);
  });

  test('one sale pointed at several orders at once credits one of them', async () => {
    const buyers = [await checkOut(), await checkOut(), await checkOut()];
    await Promise.all(buyers.map(({ id }) => deliver(saleOf(id, 'shared'))));
    expect((await Promise.all(buyers.map(({ member }) => tokensOf(member)))).sort()).toEqual([
      0, 0, 100,
    ]);
  });

  test('a buyer who really pays twice gets two packs', async () => {
    const { member, form, link } = await checkOut();
    await Promise.all([press(form, 'approve'), press(form, 'approve')]);
    await press(await redirectOf(link), 'approve');
    expect(await tokensOf(member)).toBe(300);
  });

  test('a forged notice is refused and leaves no trace', async () => {
    const { member, id, status } = await checkOut();
    const sale = saleOf(id);
    expect([
      await deliver(sale, { secret: 'a-guess' }),
      await deliver({ ...sale, dynamicPricingValidationDigest: '' }),
      await deliver({
        ...sale,
        dynamicPricingValidationDigest: approvalDigest(sale.subscriptionId, 'other'),
      }),
      await deliver({ ...sale, subscriptionId: 'another' }),
      await deliver(saleOf(id, '')),
      await deliver({ ...sale, clientAccnum: '900001' }),
      await deliver({ ...sale, clientSubacc: '0001' }),
    ]).toEqual([404, 403, 403, 403, 403, 403, 403]);
    expect([await status(), await tokensOf(member)]).toEqual(['pending', 0]);
    expect(await rowsOf('biller_notices', 'order_id', id)).toEqual([]);
  });

  test.each([
    { billedInitialPrice: '10.98' },
    { billedInitialPrice: '' },
    { billedCurrencyCode: '392' },
  ])('a genuine notice with %j is kept for staff and credits nothing', async (change) => {
    const { member, id, status } = await checkOut();
    expect(await deliver({ ...saleOf(id), ...change })).toBe(200);
    expect([await status(), await tokensOf(member)]).toEqual(['review', 0]);
    expect(await rowsOf('biller_notices', 'order_id', id)).toMatchObject([
      { outcome: 'mismatched' },
    ]);
  });

  test('a sale of no known order, and a chargeback, are kept for staff', async () => {
    expect(await deliver(saleOf('lost'))).toBe(200);
    expect(await deliver({ ...saleOf('lost'), eventType: 'Chargeback' })).toBe(200);
    expect(
      (await rowsOf('biller_notices', 'order_id', 'lost')).map(({ outcome }) => outcome).sort(),
    ).toEqual(['unknown_order', 'unknown_order']);
  });

  test('a payment after its order has expired is still credited', async () => {
    const { member, form, status } = await checkOut();
    await site.advance(HOUR / 2);
    expect(await status()).toBe('pending');
    await site.advance(HOUR / 2);
    expect(await status()).toBe('expired');
    await press(form, 'approve');
    expect([await status(), await tokensOf(member)]).toEqual(['paid', 100]);
  });

  test('a link that is altered, repriced, out of date or no longer allowed opens no order', async () => {
    const member = await site.member();
    const { biller_link: link } = await productOf(member);
    const { db } = site.platform;
    const refusalOf = async (url) => new URL(await redirectOf(url)).searchParams.get('refused');
    const reprice = (price_cents) =>
      db.root.updateTable('token_packs').set({ price_cents }).where('id', '=', '1_100').execute();

    expect(await refusalOf(`${link}x`)).toBe('checkout_expired');
    await reprice(1199);
    expect(await refusalOf(link)).toBe('price_changed');
    await reprice(999);
    expect(await refusalOf(link)).toBe('offer_unavailable');
    await reprice(1099);
    await db.transaction((tx) => site.account.updateUser(tx, member.user.id, { type: 'model' }));
    expect(await refusalOf(link)).toBe('earners_cannot_buy');
    await site.advance(DAY);
    expect(await refusalOf(link)).toBe('checkout_expired');
    expect(await rowsOf('orders', 'user_id', member.user.id)).toEqual([]);
  });

  test('whoever may not buy is told why', async () => {
    const visitors = [
      [await site.guest(), 'login_required'],
      [await site.member({ age_verified_at: null }), 'age_verification_required'],
      [await site.member({ compliance_status: 'pending' }), 'earners_cannot_buy'],
      [await site.model(), 'earners_cannot_buy'],
    ];
    for (const [visitor, code] of visitors) {
      await expect(productOf(visitor)).rejects.toMatchObject({ code });
      expect((await visitor.call(billingRoutes.promos, { query: {} })).default).toBeNull();
      expect((await visitor.call(billingRoutes.pending, {})).orders).toEqual([]);
    }
  });

  test('only the webhook takes a form', async () => {
    const init = {
      method: 'POST',
      headers: { 'content-type': 'application/x-www-form-urlencoded' },
      body: 'a=1',
    };
    expect((await (await site.member()).fetch(pathOf(billingRoutes.products), init)).status).toBe(
      415,
    );
  });
});

test('without a biller the site starts, and says that nobody can buy', async () => {
  const site = await startTestSite();
  onTestFinished(site.stop);
  expect(site.platform.missingParts.map(({ part }) => part)).toContain('biller');
  await expect(productOf(await site.member())).rejects.toMatchObject({ code: 'no_biller' });
});

test('production refuses the stand-in', async () => {
  const standIn = await startCcbillStandIn({ siteUrl: `http://127.0.0.1:${await getPort()}` });
  const storage = await createStorage(ENGINES[0]);
  onTestFinished(() => standIn.close().then(storage.remove));
  await expect(startTestSite({ mode: 'production', storage, env: standIn.env })).rejects.toThrow(
    /FOOTLIGHT_CCBILL_URL .*stand-in[^]*FOOTLIGHT_CCBILL_SENDERS/,
  );
});
