import { afterAll, beforeAll, expect, test } from 'vitest';
import { packRoutes } from '#protocol/billing/pack-routes.ts';
import { promotionEvents, promotionRoutes } from '#protocol/promotions/routes.ts';
import { tipRoutes } from '#protocol/tips/routes.ts';
import { verifyLedger } from '#server/ledger/index.ts';
import { DAY } from '#server/platform/clock.ts';
import { press, productOf, redirectOf, startTestShop } from '#server/testing/shop.ts';
import { joinLobby } from '#server/testing/socket.ts';

const BUDGET = 1000;
let shop, site, staff;
beforeAll(async () => {
  shop = await startTestShop({
    env: { FOOTLIGHT_PROMOTION_BUDGET_TOKENS: String(BUDGET), FOOTLIGHT_TIP_SHARE_PERCENT: '100' },
  });
  site = shop.site;
  staff = await site.member({ roles: ['FINANCE'] });
});
afterAll(() => shop.stop());

const addCode = (code, worth) =>
  staff.call(promotionRoutes.saveCode, {
    body: {
      code,
      tokens: 0,
      spins: 0,
      max_uses: null,
      expires_at: null,
      is_active: true,
      isNew: true,
      ...worth,
    },
  });
const redeem = (member, code) => member.call(promotionRoutes.redeem, { body: { code } });
const codeOf = (call) =>
  call.then(
    () => 'accepted',
    (error) => error.code,
  );
const spin = (member, wheel, idempotencyKey?) =>
  member.call(promotionRoutes.spin, { params: { wheel }, idempotencyKey });

test('a code works only once it is created, once for each account, and within its uses', async () => {
  const members = [await site.member(), await site.member(), await site.member()];
  expect(await codeOf(redeem(members[0], 'FREE_TOKENS'))).toBe('code_unknown');
  await expect(redeem(members[0], 'ab')).rejects.toThrow(/at least 3 characters/);
  await addCode('FREE_TOKENS', { tokens: 10, max_uses: 2 });
  const twice = await Promise.all([1, 2].map(() => codeOf(redeem(members[0], ' free_tokens '))));
  expect(twice.sort()).toEqual(['accepted', 'code_used']);
  const last = await Promise.all(
    members.slice(1).map((member) => codeOf(redeem(member, 'FREE_TOKENS'))),
  );
  expect(last.sort()).toEqual(['accepted', 'code_unknown']);

  await addCode('OLD', { tokens: 10, expires_at: '2020-01-01T00:00:00Z' });
  expect(await codeOf(redeem(members[0], 'OLD'))).toBe('code_unknown');
  expect(await codeOf(redeem(await site.model(), 'OLD'))).toBe('earners_get_no_gifts');
});

test('free tokens wait for the age check', async () => {
  const member = await site.member({ age_verified_at: null });
  await addCode('HELLO', { tokens: 15 });
  expect((await redeem(member, 'HELLO')).on_hold).toBe(true);
  await site.advance(0);
  expect(await member.identity()).toMatchObject({ tokens: 0, user: { free_tokens_on_hold: 15 } });
  await site.platform.db.transaction((tx) =>
    site.verification.passByCard(tx, member.user.id, 'test'),
  );
  expect(await member.identity()).toMatchObject({ tokens: 15, user: { free_tokens_on_hold: 0 } });
});

test('each draw falls on the prize that the published weights say, and each spin is used once', async () => {
  const prizes = [
    { tokens: 1, weight: 3 },
    { tokens: 7, weight: 1 },
  ];
  await staff.call(promotionRoutes.savePrizes, { params: { wheel: 'promo' }, body: { prizes } });
  await addCode('SPINS', { spins: 8 });
  const member = await site.member();
  const lobby = await joinLobby(site, member);
  await redeem(member, 'SPINS');
  expect((await lobby.next(promotionEvents.spins)).count).toBe(8);

  const { random } = site.platform;
  random.seed('wheel');
  const expected = Array.from({ length: 8 }, () => (random.below(4) < 3 ? 1 : 7));
  expect(new Set(expected).size).toBe(2);
  random.seed('wheel');
  const won = [];
  for (const key of 'abcdefgh') won.push((await spin(member, 'promo', key)).tokens);
  expect(won).toEqual(expected);
  expect([(await spin(member, 'promo', 'a')).tokens, await codeOf(spin(member, 'promo'))]).toEqual([
    won[0],
    'no_spins',
  ]);
  expect((await member.identity()).tokens).toBe(won.reduce((sum, tokens) => sum + tokens));
});

test('the vault gives one free spin a day', async () => {
  await staff.call(promotionRoutes.savePrizes, {
    params: { wheel: 'vault' },
    body: { prizes: [{ tokens: 2, weight: 1 }] },
  });
  const member = await site.member();
  const both = await Promise.all([1, 2].map(() => codeOf(spin(member, 'vault'))));
  expect(both.sort()).toEqual(['accepted', 'no_spins']);
  await site.advance(DAY);
  expect(await member.identity()).toMatchObject({ tokens: 2, user: { vault_wheel: { spins: 1 } } });
});

test('a ring that tips an accomplice cannot earn more than it paid plus the budget', async () => {
  const budget = await site.ledger.promotionLeft(site.platform.db.root);
  const cheap = {
    id: 'cheap',
    tokens: 400,
    price_cents: 500,
    is_on_sale: true,
    is_promoted: false,
  };
  await staff.call(packRoutes.save, {
    body: {
      ...cheap,
      membership: null,
      audience: 'everyone',
      advert_ids: [],
      perks: [],
      isNew: true,
    },
  });
  await addCode('RING', { tokens: 100 });
  const accomplice = await site.model();
  const ring = await Promise.all([1, 2, 3, 4, 5].map(() => site.member()));

  // All five reach the biller while the budget still covers each of them alone.
  const forms = await Promise.all(
    ring.map(async (member) => redirectOf((await productOf(member, 'cheap')).biller_link)),
  );
  await Promise.all([
    ...forms.map((form) => press(form, 'approve')),
    ...ring.map((member) => codeOf(redeem(member, 'RING'))),
  ]);
  for (const member of ring) {
    const body = { amount: (await member.identity()).tokens };
    await member.call(tipRoutes.send, { params: { recipient: accomplice.user.username }, body });
  }

  const paidFor = 5 * 50;
  const { total } = await accomplice.call(tipRoutes.earnings, {});
  expect(total).toBeGreaterThan(paidFor);
  expect(total).toBeLessThanOrEqual(paidFor + budget);
  await expect(productOf(ring[0], 'cheap')).rejects.toThrow('not on sale');
  expect((await verifyLedger(site.platform.db)).problems).toEqual([]);
});
