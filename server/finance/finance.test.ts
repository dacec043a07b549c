import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { billingRoutes } from '#protocol/billing/routes.ts';
import { financeRoutes } from '#protocol/finance/routes.ts';
import { mediaRoutes } from '#protocol/media/routes.ts';
import { dayOf, periodEnding } from '#protocol/ledger/inputs.ts';
import { shellRoutes } from '#protocol/shell/routes.ts';
import { tipRoutes } from '#protocol/tips/routes.ts';
import { publish } from '#server/testing/media.ts';
import { codeOf, startNewDay } from '#server/testing/money.ts';
import { buy, productOf, redirectOf, startTestShop } from '#server/testing/shop.ts';

let shop, site, clerk, model;
beforeAll(async () => {
  shop = await startTestShop();
  ({ site } = shop);
  startNewDay(site);
  [clerk, model] = [await site.member({ roles: ['FINANCE'] }), await site.model()];
});
afterAll(() => shop.stop());

const period = () => periodEnding(site.platform.clock.now(), 2);
const tokensOf = async (member) => (await member.call(billingRoutes.balance, {})).tokens;
const tip = (member, amount, to = model) =>
  member.call(tipRoutes.send, { params: { recipient: to.user.username }, body: { amount } });
const ordersOf = async ({ user }) =>
  (await clerk.call(financeRoutes.payments, { query: { search: user.username } })).payments;
const decide = (order, action, more = {}) =>
  clerk.call(financeRoutes.decide, { params: order, body: { action, reason: 'A test', ...more } });
const adjust = ({ user }, kind, tokens, more = {}, by = clerk) =>
  by.call(financeRoutes.adjust, {
    body: { username: user.username, kind, tokens, reason: 'A test', ...more.body },
    idempotencyKey: more.key,
  });
const exported = (name) =>
  clerk.call(financeRoutes.exportFile, { params: { name }, query: period() });

/** A member who has paid $10.99 for 100 tokens, or who only got as far as the biller. */
async function shopper({ pays = true } = {}) {
  const member = await site.member();
  if (pays) await buy(member);
  else await redirectOf((await productOf(member)).biller_link);
  await expect.poll(() => tokensOf(member)).toBe(pays ? 100 : 0);
  return { member, order: (await ordersOf(member))[0] };
}

async function expectBalancedBooks() {
  const { books } = await clerk.call(financeRoutes.books, { query: period() });
  const { owed_to_members, owed_to_earners, paid_out, site_share, debts, expenses } = books;
  expect(owed_to_members + owed_to_earners + paid_out + site_share - debts - expenses).toBeCloseTo(
    books.issued,
    6,
  );
  expect((await clerk.call(financeRoutes.verify, {})).problems).toEqual([]);
  return books;
}

describe('reversals', () => {
  test('a chargeback after the tokens were spent leaves balanced books and a clear state', async () => {
    const [{ member, order }, earner] = [await shopper(), await site.model()];
    await tip(member, 70, earner);
    expect(
      (await Promise.all([1, 2].map(() => codeOf(decide(order, 'record_chargeback'))))).sort(),
    ).toEqual(['ok', 'payment_changed']);

    expect(await clerk.call(financeRoutes.payment, { params: order })).toMatchObject({
      payment: { status: 'charged_back' },
      standing: { tokens: 0, debt: 70 },
      recipients: [{ username: earner.user.username, tokens: 35 }],
    });
    expect((await earner.call(tipRoutes.earnings, {})).total).toBe(35);
    expect(await expectBalancedBooks()).toMatchObject({
      issued: 0,
      debts: 70,
      owed_to_earners: 35,
    });
    expect((await clerk.call(financeRoutes.books, { query: period() })).takings).toEqual([
      { biller: 'ccbill', sales: 1, gross: 1099, refunded: 0, chargebacks: 1, charged_back: 1099 },
    ]);

    await adjust(member, 'give', 10);
    expect(await codeOf(tip(member, 1))).toBe('in_debt');
    expect(await codeOf(adjust(earner, 'forfeit', 36))).toBe('adjustment_impossible');
    await adjust(earner, 'forfeit', 35);
    await adjust(member, 'forgive');
    expect(await codeOf(tip(member, 1))).toBe('ok');
    expect(await expectBalancedBooks()).toMatchObject({
      debts: 0,
      expenses: 70,
      owed_to_earners: 0.5,
    });
  });

  test('a refund goes through the biller, and the next purchase repays what was spent', async () => {
    const { member, order } = await shopper();
    await tip(member, 30);
    await decide(order, 'refund');
    expect(await codeOf(decide(order, 'refund'))).toBe('payment_changed');
    expect(shop.ccbill.books.refunds).toEqual([order.sale_id]);
    await buy(member);
    await expect.poll(() => tokensOf(member)).toBe(70);
  });
});

test('an adjustment is made once, within its limit, never for oneself, and is audited', async () => {
  const member = await site.member();
  await Promise.all([1, 2, 3].map(() => adjust(member, 'give', 40, { key: 'once' })));
  await adjust(member, 'deduct', 15);
  expect(await tokensOf(member)).toBe(25);
  const refusals = [
    adjust(member, 'deduct', 26),
    adjust(member, 'give', 1.5),
    adjust(member, 'award', 5),
    adjust(member, 'forgive'),
    adjust(member, 'give', 5001),
    adjust(clerk, 'give', 1),
    adjust(member, 'give', 1, { body: { reason: ' ' } }),
    adjust(clerk, 'give', 1, {}, member),
  ];
  expect(await Promise.all(refusals.map(codeOf))).toEqual([
    ...Array(4).fill('adjustment_impossible'),
    'adjustment_too_large',
    'own_account',
    'invalid_request',
    'forbidden',
  ]);
  const log = await site.platform.db.root
    .selectFrom('audit_log')
    .select(['actor_id', 'action'])
    .where('subject_id', '=', member.user.id)
    .orderBy('id')
    .execute();
  expect(log).toEqual(
    ['give', 'deduct'].map((kind) => ({ actor_id: clerk.user.id, action: `adjustment.${kind}` })),
  );
  expect((await clerk.call(financeRoutes.adjustments, { query: {} })).adjustments[0]).toMatchObject(
    { kind: 'deduct', tokens: 15 },
  );
});

describe('reconciliation', () => {
  const upload = (text) =>
    clerk.call(financeRoutes.upload, {
      body: { biller: 'ccbill', name: 'report.csv', content: Buffer.from(text).toString('base64') },
    });
  const findings = async (report) =>
    (await clerk.call(financeRoutes.findings, { params: report, query: {} })).findings;

  test('our own export agrees with our orders', async () => {
    expect(await findings(await upload(await exported('sales')))).toEqual([]);
  });

  test('a card number in a report, or in a crash report, is neither stored nor logged', async () => {
    const card = '4111 1111 1111 1111';
    await upload(`Transaction ID,Date,Amount,Card\n555,2020-01-01,5.99,${card}`);
    const logged = vi.spyOn(site.platform.log, 'error').mockImplementation(() => {});
    const crash = {
      clientVersion: '1',
      time: 'now',
      url: '/',
      errorMessage: `Bad ${card}`,
      stack: card,
    };
    await clerk.call(shellRoutes.logCrash, { body: crash });
    const rows = await site.platform.db.root
      .selectFrom('biller_report_lines')
      .selectAll()
      .where('reference', '=', '555')
      .execute();
    const kept = JSON.stringify([rows, logged.mock.calls]);
    logged.mockRestore();
    expect(kept).toMatch(/"cents":599.*Bad \[number\]/);
    expect(kept).not.toContain('4111 ');
  });

  test('finds each kind of difference, and replays a missed callback once', async () => {
    const [missed, disputed, other, unlisted] = [
      await shopper({ pays: false }),
      await shopper(),
      await shopper(),
      await shopper(),
    ];
    const today = dayOf(site.platform.clock.now());
    const rows = [
      ['777', 'Sale', '10,99', missed.order.id],
      [`00${disputed.order.sale_id}`, 'Sale', '10,99'],
      [disputed.order.sale_id, 'Chargeback', '-10,99'],
      [other.order.sale_id, 'Sale', '9,99'],
      [other.order.sale_id, 'Sale', '9,99'],
      ['888', 'Refund', '5,99'],
      ['999', 'Sale', '10,99', unlisted.order.id],
    ];
    const report = await upload(
      [
        'Date;Transaction ID;Type;Amount;Order ID',
        ...rows.map((row) => [today, ...row].join(';')),
      ].join('\n'),
    );
    expect((await findings(report)).map(({ line, problem }) => [line, problem])).toEqual([
      [2, 'sale_missed'],
      [4, 'reversal_missed'],
      [5, 'amount_differs'],
      [6, 'repeated'],
      [7, 'reversal_unknown'],
      [8, 'sale_missed'],
      [null, 'not_in_report'],
    ]);

    const replay = (line) =>
      codeOf(clerk.call(financeRoutes.replay, { params: report, body: { line } }));
    expect((await Promise.all([2, 2, 2].map(replay))).filter((code) => code === 'ok')).toHaveLength(
      1,
    );
    expect([await replay(4), await replay(5), await replay(8)]).toEqual([
      'ok',
      'finding_gone',
      'replay_refused',
    ]);
    expect(
      await Promise.all([missed, disputed, unlisted].map(({ member }) => tokensOf(member))),
    ).toEqual([100, 0, 100]);
    expect(await findings(report)).toHaveLength(5);
    await expectBalancedBooks();
  });
});

test('sales tax is part of the price, at the rate of the place and the moment', async () => {
  const setRate = (state, percent) =>
    clerk.call(financeRoutes.setTaxRate, { body: { country: 'US', state, percent } });
  async function sellIn(state) {
    const { order } = await shopper({ pays: false });
    await site.platform.db.root
      .updateTable('orders')
      .set({ country: 'US', state })
      .where('id', '=', order.id)
      .execute();
    await decide(order, 'credit', { reference: `sale-${order.id}` });
    return order;
  }
  await Promise.all([setRate('', 10), setRate('tx', 6.25)]);
  await Promise.all([sellIn('TX'), sellIn('NY')]);
  const refunded = await sellIn('TX');
  await setRate('TX', null);
  await decide(refunded, 'record_refund');
  const { due } = await clerk.call(financeRoutes.tax, { query: period() });
  expect(due.filter(({ country }) => country === 'US')).toEqual([
    { country: 'US', state: 'NY', gross: 1099, tax: 100 },
    { country: 'US', state: 'TX', gross: 1099, tax: 65 },
  ]);
  expect(await exported('tax')).toContain('US,TX,10.99,0.65\r\n');
});

test('exports hold every entry, and no cell can run as a formula', async () => {
  const member = await site.member();
  await adjust(member, 'give', 3, { body: { reason: '=HYPERLINK("x");@SUM(1)' } });
  const ledger = await exported('ledger');
  expect(ledger).toContain(`,3.000000,"'=HYPERLINK(""x"");'@SUM(1)",${clerk.user.username}\r\n`);
  const entries = await site.platform.db.root.selectFrom('ledger_entries').select('line').execute();
  expect(ledger.trim().split('\r\n')).toHaveLength(entries.length + 1);
  expect(await exported('owed')).toContain(`${member.user.username},3.000000,0.000000,`);
  expect(await exported('payouts')).toMatch(/^reference,requested/);
  expect(
    await codeOf(
      clerk.call(financeRoutes.books, { query: { from: '2027-02-01', to: '2027-01-01' } }),
    ),
  ).toBe('invalid_request');
});

test('a refund locks the media that its tokens bought, until the debt is settled', async () => {
  const staff = await site.member({ roles: ['SITE_MOD'] });
  const { member, order } = await shopper();
  const buyItem = (id) => member.call(mediaRoutes.buy, { params: { id }, body: {} });
  const ids = [];
  for (const token_price of [30, 40]) {
    ids.push((await publish(model, staff, { token_price })).id);
    await buyItem(ids.at(-1));
  }
  const opened = (id) => member.call(mediaRoutes.get, { params: { id } });
  const files = await Promise.all(ids.map(async (id) => (await opened(id)).media.items[0].url));
  const opens = () => Promise.all(files.map(async (url) => (await member.fetch(url)).ok));

  // A second payment stands, and covers all but 35 of the 135 tokens spent.
  await buy(member);
  await expect.poll(() => tokensOf(member)).toBe(130);
  await tip(member, 65);
  await decide(order, 'record_refund');
  expect(await opens()).toEqual([true, false]);
  expect(await codeOf(buyItem(ids[1]))).toBe('in_debt');

  await buy(member);
  await expect.poll(() => tokensOf(member)).toBe(65);
  expect(await opens()).toEqual([true, true]);
});

test('media that a refund locked opens again when the debt is written off', async () => {
  const { id } = await publish(model, await site.member({ roles: ['SITE_MOD'] }));
  const { member, order } = await shopper();
  await member.call(mediaRoutes.buy, { params: { id }, body: {} });
  await decide(order, 'record_refund');
  await site.advance(60_000);
  expect((await member.identity()).media_ids).toEqual([]);
  await adjust(member, 'forgive', undefined);
  await site.advance(60_000);
  expect((await member.identity()).media_ids).toEqual([id]);
});
