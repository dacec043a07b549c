import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { accountRoutes } from '#protocol/account/routes.ts';
import { moderationRequests } from '#protocol/moderation/events.ts';
import { showEvents } from '#protocol/shows/events.ts';
import { privateRoutes, showRoutes, spyRoutes } from '#protocol/shows/routes.ts';
import { quotePrivate } from '#protocol/shows/rules.ts';
import { tipRoutes } from '#protocol/tips/routes.ts';
import { MINUTE, SECOND } from '#server/platform/clock.ts';
import {
  codeOf,
  deliver,
  expectSettled,
  liveModel,
  makeLegend,
  receiptOf,
  roomOf,
  to,
  tokensOf,
} from '#server/testing/shows.ts';
import { SOME_ENGINES } from '#server/testing/databases.ts';
import { startTestSite } from '#server/testing/site.ts';
import { joinLobby, joinRoom } from '#server/testing/socket.ts';
import { memberWith, startPrivate } from '#server/testing/video.ts';

describe.each(SOME_ENGINES)('privates and spies on %s', (engine) => {
  let site;
  beforeAll(async () => void (site = await startTestSite({ engine })));
  afterAll(() => site.stop());

  async function inPrivate(tokens = 100, prices = {}) {
    const [model, buyer] = [await liveModel(site, prices), await memberWith(site, tokens)];
    await startPrivate(site, model, buyer);
    return { model, buyer };
  }
  const tip = (member, model, amount) =>
    member.call(tipRoutes.send, { params: { recipient: model.user.username }, body: { amount } });
  const watches = async (member, model) => (await roomOf(member, model)).stream !== null;

  test('a private is billed by delivered ticks at its discount, and the unused minimum comes back', async () => {
    const prices = {
      private_cost: 20,
      discount_percent: 50,
      discount_minutes: 1,
      minimum_minutes: 3,
    };
    const model = await liveModel(site, { ...prices, pre_tip_enabled: true, pre_tip: 7 });
    const [buyer, poor] = [await memberWith(site, 100), await memberWith(site, 56)];
    const socket = await joinRoom(site, buyer, model.user.username);
    expect(await codeOf(poor.call(privateRoutes.request, to(model)))).toBe('not_enough_tokens');

    await buyer.call(privateRoutes.request, to(model));
    expect(await tokensOf(buyer)).toBe(100);
    await model.call(privateRoutes.accept, to(buyer));
    const names = { broadcaster: model.user.username, username: buyer.user.username };
    expect(await socket.next(showEvents.started)).toMatchObject({
      ...names,
      stream: expect.any(String),
    });
    expect(await tokensOf(buyer)).toBe(43);
    expect(await roomOf(poor, model)).toMatchObject({
      ...{ chat: { status: 'private' }, mode: 'public', stream: null },
      ...{ privateUsername: names.username, privateStats: null },
    });

    await deliver(site, model, [buyer], 44);
    expect(await roomOf(buyer, model)).toMatchObject({
      mode: 'private',
      privateStats: { privatePrepaidTimeLeftSeconds: 136 },
      privateDiscount: { discountRate: 50, timeLeftInSecond: 16, privatePricePerMinuteInToken: 10 },
    });
    await deliver(site, model, [buyer], 30);
    await buyer.call(privateRoutes.end, to(model));
    await buyer.call(privateRoutes.end, to(model));

    const { reason, receipt } = await socket.next(showEvents.end);
    expect(await socket.next(showEvents.ping)).toMatchObject({ from: names.username });
    expect(socket.all(showEvents.tick).map(({ tokens }) => tokens - 7)).toEqual([
      1, 3, 5, 6, 8, 10, 13,
    ]);
    expect(reason).toBe('user_ended');
    expect(receipt).toMatchObject({
      seconds: 74,
      tokens: 23,
      fee: 7,
      refundedTokens: 34,
      refundedSeconds: 100,
    });
    expect(await tokensOf(buyer)).toBe(77);
    expect((await model.call(showRoutes.history, { query: {} })).shows).toMatchObject([
      { kind: 'private', username: names.username, tokens: 23, earned: 11.5, reason },
    ]);
    expect(await watches(poor, model)).toBe(false);
    await expectSettled(site, buyer);
    await socket.close();
  });

  test('of two viewers who ask at once, one is told that the other was first', async () => {
    const model = await liveModel(site);
    const viewers = [await memberWith(site, 50), await memberWith(site, 50)];
    const codes = await Promise.all(
      viewers.map((one) => codeOf(one.call(privateRoutes.request, to(model)))),
    );
    expect([...codes].sort()).toEqual(['ok', 'private_busy']);
    const loser = viewers[codes.indexOf('private_busy')];
    expect(await codeOf(model.call(privateRoutes.accept, to(loser)))).toBe('request_gone');
    await model.call(privateRoutes.accept, to(model));
    expect(await Promise.all(viewers.map(tokensOf))).toEqual(
      codes.map((code) => (code === 'ok' ? 45 : 50)),
    );
  });

  test('a request is declined, expires, or fails once the tokens are gone, all for nothing', async () => {
    const [model, buyer] = [await liveModel(site), await memberWith(site, 5)];
    const lobby = await joinLobby(site, buyer);
    await buyer.call(privateRoutes.request, to(model));
    await model.call(privateRoutes.decline, to(model));
    await lobby.next(showEvents.declined);

    await buyer.call(privateRoutes.request, to(model));
    await site.advance(30 * SECOND);
    expect(await lobby.next(showEvents.expired)).toMatchObject({ isWithdrawn: false });
    expect(await codeOf(model.call(privateRoutes.accept, to(model)))).toBe('request_gone');

    await buyer.call(privateRoutes.request, to(model));
    await tip(buyer, model, 1);
    expect(await codeOf(model.call(privateRoutes.accept, to(model)))).toBe('request_failed');
    expect(await lobby.next(showEvents.requestFailed)).toMatchObject({
      error: 'Not enough tokens',
    });
    expect([await tokensOf(buyer), await watches(buyer, model)]).toEqual([4, true]);
    await lobby.close();
  });

  test('a price that changes before a request refuses it, and one that changes after it is not charged', async () => {
    const [model, buyer] = [await liveModel(site), await memberWith(site, 100)];
    const expected_terms = quotePrivate((await roomOf(buyer, model)).userSetting.private, false);
    const ask = (body) => codeOf(buyer.call(privateRoutes.request, to(model, body)));
    await model.call(showRoutes.setPrices, { body: { pre_tip_enabled: true } });
    expect([await ask({ expected_price: 12 }), await ask({ expected_terms })]).toEqual([
      'price_changed',
      'price_changed',
    ]);
    await model.call(showRoutes.setPrices, { body: { pre_tip_enabled: false } });
    expect(await ask({ expected_price: 30, expected_terms })).toBe('ok');

    await model.call(accountRoutes.saveSettings, { body: { private_cost: '600' } });
    await model.call(privateRoutes.accept, to(model));
    await deliver(site, model, [buyer], 25);
    await model.call(privateRoutes.end, to(model));
    expect(await receiptOf(buyer)).toMatchObject({
      tokens: 10,
      reason: 'model_ended',
      refundedTokens: 5,
    });
  });

  test('one viewer in two tabs has one request, one seat and one bill', async () => {
    const [model, buyer, spy] = [
      await liveModel(site),
      await memberWith(site, 50),
      await memberWith(site, 50),
    ];
    const twice = (call) => Promise.all([codeOf(call()), codeOf(call())]);
    const asked = await twice(() => buyer.call(privateRoutes.request, to(model)));
    expect(asked.sort()).toEqual(['ok', 'private_already_yours']);
    await twice(() => model.call(privateRoutes.accept, to(model)));
    await expect.poll(async () => (await roomOf(buyer, model)).mode).toBe('private');
    expect(await twice(() => spy.call(spyRoutes.start, to(model)))).toEqual(['ok', 'ok']);
    await deliver(site, model, [buyer, spy], 11);
    await twice(() => buyer.call(privateRoutes.end, to(model)));
    expect([await tokensOf(buyer), await tokensOf(spy)]).toEqual([40, 48]);
    await expectSettled(site, buyer, spy);
  });

  test('a tip that races the last tick either goes through or pays for that tick, never both', async () => {
    for (let round = 0; round < 3; round++) {
      const { model, buyer } = await inPrivate(10);
      await deliver(site, model, [buyer], 8);
      const [tipped] = await Promise.all([
        codeOf(tip(buyer, model, 5)),
        deliver(site, model, [buyer], 2),
      ]);
      await deliver(site, model, [buyer], 10);
      const tokens = { ok: 5, not_enough_tokens: 10 }[tipped];
      expect(await receiptOf(buyer)).toMatchObject({
        reason: 'out_of_tokens',
        tokens,
        refundedTokens: 0,
      });
      expect(await tokensOf(buyer)).toBe(0);
      await expectSettled(site, buyer);
    }
  });

  test('without video for 30 seconds it ends, and only whole ticks are charged', async () => {
    const closedTab = await inPrivate();
    const lostSource = await inPrivate();
    const neverSeen = await inPrivate(100, { pre_tip_enabled: true, minimum_minutes: 1 });
    for (const { model, buyer } of [closedTab, lostSource]) await deliver(site, model, [buyer], 19);
    await lostSource.model.source.end('no_video');
    await site.advance(30 * SECOND);
    expect(await receiptOf(closedTab.buyer)).toMatchObject({ reason: 'user_left', tokens: 5 });
    expect(await receiptOf(lostSource.buyer)).toMatchObject({ reason: 'unpublish', tokens: 5 });
    expect(await receiptOf(neverSeen.buyer)).toMatchObject({ tokens: 0, refundedTokens: 55 });
    await expectSettled(site, closedTab.buyer, lostSource.buyer, neverSeen.buyer);
  });

  test('a logout, a ban and the end of the broadcast each end billing at once', async () => {
    const { model, buyer } = await inPrivate();
    const [leaver, banned] = [await memberWith(site, 20), await memberWith(site, 20)];
    for (const spy of [leaver, banned]) await spy.call(spyRoutes.start, to(model));
    await deliver(site, model, [buyer, leaver, banned], 15);
    const seated = async () => (await model.call(showRoutes.audience, {})).seats.length;

    await leaver.call(accountRoutes.logout, {});
    await expect.poll(seated).toBe(2);
    const desk = await joinRoom(site, model, model.user.username);
    desk.send(moderationRequests.moderate, { username: banned.user.username, state: 'banned' });
    expect(await receiptOf(banned)).toMatchObject({ reason: 'model_ended', tokens: 2 });
    await model.source.end('stopped');
    expect(await receiptOf(buyer)).toMatchObject({ reason: 'unpublish', tokens: 5 });
    await expectSettled(site, buyer, leaver, banned);
    await desk.close();
  });

  test('a pause stops the picture and the bill, and ends by itself after two minutes', async () => {
    const { model, buyer } = await inPrivate();
    await deliver(site, model, [buyer], 4);
    await buyer.call(privateRoutes.pause, to(model));
    await deliver(site, model, [buyer], 20);
    await site.advance(MINUTE);
    expect(await watches(buyer, model)).toBe(false);
    await site.advance(MINUTE);
    expect(await watches(buyer, model)).toBe(true);
    expect((await roomOf(buyer, model)).standing.session.meter).toMatchObject({
      seconds: 4,
      tokens: 0,
      pausesLeft: 2,
    });
  });

  test('a spy has one preview and one startup tip, and loses the picture with the last token', async () => {
    const tipping = { spy_startup_tip_enabled: true, spy_startup_tip: 5, spy_preview_seconds: 6 };
    const { model, buyer } = await inPrivate(500, tipping);
    const spy = await memberWith(site, 11);
    const quote = () => spy.call(spyRoutes.quote, { params: to(model).params });
    expect(await quote()).toMatchObject({ seconds: 6, cost_per_minute: 12, startup_tip: 5 });
    expect(await codeOf(spy.call(spyRoutes.start, to(model, { expected_tip: 0 })))).toBe(
      'price_changed',
    );
    expect(await spy.call(spyRoutes.start, to(model))).toMatchObject({
      status: 1,
      cost_per_minute: 12,
    });
    await deliver(site, model, [buyer, spy], 4);
    expect([await tokensOf(spy), (await roomOf(spy, model)).mode]).toEqual([11, 'spy']);
    await deliver(site, model, [buyer, spy], 4);
    await spy.call(spyRoutes.end, to(model));
    expect(await receiptOf(spy)).toMatchObject({ tokens: 7, fee: 5, reason: 'user_ended' });

    expect(await quote()).toMatchObject({ seconds: 0, startup_tip: 0 });
    await spy.call(spyRoutes.start, to(model));
    expect(await watches(spy, model)).toBe(true);
    await deliver(site, model, [buyer, spy], 20);
    expect(await receiptOf(spy, 2)).toMatchObject({ tokens: 4, reason: 'out_of_tokens' });
    expect([await watches(spy, model), await watches(buyer, model)]).toEqual([false, true]);
    await expect(spy.call(spyRoutes.start, to(model))).rejects.toMatchObject({
      code: 'not_enough_tokens',
    });
    await site.advance(10 * MINUTE);
    expect(await quote()).toMatchObject({ startup_tip: 5 });
    await expectSettled(site, spy);
  });

  test('a legend spies free, and nobody spies on an exclusive private', async () => {
    const { model, buyer } = await inPrivate(100, {
      exclusive_enabled: true,
      spy_startup_tip_enabled: true,
    });
    const legend = await site.member();
    await makeLegend(site, legend, model);
    await legend.call(spyRoutes.start, to(model));
    await deliver(site, model, [legend], 22);
    expect(await watches(legend, model)).toBe(true);
    await buyer.call(privateRoutes.end, to(model));
    expect(await receiptOf(legend)).toMatchObject({ tokens: 0, seconds: 22 });

    await buyer.call(privateRoutes.request, to(model, { exclusive: true, expected_price: 60 }));
    await model.call(privateRoutes.accept, to(model));
    await expect.poll(async () => (await roomOf(legend, model)).privateExclusive).toBe(true);
    expect(await codeOf(legend.call(spyRoutes.start, to(model)))).toBe('spy_unavailable');
  });
});
