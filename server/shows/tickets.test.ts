import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { showEvents } from '#protocol/shows/events.ts';
import { limitedRoutes, privateRoutes, showRoutes, splitRoutes } from '#protocol/shows/routes.ts';
import { tipEvents } from '#protocol/tips/events.ts';
import { DAY, HOUR, MINUTE, SECOND } from '#server/platform/clock.ts';
import {
  codeOf,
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
import { joinRoom } from '#server/testing/socket.ts';
import { memberWith, startPrivate } from '#server/testing/video.ts';

const TERMS = {
  ...{ ticket_price: 40, recording_price: 0, limited_message: 'Encore' },
  ...{ minutes: 1, refund_joined_minute_before_end: 0 },
};

describe.each(SOME_ENGINES)('tickets and tip splits on %s', (engine) => {
  let site;
  beforeAll(async () => void (site = await startTestSite({ engine })));
  afterAll(() => site.stop());

  const buy = (member, model, item = 'ticket', body = {}) =>
    codeOf(member.call(limitedRoutes[item], to(model, body)));
  async function onSale(terms = {}) {
    const [model, holder] = [await liveModel(site), await memberWith(site, 100)];
    await model.call(limitedRoutes.open, { body: { ...TERMS, ...terms } });
    expect(await buy(holder, model)).toBe('ok');
    return { model, holder };
  }
  async function start(model) {
    await model.call(limitedRoutes.start, {});
    await expect.poll(async () => (await roomOf(model, model)).chat.status).toBe('limited');
  }
  async function playHalfAMinute() {
    for (let check = 0; check < 3; check++) await site.advance(10 * SECOND);
  }

  test('tickets are held, admit their holders, and are charged except for the last minute’s', async () => {
    const { model, holder } = await onSale({ refund_joined_minute_before_end: 1 });
    const [latecomer, poor] = [await memberWith(site, 100), await memberWith(site, 39)];
    expect(await buy(holder, model)).toBe('ticket_owned');
    expect(await buy(poor, model)).toBe('not_enough_tokens');
    expect(await buy(latecomer, model, 'ticket', { expected_price: 30 })).toBe('price_changed');
    expect(await codeOf(poor.call(privateRoutes.request, to(model)))).toBe('private_unavailable');
    expect(await roomOf(holder, model)).toMatchObject({
      ...{ mode: 'public', chat: { status: 'online', installedAppId: 14 } },
      limited: {
        ticket_price: 40,
        limited_message: 'Encore',
        purchased_ticket: true,
        tickets_sold: 1,
      },
    });

    await site.advance(MINUTE);
    await start(model);
    await playHalfAMinute();
    expect(await roomOf(latecomer, model)).toMatchObject({ mode: 'public', stream: null });
    await buy(latecomer, model);
    for (const member of [holder, latecomer])
      expect(await roomOf(member, model)).toMatchObject({
        mode: 'limited',
        stream: expect.any(Object),
      });

    const socket = await joinRoom(site, holder, model.user.username);
    await model.call(limitedRoutes.end, {});
    expect(await socket.next(showEvents.limitedEnd)).toMatchObject({ outcome: 'delivered' });
    expect(await roomOf(holder, model)).toMatchObject({
      mode: 'public',
      limited: null,
      stream: null,
    });
    expect(await receiptOf(holder)).toMatchObject({ tokens: 40, reason: 'delivered' });
    expect(await receiptOf(latecomer)).toMatchObject({
      tokens: 0,
      refundedTokens: 40,
      reason: 'joined_late',
    });
    expect([await tokensOf(holder), await tokensOf(latecomer)]).toEqual([60, 100]);
    expect((await model.call(showRoutes.history, { query: {} })).shows).toMatchObject([
      { kind: 'limited', audience: 2, tokens: 40, earned: 20, reason: 'delivered' },
    ]);
    await expectSettled(site, holder, latecomer, poor);
    await socket.close();
  });

  test('a ticket is refunded if the show is cut short or never starts, or its holder is removed', async () => {
    const [frozen, forgotten, strict] = [
      await onSale({ minutes: 5 }),
      await onSale(),
      await onSale(),
    ];
    await start(frozen.model);
    await frozen.model.source.end('no_video');
    await site.advance(30 * SECOND);
    expect(await receiptOf(frozen.holder)).toMatchObject({
      reason: 'cut_short',
      refundedTokens: 40,
    });

    const suspended_until = site.platform.clock.date(HOUR);
    await site.platform.db.transaction((tx) =>
      site.account.updateUser(tx, strict.holder.user.id, { suspended_until }),
    );
    await expect
      .poll(async () => (await roomOf(strict.model, strict.model)).limited.tickets_sold)
      .toBe(0);

    await site.advance(3 * HOUR);
    expect(await receiptOf(forgotten.holder)).toMatchObject({ reason: 'never_started' });
    expect(await receiptOf(strict.holder)).toMatchObject({ reason: 'removed' });
    const holders = [frozen, forgotten, strict].map(({ holder }) => holder);
    expect(await Promise.all(holders.map(tokensOf))).toEqual([100, 100, 100]);
    await expectSettled(site, ...holders);
  });

  test('the recording is sold to holders during the show, and refunded when none is made', async () => {
    const { model, holder } = await onSale({ recording_price: 15 });
    const [legend, outsider] = [await memberWith(site, 100), await memberWith(site, 100)];
    await makeLegend(site, legend, model);
    await buy(legend, model);
    const owed = [];
    site.shows.onEnd((_, show) => owed.push(...show.recordingBuyerIds));
    expect(await buy(holder, model, 'recording')).toBe('recording_unavailable');
    await start(model);
    expect(await buy(holder, model, 'recording')).toBe('ok');
    for (const member of [holder, legend, outsider])
      expect(await buy(member, model, 'recording')).toBe('recording_unavailable');
    expect([
      await tokensOf(holder),
      (await roomOf(holder, model)).limited.purchased_recording,
    ]).toEqual([45, true]);

    await playHalfAMinute();
    await model.call(limitedRoutes.end, {});
    expect(owed).toEqual(expect.arrayContaining([holder.user.id, legend.user.id]));
    // This source has no media, so there is nothing to record.
    await site.advance(DAY);
    await expect.poll(() => tokensOf(holder)).toBe(60);
    await expectSettled(site, holder, legend);
  });

  test('a split that fills pays every share as a tip, and has no place for one more', async () => {
    const model = await liveModel(site);
    const members = await Promise.all([1, 2, 3, 4].map(() => memberWith(site, 30)));
    const [first, ...others] = members;
    const join = (member) => codeOf(member.call(splitRoutes.join, to(model)));
    const socket = await joinRoom(site, model, model.user.username);
    const propose = (member) =>
      codeOf(
        member.call(splitRoutes.propose, to(model, { split_amount: 10, target_splitters: 3 })),
      );
    expect([await propose(first), await propose(others[0]), await join(first)]).toEqual([
      'ok',
      'split_unavailable',
      'split_joined',
    ]);
    expect((await roomOf(model, model)).tipSplit).toMatchObject({
      ...{ mode: 'proposed', splitters: [first.user.username] },
      ...{ target_splitters: 3, remaining: 2, split_amount: 10 },
    });

    expect((await Promise.all(others.map(join))).sort()).toEqual(['ok', 'ok', 'split_closed']);
    await socket.next(showEvents.state, ({ tipSplit }) => tipSplit.mode === 'success');
    expect(socket.all(tipEvents.received).map(({ tokens }) => tokens)).toEqual([10, 10, 10]);
    expect((await Promise.all(members.map(tokensOf))).sort()).toEqual([20, 20, 20, 30]);
    await site.advance(10 * SECOND);
    expect((await roomOf(model, model)).tipSplit.mode).toBe('available');
    await expectSettled(site, ...members);
    await socket.close();
  });

  test('shares go back after five minutes, and when the room goes private or offline', async () => {
    const [member, buyer] = [await memberWith(site, 30), await memberWith(site, 30)];
    const models = [await liveModel(site), await liveModel(site), await liveModel(site)];
    const propose = (model) =>
      member.call(splitRoutes.propose, to(model, { split_amount: 10, target_splitters: 2 }));
    for (const model of models) await propose(model);
    await startPrivate(site, models[0], buyer);
    expect(await tokensOf(member)).toBe(10);
    await models[1].source.end('stopped');
    await expect.poll(() => tokensOf(member)).toBe(20);
    await site.advance(10 * SECOND);
    expect(await codeOf(propose(models[0]))).toBe('split_unavailable');
    await site.advance(5 * MINUTE);
    expect(await tokensOf(member)).toBe(30);
    await expectSettled(site, member);
  });
});
