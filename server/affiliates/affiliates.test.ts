import { get } from 'node:http';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { accountRoutes } from '#protocol/account/routes.ts';
import { affiliateRoutes, affiliateStaffRoutes } from '#protocol/affiliates/routes.ts';
import { billingRoutes } from '#protocol/billing/routes.ts';
import { financeRoutes } from '#protocol/finance/routes.ts';
import { overviewRoutes } from '#protocol/overview/routes.ts';
import { payoutRoutes } from '#protocol/payouts/routes.ts';
import { privacyRoutes } from '#protocol/privacy/routes.ts';
import { payablesOf, MILLIONTHS_PER_CENT, verifyLedger } from '#server/ledger/index.ts';
import { DAY, HOUR } from '#server/platform/clock.ts';
import { codeOf, preparePayee, startNewDay } from '#server/testing/money.ts';
import { buy, startTestShop } from '#server/testing/shop.ts';

let shop, site, clerk;
beforeAll(async () => {
  shop = await startTestShop({
    env: { FOOTLIGHT_AFFILIATE_CLEARING_DAYS: '1', FOOTLIGHT_AFFILIATE_EARNING_DAYS: '3' },
  });
  ({ site } = shop);
  startNewDay(site);
  clerk = await site.member({ roles: ['FINANCE'] });
});
afterAll(async () => {
  const { problems } = await verifyLedger(site.platform.db);
  await shop.stop();
  expect(problems).toEqual([]);
});

const apply = (member, code) =>
  member.call(affiliateRoutes.apply, { body: { code, plan: 'On my own site, for adults.' } });
const decide = ({ user }, decision, by = clerk) =>
  by.call(affiliateStaffRoutes.decide, { params: user, body: { decision, reason: 'A test' } });
const statisticsOf = (partner) => partner.call(affiliateRoutes.statistics, { query: { days: 30 } });
const claim = (member, id, cmp?) => member.call(affiliateRoutes.claim, { body: { id, cmp } });

async function affiliate(fields = {}) {
  const member = await site.member(fields);
  const code = `code${member.user.id}`;
  await apply(member, code);
  await decide(member, 'approve');
  return { ...member, code };
}

async function referredBy({ code }, campaign?) {
  const member = await site.member();
  await claim(member, code, campaign);
  return member;
}

/** Pays $10.99, and gives the order. */
async function pay(member) {
  const tokens = async () => (await member.call(billingRoutes.balance, {})).tokens;
  const before = await tokens();
  await buy(member);
  await expect.poll(tokens).toBe(before + 100);
  const query = { search: member.user.username };
  return (await clerk.call(financeRoutes.payments, { query })).payments[0];
}

const reverse = (order) =>
  clerk.call(financeRoutes.decide, { params: order, body: { action: 'refund', reason: 'A test' } });

async function centsOf({ user }) {
  await site.advance(0);
  const [own] = await payablesOf(site.platform.db.root, [user.id], '2000-01-01');
  return own ? (own.held + own.uncollected + own.payable) / MILLIONTHS_PER_CENT : 0;
}

test('commission that has not cleared counts among what a deletion would lose', async () => {
  const partner = await affiliate();
  await pay(await referredBy(partner));
  const { unpaid_cents } = await partner.call(privacyRoutes.standing, {});
  expect([unpaid_cents > 0, await centsOf(partner)]).toEqual([true, 0]);
  await site.advance(DAY);
  expect(await centsOf(partner)).toBe(unpaid_cents);
  expect(await partner.call(privacyRoutes.standing, {})).toMatchObject({ unpaid_cents });
});

describe('applying', () => {
  test('nothing counts until a colleague approves, and a rejected member may try again', async () => {
    const member = await site.member({ roles: ['FINANCE'] });
    await apply(member, 'First-Try');
    expect(await codeOf(apply(member, 'second'))).toBe('affiliate_already');
    expect(await codeOf(statisticsOf(member))).toBe('affiliates_only');
    expect(await codeOf(member.call(payoutRoutes.overview, {}))).toBe('earners_only');
    expect(await codeOf(decide(member, 'approve', member))).toBe('own_affiliate');
    const early = await referredBy({ code: 'first-try' });
    expect((await early.call(accountRoutes.current, {})).userTracking).toBeNull();

    await decide(member, 'reject');
    expect(await codeOf(decide(member, 'approve'))).toBe('affiliate_changed');
    await apply(member, 'second');
    await decide(member, 'approve');
    expect((await member.call(affiliateRoutes.programme, {})).own).toEqual({
      ...{ code: 'second', state: 'active', reason: null },
    });
    expect(await codeOf(member.call(payoutRoutes.overview, {}))).toBe('ok');
  });

  test("a code cannot be someone else's or one of the site's adverts", async () => {
    const [{ code }, member] = [await affiliate(), await site.member()];
    for (const taken of [code.toUpperCase(), 'googref'])
      expect(await codeOf(apply(member, taken))).toBe('affiliate_code_taken');
    expect(await codeOf(apply(member, '<b>bold</b>'))).toBe('invalid_request');
  });
});

describe('attribution', () => {
  test('a visit counts once an hour for an address, under its campaign', async () => {
    const [partner, guest] = [await affiliate(), await site.guest()];
    const visit = (id, cmp?) => guest.call(affiliateRoutes.visit, { body: { id, cmp } });
    expect((await visit('an-advert')).is_affiliate).toBe(false);
    await visit(partner.code, 'Spring');
    await visit(partner.code, 'Spring');
    site.platform.clock.advance(HOUR);
    await visit(partner.code, '=1+1');
    const { campaigns } = await statisticsOf(partner);
    expect(campaigns.map(({ campaign, visits }) => [campaign, visits])).toEqual([
      ['', 1],
      ['spring', 1],
    ]);
  });

  test('only a new member is claimed, only once, and never by themselves', async () => {
    const [first, second] = [await affiliate(), await affiliate()];
    await claim(first, first.code);
    await claim(await site.member({ created_at: site.platform.clock.date(-HOUR) }), first.code);
    const member = await referredBy(first);
    await claim(member, second.code);
    expect((await member.call(accountRoutes.current, {})).userTracking).toEqual({
      advert_id: first.code,
    });
    expect((await statisticsOf(first)).total.sign_ups).toBe(1);
    expect((await statisticsOf(second)).total.sign_ups).toBe(0);
  });
});

describe('commission', () => {
  test('clears into earnings once, and the affiliate never learns who paid', async () => {
    const partner = await affiliate();
    const member = await referredBy(partner, 'blog');
    await pay(member);
    expect(await centsOf(partner)).toBe(0);
    expect(await statisticsOf(partner)).toMatchObject({
      total: { sign_ups: 1, payments: 1, sales_cents: 1099, commission_cents: 164 },
      clearing_cents: 164,
    });
    await site.advance(DAY);
    await Promise.all([site.advance(0), site.advance(0)]);
    expect(await centsOf(partner)).toBe(164);
    expect((await partner.call(affiliateRoutes.referrals, { query: {} })).referrals).toEqual([
      { number: 1, day: expect.any(String), campaign: 'blog', payments: 1, commission_cents: 164 },
    ]);
  });

  test('a refund cancels it while it clears, and takes it back afterwards', async () => {
    const partner = await affiliate();
    const [early, late] = [await referredBy(partner), await referredBy(partner)];
    await reverse(await pay(early));
    const order = await pay(late);
    await site.advance(DAY);
    expect(await centsOf(partner)).toBe(164);
    await reverse(order);
    await expect.poll(() => centsOf(partner)).toBe(0);
    expect(await statisticsOf(partner)).toMatchObject({ total: { payments: 0 }, owed_cents: 0 });
  });

  test('what has left with a payout is taken from the next commission', async () => {
    const partner = await affiliate();
    const member = await referredBy(partner);
    const order = await pay(member);
    await clerk.call(financeRoutes.adjust, {
      body: { username: partner.user.username, kind: 'award', tokens: 1000, reason: 'A bonus' },
    });
    await preparePayee(partner);
    await site.advance(DAY);
    await site.advance(9 * DAY);
    await partner.call(payoutRoutes.request, {});
    await reverse(order);
    expect(await centsOf(partner)).toBe(0);
    expect((await statisticsOf(partner)).owed_cents).toBe(164);

    await clerk.call(affiliateStaffRoutes.setPercent, {
      params: partner.user,
      body: { percent: 50 },
    });
    await pay(await referredBy(partner));
    await site.advance(DAY);
    await expect.poll(() => centsOf(partner)).toBe(549 - 164);
    expect((await statisticsOf(partner)).owed_cents).toBe(0);
  });

  test('is not earned during a pause, nor after the earning days', async () => {
    const partner = await affiliate();
    const member = await referredBy(partner);
    await decide(partner, 'pause');
    await pay(member);
    await decide(partner, 'resume');
    await site.advance(3 * DAY);
    await pay(member);
    expect((await statisticsOf(partner)).total).toMatchObject({ sign_ups: 1, payments: 0 });
  });

  test("pay-per-sale earns on a member's first payment only, up to its amount", async () => {
    const partner = await affiliate({ flags: ['pps_program'] });
    const member = await referredBy(partner);
    await pay(member);
    await pay(member);
    expect((await statisticsOf(partner)).total).toMatchObject({
      payments: 1,
      commission_cents: 1099,
    });
  });
});

test("the console's overview counts a sale, its refund and a waiting application", async () => {
  await site.advance(2 * DAY);
  const read = () => clerk.call(overviewRoutes.money, { query: { days: 1 } });
  const before = await read();
  const member = await site.member();
  await reverse(await pay(member));
  await pay(await site.member());
  await apply(member, 'waiting');
  expect(await read()).toMatchObject({
    days: [{ payments: 2, sales_cents: 2198, reversed_cents: 1099 }],
    ...{ buyers: 2, sign_ups: 2 },
    waiting: { affiliates: before.waiting.affiliates + 1 },
  });
});

describe('the entrance', () => {
  test.each([
    ['id=abc&type=&model=ruby_hart', '/ruby_hart?id=abc'],
    ['id=abc&type=register&model=', '/register?id=abc&type=register'],
    ['model=//elsewhere.example', '/'],
    ['model=admin', '/'],
  ])('%s leads to %s', async (query, path) => {
    const answer = await fetch(`${site.url}/enter.php?${query}`, { redirect: 'manual' });
    expect(answer.headers.get('location')).toBe(path);
  });

  test("another site's frame gets a way out, and never the page", async () => {
    const headers = { 'sec-fetch-dest': 'iframe', 'sec-fetch-site': 'cross-site' };
    const answer = await new Promise((done) =>
      get(`${site.url}/ruby_hart?id=a"b`, { headers }, done),
    );
    const page = (await answer.toArray()).join('');
    expect(page).toContain('href="/enter.php?id=a%22b&amp;model=ruby_hart&amp;type="');
    expect(answer.headers).not.toHaveProperty('x-frame-options');
  });
});

test("staff are warned of members who are logged in at the affiliate's own address", async () => {
  const partner = await affiliate();
  const [twin, stranger] = [await referredBy(partner), await referredBy(partner)];
  const moveTo = ({ user }, ip) =>
    site.platform.db.root
      .updateTable('logins')
      .set({ ip })
      .where('user_id', '=', user.id)
      .execute();
  await moveTo(partner, '192.0.2.1');
  await moveTo(twin, '192.0.2.1');
  await moveTo(stranger, '192.0.2.2');
  const { affiliates } = await clerk.call(affiliateStaffRoutes.list, { query: {} });
  expect(affiliates.find(({ code }) => code === partner.code)).toMatchObject({
    members: 2,
    lookalikes: 1,
  });
});
