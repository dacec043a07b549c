import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { billingEvents } from '#protocol/billing/events.ts';
import { billingRoutes } from '#protocol/billing/routes.ts';
import { tipEvents } from '#protocol/tips/events.ts';
import { tipRoutes } from '#protocol/tips/routes.ts';
import { verifyLedger } from '#server/ledger/index.ts';
import { DAY } from '#server/platform/clock.ts';
import { ENGINES, startTestSite } from '#server/testing/site.ts';
import { joinLobby, joinRoom } from '#server/testing/socket.ts';
import { tipTotalsOf } from './reports.ts';

const times = (count, make) =>
  Promise.all(Array.from({ length: count }, (_, index) => make(index)));
const tip = (sender, model, body, idempotencyKey?) =>
  sender.call(tipRoutes.send, { params: { recipient: model.user.username }, body, idempotencyKey });
const outcomeOf = (call) =>
  call.then(
    () => 'ok',
    (refusal) => refusal.code,
  );
const tally = (list) =>
  list.reduce((counts, one) => ({ ...counts, [one]: (counts[one] ?? 0) + 1 }), {});
const tokensOf = async (client) => (await client.identity()).tokens;

describe.each(ENGINES)('tips on %s', (engine) => {
  let site, db;
  beforeAll(async () => {
    site = await startTestSite({ engine });
    ({ db } = site.platform);
  });
  afterEach(async () => expect((await verifyLedger(db)).problems).toEqual([]));
  afterAll(() => site.stop());

  const grant = ({ user }, tokens) =>
    db.transaction((tx) => site.ledger.grant(tx, { userId: user.id, tokens, reason: 'a test' }));
  async function memberWith(tokens, fields?) {
    const member = await site.member(fields);
    await grant(member, tokens);
    return member;
  }
  const pair = async (tokens = 100) => [await memberWith(tokens), await site.model()];

  test('an offline model earns half, exactly, and the default is 25', async () => {
    const [member, model] = await pair();
    await tip(member, model, { amount: 1, comment: " L'été\n<3 & more " });
    expect(await tip(member, model, {})).toMatchObject({ status: 1, balance: { tokens: 74 } });
    expect(await model.call(tipRoutes.earnings, {})).toMatchObject({
      ...{ today: 13, total: 13 },
      tips: [
        { tokens: 25, earned: 12.5, sender_name: member.user.username, comment: '' },
        { tokens: 1, earned: 0.5, comment: "L'été <3 & more" },
      ],
    });
    expect((await member.call(billingRoutes.movements, {})).movements).toMatchObject([
      { type: 'tip', token_change: -25, username: model.user.username },
      { type: 'tip', token_change: -1 },
      { type: 'adjustment', token_change: 100, username: null },
    ]);
    expect(await tokensOf(model)).toBe(0);
  });

  test('the room hears the tip; only its sender hears the balance, and only the model the earnings', async () => {
    const [member, model] = await pair();
    const bystander = await site.member();
    const room = await joinRoom(site, bystander, model.user.username);
    const [own, models, other] = await Promise.all(
      [member, model, bystander].map((client) => joinLobby(site, client)),
    );

    await tip(member, model, { amount: 30, comment: 'hello', type: 'media_purchase_credit' });
    expect(await room.next(tipEvents.received)).toMatchObject({
      ...{ tokens: 30, comment: 'hello', type: 'tip', sender_invisible_mode: 0 },
      ...{ sender_name: member.user.username, receiver_name: model.user.username },
    });
    expect(await own.next(billingEvents.tokens)).toMatchObject({
      tokens: 70,
      token_change: -30,
      type: 'tip',
      username: member.user.username,
    });
    expect(await models.next(tipEvents.earnings)).toMatchObject({
      today: 15,
      total: 15,
      tips: [{ tokens: 30 }],
    });

    // A later event on each socket shows that nothing from the tip is still on its way.
    await grant(bystander, 1);
    await other.next(billingEvents.tokens);
    await tip(bystander, model, { amount: 1 });
    await room.next(tipEvents.received);
    for (const socket of [room, other, models]) {
      expect(
        socket
          .all(billingEvents.tokens)
          .filter(({ username }) => username === member.user.username),
      ).toEqual([]);
    }
    for (const socket of [room, other, own]) expect(socket.all(tipEvents.earnings)).toEqual([]);
  });

  test('an invisible sender is named to the model but not to the room', async () => {
    const member = await memberWith(5, { settings: JSON.stringify({ invisible_mode_level: '2' }) });
    const model = await site.model();
    const room = await joinRoom(site, await site.member(), model.user.username);
    await tip(member, model, { amount: 5 });
    expect(await room.next(tipEvents.received)).toMatchObject({
      sender_name: '',
      sender_invisible_mode: 2,
    });
    expect((await model.call(tipRoutes.earnings, {})).tips[0].sender_name).toBe(
      member.user.username,
    );
  });

  test.each([
    ['one room', 1],
    ['five rooms', 5],
  ])(
    'of fifty racing 10-token tips to %s against 100 tokens, exactly ten succeed',
    async (_, rooms) => {
      const member = await memberWith(100);
      const models = await times(rooms, () => site.model());
      const outcomes = await times(50, (index) =>
        outcomeOf(tip(member, models[index % rooms], { amount: 10 })),
      );
      expect(tally(outcomes)).toEqual({ ok: 10, not_enough_tokens: 40 });
      expect(await tokensOf(member)).toBe(0);
      const earnings = await Promise.all(models.map((model) => model.call(tipRoutes.earnings, {})));
      expect(earnings.reduce((sum, { total }) => sum + total, 0)).toBe(50);
    },
  );

  describe('an idempotency key', () => {
    test('makes twenty copies of one request one debit, with one answer', async () => {
      const [member, model] = await pair();
      const answers = await times(20, () => tip(member, model, { amount: 10 }, 'once'));
      expect(answers).toEqual(Array(20).fill(await tip(member, model, { amount: 10 }, 'once')));
      expect(await tokensOf(member)).toBe(90);
    });

    test('refuses a changed request', async () => {
      const [member, model] = await pair();
      await tip(member, model, { amount: 10, comment: 'a' }, 'k');
      const again = (to, change) =>
        outcomeOf(tip(member, to, { comment: 'a', amount: 10, ...change }, 'k'));
      expect(await again(model, {})).toBe('ok');
      expect(await again(model, { amount: 11 })).toBe('idempotency_conflict');
      expect(await again(model, { comment: 'x' })).toBe('idempotency_conflict');
      expect(await again(await site.model(), {})).toBe('idempotency_conflict');
      expect(await tokensOf(member)).toBe(90);
    });

    test('lets only one of many different racing requests through', async () => {
      const member = await memberWith(100);
      const models = await times(4, () => site.model());
      const outcomes = await times(20, (index) =>
        outcomeOf(tip(member, models[index % 4], { amount: 1, comment: `${index}` }, 'k')),
      );
      expect(tally(outcomes)).toEqual({ ok: 1, idempotency_conflict: 19 });
    });

    test('belongs to its account, and is not used up by a refusal', async () => {
      const [member, model] = await pair(5);
      expect(await outcomeOf(tip(await memberWith(10), model, { amount: 10 }, 'k'))).toBe('ok');
      expect(await outcomeOf(tip(member, model, { amount: 10 }, 'k'))).toBe('not_enough_tokens');
      await grant(member, 5);
      await tip(member, model, { amount: 10 }, 'k');
      expect(await tokensOf(member)).toBe(0);
    });

    test('still gives the first success after the room has gone', async () => {
      const [member, model] = await pair();
      const first = await tip(member, model, { amount: 10 }, 'k');
      await db.transaction((tx) =>
        site.account.updateUser(tx, model.user.id, { compliance_status: 'rejected' }),
      );
      expect(await tip(member, model, { amount: 10 }, 'k')).toEqual(first);
      expect(await outcomeOf(tip(member, model, { amount: 10 }))).toBe('room_not_found');
    });
  });

  test('bad input is refused by field, and costs nothing', async () => {
    const [member, model] = await pair();
    const bodies = [
      ...[0, -1, 1.5, '10', null, 1e21, 1_000_001].map((amount) => ({ amount })),
      ...['x'.repeat(201), '\0', 7].map((comment) => ({ comment })),
      ...[{ a: { b: 1 } }, 'x'.repeat(3000)].map((app_data) => ({ app_data })),
    ];
    for (const body of bodies) {
      const details = { field: Object.keys(body)[0] };
      await expect(tip(member, model, body)).rejects.toMatchObject({
        code: 'invalid_request',
        details,
      });
    }
    expect(await tokensOf(member)).toBe(100);
  });

  test('each other refusal has its name', async () => {
    const [member, model] = await pair();
    await grant(model, 50);
    expect([
      await outcomeOf(tip(await site.guest(), model, {})),
      await outcomeOf(tip(model, model, {})),
      await outcomeOf(tip(member, { user: { username: 'nobody' } }, {})),
      await outcomeOf(tip(member, await site.member(), {})),
      await outcomeOf(tip(member, await site.model({ blocked_countries: ['DE'] }), {})),
      await outcomeOf(tip(await memberWith(50, { age_verified_at: null }), model, {})),
      await outcomeOf(tip(member, model, { amount: 10, expected_price: 9 })),
      await outcomeOf(member.call(tipRoutes.earnings, {})),
    ]).toEqual([
      ...['login_required', 'tip_self', 'room_not_found', 'room_not_found', 'room_not_found'],
      ...['age_verification_required', 'price_changed', 'forbidden'],
    ]);
    expect(await tokensOf(member)).toBe(100);
  });

  test('a reaction that throws undoes only its own tip', async () => {
    const [member, model] = await pair();
    site.tips.onTips((_tx, _model, tips) => {
      if (tips.some(({ comment }) => comment === 'poison')) throw new Error('a planted fault');
    });
    site.platform.log.level = 'silent';
    const outcomes = await times(40, (index) =>
      outcomeOf(tip(member, model, { amount: 1, comment: index === 20 ? 'poison' : null })),
    );
    site.platform.log.level = 'error';
    expect(tally(outcomes)).toEqual({ ok: 39, server_error: 1 });
    expect(await tokensOf(member)).toBe(61);
  });

  test('a day later, today is empty and the tip is no longer recent', async () => {
    const [member, model] = await pair();
    const user_id = member.user.id;
    const totals = async () =>
      (
        await tipTotalsOf(model.user.id, [user_id, model.user.id], site.platform.clock).execute(
          db.root,
        )
      ).rows;
    await tip(member, model, { amount: 30 });
    await tip(member, await site.model(), { amount: 5 });
    expect(await totals()).toEqual([{ user_id, recentTips: 30, hasTipped: true }]);
    await site.advance(DAY);
    expect(await totals()).toEqual([{ user_id, recentTips: 0, hasTipped: true }]);
    expect(await model.call(tipRoutes.earnings, {})).toMatchObject({ today: 0, total: 15 });
  });
});

test("the model's share is a setting", async () => {
  const site = await startTestSite({ env: { FOOTLIGHT_TIP_SHARE_PERCENT: '67' } });
  try {
    const [member, model] = [await site.member(), await site.model()];
    await site.platform.db.transaction((tx) =>
      site.ledger.grant(tx, { userId: member.user.id, tokens: 1, reason: 'a test' }),
    );
    await tip(member, model, { amount: 1 });
    expect((await model.call(tipRoutes.earnings, {})).total).toBe(0.67);
  } finally {
    await site.stop();
  }
});
