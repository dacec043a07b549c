import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { fanclubEvents } from '#protocol/fanclubs/events.ts';
import { fanclubRoutes } from '#protocol/fanclubs/routes.ts';
import { discounted, FAN_LEVELS, reaches } from '#protocol/fanclubs/rules.ts';
import { notificationRoutes } from '#protocol/notifications/routes.ts';
import { roomRoutes } from '#protocol/room/routes.ts';
import { verifyLedger } from '#server/ledger/index.ts';
import { DAY } from '#server/platform/clock.ts';
import { createStorage, SOME_ENGINES } from '#server/testing/databases.ts';
import { startTestSite } from '#server/testing/site.ts';
import { joinLobby } from '#server/testing/socket.ts';

const CLUB = {
  enabled: true,
  description: 'Hi',
  prices: { supporter: 100, insider: 200, legend: 400 },
  showsFans: true,
};
const env = { FOOTLIGHT_LOGIN_DAYS: '365' };

test('a level opens its own and those below, and a discount never makes media free', () => {
  expect(
    FAN_LEVELS.map((level) => FAN_LEVELS.filter((needed) => reaches(level, needed)).length),
  ).toEqual([1, 2, 3]);
  expect(reaches(null, 'supporter')).toBe(false);
  expect([null, ...FAN_LEVELS].map((level) => discounted(99, level))).toEqual([99, 89, 74, 74]);
  expect([0, 1].map((price) => discounted(price, 'legend'))).toEqual([0, 1]);
});

describe.each(SOME_ENGINES)('fan clubs on %s', (engine) => {
  let site, storage;
  beforeAll(async () => {
    storage = await createStorage(engine);
    site = await startTestSite({ storage, env });
  });
  afterEach(async () => expect((await verifyLedger(site.platform.db)).problems).toEqual([]));
  afterAll(async () => {
    await site.stop();
    await storage.remove();
  });

  const tokensOf = async ({ user }) =>
    (await site.ledger.balanceOf(site.platform.db.root, user.id)).tokens;
  async function memberWith(tokens) {
    const member = await site.member();
    await site.platform.db.transaction((tx) =>
      site.ledger.grant(tx, { userId: member.user.id, tokens, reason: 'a test' }),
    );
    return member;
  }
  async function open() {
    const model = await site.model();
    await model.call(fanclubRoutes.save, { body: CLUB });
    const params = { username: model.user.username };
    const join = (member, level, body = {}, idempotencyKey?) =>
      member.call(fanclubRoutes.join, {
        params,
        body: { level, consent: true, ...body },
        idempotencyKey,
      });
    return { model, params, join };
  }

  test('racing joins charge once, and the model earns 80%', async () => {
    const { model, params, join } = await open();
    const member = await memberWith(1000);
    const copies = await Promise.all([1, 2, 3].map(() => join(member, 'supporter', {}, 'one key')));
    expect(copies.map(({ charged }) => charged)).toEqual([100, 100, 100]);
    await expect(join(member, 'supporter')).rejects.toMatchObject({
      code: 'fanclub_already_member',
    });
    expect(await tokensOf(member)).toBe(900);
    const { total } = await site.ledger.earningsOf(site.platform.db.root, model.user.id);
    expect(total).toBe(80);
    expect(await member.identity()).toMatchObject({
      has_fans_subscription: true,
      fanclub_membership_list: [{ modelUsername: params.username, level: 'supporter' }],
    });
    expect(await member.call(roomRoutes.load, { params, query: {} })).toMatchObject({
      authUser: { fanclub: { membershipLevel: 'supporter' } },
      userSetting: { fanclub: { enabled: true, priceInsider: 200 }, fans: { isShowButton: true } },
    });
  });

  test('a refused join costs nothing', async () => {
    const { model, join } = await open();
    const member = await memberWith(150);
    const refusals = [
      [join(member, 'insider'), 'not_enough_tokens'],
      [join(member, 'supporter', { expected_price: 99 }), 'price_changed'],
      [join(member, 'supporter', { consent: false }), 'invalid_request'],
      [join(model, 'supporter'), 'fanclub_own'],
    ];
    await Promise.all(refusals.map(([call, code]) => expect(call).rejects.toMatchObject({ code })));
    await model.call(fanclubRoutes.save, { body: { ...CLUB, enabled: false } });
    await expect(join(member, 'supporter')).rejects.toMatchObject({ code: 'fanclub_closed' });
    expect(await tokensOf(member)).toBe(150);
    expect((await member.identity()).fanclub_membership_list).toEqual([]);
  });

  test('posts open by level, and only fans who agreed are listed', async () => {
    const { model, params, join } = await open();
    const [shy, proud, guest] = [await memberWith(500), await memberWith(500), await site.guest()];
    await join(shy, 'supporter');
    await join(proud, 'insider', { isListed: true });
    const lobby = await joinLobby(site, proud);
    const { id } = await model.call(fanclubRoutes.publish, {
      body: { level: 'insider', text: '<b>Hi</b>' },
    });
    expect(await lobby.next(fanclubEvents.post)).toMatchObject({ id });
    const read = async (who) =>
      (await who.call(fanclubRoutes.posts, { params, query: {} })).posts[0]?.text;
    expect(await Promise.all([guest, shy, proud, model].map(read))).toEqual([
      null,
      null,
      '<b>Hi</b>',
      '<b>Hi</b>',
    ]);

    const thumb = (who) =>
      who.call(fanclubRoutes.thumb, { params: { id }, body: { isThumbed: true } });
    await expect(thumb(shy)).rejects.toMatchObject({ code: 'fan_post_locked' });
    await thumb(proud);
    expect(await thumb(proud)).toMatchObject({ thumbs: 1 });
    await expect(
      (await site.model()).call(fanclubRoutes.removePost, { params: { id } }),
    ).rejects.toMatchObject({ code: 'fan_post_not_found' });
    await model.call(fanclubRoutes.removePost, { params: { id } });
    expect(await read(proud)).toBeUndefined();

    const fans = async (who) =>
      (await who.call(fanclubRoutes.fans, { params, query: {} })).fans.map(
        ({ username }) => username,
      );
    expect(await fans(guest)).toEqual([proud.user.username]);
    expect(await fans(model)).toEqual([shy.user.username, proud.user.username]);
    await lobby.close();
  });

  test('moving up costs the difference for the rest of the month; a cancelled or unpaid one ends', async () => {
    const { model, params, join } = await open();
    const [leaver, short] = [await memberWith(1000), await memberWith(150)];
    const { membership } = await join(leaver, 'supporter');
    await join(short, 'supporter');
    await site.advance((Date.parse(membership.paidUntil) - site.platform.clock.now()) / 2);
    expect(await join(leaver, 'legend')).toMatchObject({
      charged: 150,
      membership: { paidUntil: membership.paidUntil },
    });
    await leaver.call(fanclubRoutes.change, { params, body: { isRenewing: false } });
    expect((await leaver.identity()).has_fans_subscription).toBe(true);

    await site.advance(16 * DAY);
    expect([await tokensOf(leaver), await tokensOf(short)]).toEqual([750, 50]);
    expect((await model.call(fanclubRoutes.fans, { params, query: {} })).total).toBe(0);
    const { notifications } = await short.call(notificationRoutes.list, {});
    expect(notifications[0].text).toMatch(/has ended, as the renewal could not be paid/);
  });

  test('from 31 January it renews once on each month’s last day, across a restart, at the agreed price', async () => {
    const year = new Date(site.platform.clock.now()).getUTCFullYear() + 1;
    const goTo = (month, day, hour) =>
      site.advance(Date.UTC(year, month, day, hour) - site.platform.clock.now());
    await goTo(0, 31, 12);
    const { model, join } = await open();
    const member = await memberWith(1000);
    await join(member, 'supporter');
    await model.call(fanclubRoutes.save, {
      body: { ...CLUB, prices: { ...CLUB.prices, supporter: 150 } },
    });

    const balances = [];
    for (const month of [1, 2, 3]) {
      // Day 0 is the last day of the month before.
      for (const hour of [11, 13, 14]) {
        await goTo(month + 1, 0, hour);
        balances.push(await tokensOf(member));
      }
      if (month !== 1) continue;
      await site.stop();
      site = await startTestSite({ storage, env });
    }
    expect(balances).toEqual([900, 800, 800, 800, 700, 700, 700, 600, 600]);
  });
});
