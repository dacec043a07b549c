import { afterAll, beforeAll, expect, test } from 'vitest';
import { accountRoutes } from '#protocol/account/routes.ts';
import { roomEvents, roomRequests } from '#protocol/room/events.ts';
import { showEvents, showRequests } from '#protocol/shows/events.ts';
import { limitedRoutes, privateRoutes, showRoutes, spyRoutes } from '#protocol/shows/routes.ts';
import { broadcastRoutes } from '#protocol/stream/routes.ts';
import { tipRoutes } from '#protocol/tips/routes.ts';
import { DAY, HOUR } from '#server/platform/clock.ts';
import { codeOf, deliver, liveModel, receiptOf, roomOf, to } from '#server/testing/shows.ts';
import { startTestSite } from '#server/testing/site.ts';
import { joinRoom } from '#server/testing/socket.ts';
import { memberWith, sellTicket, startPrivate } from '#server/testing/video.ts';

let site;
beforeAll(async () => {
  site = await startTestSite({
    env: {
      FOOTLIGHT_PRIVATE_KEEPS_MINIMUM: 'true',
      FOOTLIGHT_SPY_TIP_FREE_MEMBERSHIPS: 'super_vip',
      FOOTLIGHT_RATE_ROOM_PASSWORD: '3/900',
    },
  });
});
afterAll(() => site.stop());

const tip = (member, model, body) =>
  member.call(tipRoutes.send, { params: { recipient: model.user.username }, body });
async function say(socket, message) {
  socket.send(roomRequests.message, { message, client_id: message });
  await socket.next(roomEvents.accepted);
}

test('nothing said in a private reaches a spy or an outsider: live, replayed or afterwards', async () => {
  const model = await liveModel(site);
  const room = model.user.username;
  const [buyer, spy, guest] = [
    await memberWith(site, 100),
    await memberWith(site, 100),
    await site.guest(),
  ];
  const staff = await site.member({ roles: ['SITE_MOD'] });
  const [desk, inside, spying, outside, watching] = await Promise.all(
    [model, buyer, spy, guest, staff].map((client) => joinRoom(site, client, room)),
  );
  await startPrivate(site, model, buyer);
  await spy.call(spyRoutes.start, to(model));
  await say(inside, 'secret of the buyer');
  await say(desk, 'secret of the model');
  await tip(buyer, model, { amount: 1, comment: 'secret comment' });
  inside.send(showRequests.ping);
  expect(await desk.next(showEvents.ping)).toMatchObject({ from: buyer.user.username });
  await deliver(site, model, [buyer], 10);
  await buyer.call(privateRoutes.end, to(model));
  await say(desk, 'back again');

  const replayed = await joinRoom(site, spy, room, { cursors: { room: 0 } });
  const late = await joinRoom(site, guest, room);
  const secretsIn = (heard) =>
    JSON.stringify(heard).match(/"secret[\w ]+"|v3\.private\.\w+/g) ?? [];
  for (const socket of [desk, inside, spying, outside, watching])
    await socket.next(roomEvents.message, ({ message }) => message === 'back again');
  for (const socket of [spying, outside, replayed, late]) {
    expect(socket.frames.join()).toContain('back again');
    expect(secretsIn(socket.messages)).toEqual([]);
  }
  expect(secretsIn(await roomOf(spy, model))).toEqual([]);
  const secrets = ['"secret of the buyer"', '"secret of the model"', '"secret comment"'];
  for (const socket of [desk, inside, watching])
    expect(secretsIn(socket.messages)).toEqual(expect.arrayContaining(secrets));
  await Promise.all(
    [desk, inside, spying, outside, watching, replayed, late].map((one) => one.close()),
  );
});

test('what is said in a ticket show stays with its holders', async () => {
  const [model, holder, outsider] = [
    await liveModel(site),
    await memberWith(site, 10),
    await site.member(),
  ];
  const terms = { ticket_price: 10, recording_price: 0, limited_message: '', minutes: 1 };
  await model.call(limitedRoutes.open, { body: { ...terms, refund_joined_minute_before_end: 0 } });
  await holder.call(limitedRoutes.ticket, to(model));
  await model.call(limitedRoutes.start, {});
  for (const [client, line] of [
    [model, 'from the stage'],
    [outsider, 'from the foyer'],
  ]) {
    const socket = await joinRoom(site, client, model.user.username);
    await say(socket, line);
    await socket.close();
  }
  const linesOf = async (client) =>
    (await roomOf(client, model)).chatMessageList.map(({ message }) => message);
  expect(await linesOf(holder)).toEqual(['from the stage', 'from the foyer']);
  expect(await linesOf(outsider)).toEqual(['from the foyer']);
});

test('an operator may let models keep the minimum, and spare a membership the startup tip', async () => {
  const model = await liveModel(site, { minimum_minutes: 1, spy_startup_tip_enabled: true });
  const [buyer, vip] = [
    await memberWith(site, 100),
    await site.member({ membership: 'super_vip' }),
  ];
  expect((await roomOf(buyer, model)).userSetting.private.keepsMinimum).toBe(true);
  await startPrivate(site, model, buyer);
  expect((await vip.identity()).user.canChargeSpyStartupTip).toBe(false);
  expect(await vip.call(spyRoutes.quote, { params: to(model).params })).toMatchObject({
    startup_tip: 0,
  });
  await deliver(site, model, [buyer], 2);
  await buyer.call(privateRoutes.end, to(model));
  expect(await receiptOf(buyer)).toMatchObject({ tokens: 30, refundedSeconds: 0 });
});

test('a room is rated once a day after 25 tokens, and each show once', async () => {
  const [model, fan, critic] = [
    await liveModel(site),
    await memberWith(site, 100),
    await memberWith(site, 100),
  ];
  const rate = (member, rating, mode?) =>
    codeOf(member.call(showRoutes.rate, to(model, { rating, mode })));
  await tip(fan, model, { amount: 24 });
  expect(await rate(fan, 'RATE_UP')).toBe('rating_needs_tokens');
  await tip(fan, model, { amount: 1 });
  expect([await rate(fan, 'RATE_UP'), await rate(fan, 'RATE_DOWN')]).toEqual([
    'ok',
    'already_rated',
  ]);
  expect(await rate(fan, 'RATE_UP', 'private')).toBe('nothing_to_rate');

  await startPrivate(site, model, critic);
  await deliver(site, model, [critic], 50);
  await critic.call(privateRoutes.end, to(model));
  expect([await rate(critic, 'RATE_DOWN', 'private'), await rate(critic, 'RATE_DOWN')]).toEqual([
    'ok',
    'ok',
  ]);
  expect(await rate(critic, 'RATE_UP', 'private')).toBe('already_rated');
  expect(await roomOf(fan, model)).toMatchObject({
    authUser: { rateToday: 'RATE_UP', recentSpend: 25 },
    user: { ratings: { user: 50, private: 0, ticketShow: null } },
  });

  await site.advance(HOUR);
  const hourly = async (client) =>
    (await roomOf(client, model)).user.ratings.avgTokenPerStreamingHour;
  expect([await hourly(fan), await hourly(model)]).toEqual([null, expect.closeTo(25, -0.5)]);
  await site.advance(DAY);
  expect((await roomOf(fan, model)).authUser).toMatchObject({
    rateToday: 'RATE_NO',
    recentSpend: 0,
  });
});

test('a password is never returned, opens the room, and shuts everyone out when it changes', async () => {
  const [model, member, guest] = [await liveModel(site), await site.member(), await site.guest()];
  const lock = (cam_password) => model.call(accountRoutes.saveSettings, { body: { cam_password } });
  const enter = (client, password) =>
    codeOf(client.call(showRoutes.unlock, to(model, { password })));
  expect(JSON.stringify([await lock('open sesame'), await model.identity()])).not.toMatch(
    /sesame|argon/,
  );
  expect(await roomOf(member, model)).toMatchObject({
    ...{ denial: 'password_required', stream: null, userSetting: { hasCamPassword: true } },
    chatPermission: { can_chat: false },
  });
  expect(await enter(member, 'open barley')).toBe('wrong_room_password');
  for (const client of [member, guest]) {
    expect(await enter(client, 'open sesame')).toBe('ok');
    expect(await roomOf(client, model)).toMatchObject({ denial: null, stream: expect.any(Object) });
  }

  const socket = await joinRoom(site, member, model.user.username);
  await lock('another');
  await socket.closed;
  const guesses = [];
  for (const password of ['open sesame', 'b', 'c', 'another'])
    guesses.push(await enter(member, password));
  expect(guesses).toEqual([...Array(3).fill('wrong_room_password'), 'too_many_requests']);
  await lock('');
  expect(await roomOf(guest, model)).toMatchObject({
    denial: null,
    userSetting: { hasCamPassword: false },
  });
});

test('a room on standby takes requests without video, and its first picture is the buyer’s alone', async () => {
  const [model, buyer, outsider] = [
    await site.model(),
    await memberWith(site, 100),
    await site.member(),
  ];
  expect(await codeOf(buyer.call(privateRoutes.request, to(model)))).toBe('private_unavailable');
  const standby = { standby_enabled: true, standby_notifications_enabled: true };
  await model.call(showRoutes.setStandby, { body: standby });
  expect(await model.call(broadcastRoutes.settings, {})).toMatchObject(standby);
  expect((await roomOf(outsider, model)).chat.status).toBe('standby');

  await startPrivate(site, model, buyer);
  expect((await model.identity()).user.notificationUnreadCount).toBe(1);
  await site.stream.synthetic.goLive(model.user.id);
  expect((await roomOf(buyer, model)).stream).not.toBeNull();
  expect(await roomOf(outsider, model)).toMatchObject({ stream: null, denial: 'show_in_progress' });
});

test('a viewer whom a room would show no video is sold no ticket, even while the show hides that', async () => {
  const model = await liveModel(site, {}, { flags: ['require_credit_card'] });
  const cardHolder = await memberWith(site, 10, { card_verified_at: new Date() });
  await (
    await sellTicket(site, model, cardHolder)
  )();
  const cardless = await memberWith(site, 10);
  expect(await codeOf(cardless.call(limitedRoutes.ticket, to(model)))).toBe('cc_required');

  await model.call(accountRoutes.saveSettings, { body: { cam_password: 'friends only' } });
  expect(await receiptOf(cardHolder)).toMatchObject({ reason: 'removed', refundedTokens: 10 });
});

test('listings see the prices that are on offer', async () => {
  const model = await liveModel(site, { private_cost: 18, exclusive_enabled: true });
  const read = () =>
    site.platform.db.root
      .selectFrom('users')
      .select(
        [...Object.entries(site.shows.sql), ['status', site.room.sql.status]].map(([name, part]) =>
          part.as(name),
        ),
      )
      .where('id', '=', model.user.id)
      .executeTakeFirst();
  expect(await read()).toMatchObject({
    privatePrice: 18,
    exclusivePrice: 60,
    spyPrice: null,
    ticketPrice: null,
    status: 'online',
  });
  await startPrivate(site, model, await memberWith(site, 10));
  expect(await read()).toMatchObject({ spyPrice: 12, status: 'private' });
  await expect(model.call(showRoutes.setPrices, { body: { private_cost: 0 } })).rejects.toThrow(
    /private_cost.*1 to 10000/,
  );
});
