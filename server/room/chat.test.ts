import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { accountEvents } from '#protocol/account/events.ts';
import { accountRoutes } from '#protocol/account/routes.ts';
import { socketEvents } from '#protocol/realtime/events.ts';
import { socketRequests } from '#protocol/realtime/requests.ts';
import { roomEvents, roomRequests } from '#protocol/room/events.ts';
import { tipEvents } from '#protocol/tips/events.ts';
import { tipRoutes } from '#protocol/tips/routes.ts';
import { DAY } from '../platform/clock.ts';
import { ENGINES, startTestSite } from '../testing/site.ts';
import { joinRoom, openSocket } from '../testing/socket.ts';

const texts = (socket) => socket.all(roomEvents.message).map(({ message }) => message);
const hears = (socket, text) => socket.next(roomEvents.message, ({ message }) => message === text);

let linesSaid = 0;
/** Gives `accepted`, or the code of the refusal. */
async function say(socket, message, client_id = `line ${++linesSaid}`) {
  const from = socket.messages.length;
  socket.send(roomRequests.message, { message, client_id });
  const answer = () =>
    socket.messages
      .slice(from)
      .find(
        ([name, payload]) => name !== roomEvents.message.name && payload.client_id === client_id,
      );
  await expect.poll(answer, { interval: 5 }).toBeDefined();
  return answer()[1].errorType ?? 'accepted';
}

describe.each(ENGINES)('chat on %s', (engine) => {
  let site;
  beforeAll(async () => {
    site = await startTestSite({
      engine,
      env: { FOOTLIGHT_PRESENCE_MS: '20', FOOTLIGHT_RATE_CHAT: '250/3600' },
    });
  });
  afterAll(() => site.stop());

  const enter = (client, model, extra) => joinRoom(site, client, model.user.username, extra);
  const tip = (member, model, amount) =>
    member.call(tipRoutes.send, { params: { recipient: model.user.username }, body: { amount } });
  const change = (user, fields) =>
    site.platform.db.transaction((tx) => site.account.updateUser(tx, user.id, fields));
  const grant = ({ user }, tokens) =>
    site.platform.db.transaction((tx) =>
      site.ledger.grant(tx, { userId: user.id, tokens, reason: 'test' }),
    );
  const stored = (model) =>
    site.platform.db.root
      .selectFrom('chat_lines')
      .select(['message', 'is_ignored'])
      .where('model_id', '=', model.user.id)
      .orderBy('id')
      .execute();

  it("carries a line as typed, with its sender's record and only the band of their balance", async () => {
    const [model, member] = [
      await site.model(),
      await site.member({ gender: 'm', membership: 'super_vip' }),
    ];
    await grant(member, 777);
    await tip(member, model, 30);
    const [sender, plain, compact] = [
      await enter(member, model),
      await enter(await site.guest(), model),
      await enter(model, model, { compact: true }),
    ];
    const message = `L'été <b>1/2</b> & "more" 👩‍❤️‍👨`;
    sender.send(roomRequests.message, { message, username: 'forged', tokens: 1000 });

    const line = await plain.next(roomEvents.message);
    expect(line).toMatchObject({
      ...{ message, username: member.user.username, gender: 'm', user_language: 'en' },
      ...{
        is_model: false,
        is_vip: true,
        is_super_vip: true,
        is_guest: false,
        email_confirmed: true,
      },
      ...{
        has_tokens: true,
        tokens: 100,
        recentTips: 30,
        has_cc: false,
        has_purchase: false,
        recent_purchases: 0,
      },
      socket_id: sender.all(socketEvents.authorized)[0].user.socket_id,
    });
    expect(await compact.next(roomEvents.message)).toEqual(line);
    const compactFrame = compact.frames.find((frame) => frame.includes('été'));
    expect(compactFrame).not.toContain('username');
    expect(plain.frames.every((frame) => typeof JSON.parse(frame)[0] === 'string')).toBe(true);
  });

  it('names the cause of each refusal', async () => {
    const model = await site.model();
    const [socket, guest] = [
      await enter(await site.member(), model),
      await enter(await site.guest(), model),
    ];
    expect(await say(guest, 'hello')).toBe('chat_needs_login');
    expect(guest.all(roomEvents.permission)).toMatchObject([
      { can_chat: false, reason: 'chat_needs_login' },
    ]);
    expect(await say(socket, ' \n ')).toBe('chat_empty');
    expect(await say(socket, 'x'.repeat(501))).toBe('chat_too_long');
    expect(await say(socket, 'half \ud83d')).toBe('invalid_request');
    expect(await say(socket, 5)).toBe('invalid_request');
    expect(await say(socket, '😀'.repeat(500))).toBe('accepted');
    expect(await say(socket, 'two\nlines')).toBe('accepted');
    await hears(guest, 'two lines');
    expect(texts(guest)).toEqual(['😀'.repeat(500), 'two lines']);
  });

  it('keeps to chat_allowed, and tells a viewer when their permission changes', async () => {
    const [model, member] = [await site.model(), await site.member()];
    const [socket, own] = [await enter(member, model), await enter(model, model)];
    const allow = (chat_allowed) =>
      model.call(accountRoutes.saveSettings, { body: { chat_allowed } });
    async function expectStanding(chat_allowed, reason) {
      await expect
        .poll(() => socket.all(roomEvents.permission).at(-1))
        .toEqual({ can_chat: !reason, chat_allowed, reason });
      expect(await say(socket, 'may I?')).toBe(reason ?? 'accepted');
    }
    await expectStanding('all', null);
    await allow('tokens');
    await expectStanding('tokens', 'chat_needs_tokens');
    expect(socket.all(roomEvents.modelSettings).at(-1).cam.chatAllowed).toBe('tokens');
    expect(await say(own, 'the model always may')).toBe('accepted');

    await grant(member, 10);
    await tip(member, await site.model(), 1);
    await expectStanding('tokens', null);
    await allow('tip_anytime');
    await expectStanding('tip_anytime', 'chat_needs_tip');
    await allow('tip_recent');
    await expectStanding('tip_recent', 'chat_needs_recent_tip');
    await tip(member, model, 9);
    await expectStanding('tip_recent', null);
    await site.advance(DAY + 1000);
    await expectStanding('tip_recent', 'chat_needs_recent_tip');
    await allow('tip_anytime');
    await expectStanding('tip_anytime', null);
  });

  it('stores the lines of test robots, and shows them to nobody', async () => {
    const model = await site.model();
    const [socket, robot] = [
      await enter(await site.member(), model),
      await enter(await site.member({ username: 'autotest-1' }), model),
    ];
    await say(robot, 'beep');
    for (const text of [
      'debug-trace 1',
      'automated test message: 2',
      'wpt-command 3',
      'not debug-trace',
    ])
      await say(socket, text);
    await hears(socket, 'not debug-trace');
    expect(texts(socket)).toEqual(['not debug-trace']);
    expect((await stored(model)).map((line) => line.is_ignored)).toEqual([
      true,
      true,
      true,
      true,
      false,
    ]);
    expect((await enter(model, model)).all(roomEvents.history)[0].messages).toHaveLength(1);
  });

  it('accepts a resent line again without doubling it', async () => {
    const [model, member] = [await site.model(), await site.member()];
    const tabs = [
      await enter(member, model),
      await enter(member, model),
      await enter(member, model),
    ];
    const other = await enter(model, model);
    expect(await Promise.all(tabs.map((tab) => say(tab, 'once', 'same')))).toEqual(
      Array(3).fill('accepted'),
    );
    await say(other, 'mine', 'same');
    await hears(other, 'mine');
    expect(texts(other)).toEqual(['once', 'mine']);
  });

  it('limits an account over all its sockets, and keeps the latest 200 lines as history', async () => {
    const [model, member] = [await site.model(), await site.member()];
    const tabs = await Promise.all(Array.from({ length: 10 }, () => enter(member, model)));
    const watcher = await enter(await site.guest(), model, { compact: true });
    tabs.forEach((tab, t) => {
      for (let n = 0; n < 26; n++) tab.send(roomRequests.message, { message: `${t}:${n}` });
    });
    const refusals = () => tabs.flatMap((tab) => tab.all(socketEvents.refused));
    await expect.poll(() => [texts(watcher).length, refusals().length]).toEqual([250, 10]);
    expect(refusals()[0]).toMatchObject({
      errorType: 'too_many_requests',
      limit: '250 in 3600 seconds',
    });

    expect(texts(watcher)).toEqual((await stored(model)).map(({ message }) => message));
    const ofFirstTab = texts(watcher).filter((text) => text.startsWith('0:'));
    expect(ofFirstTab).toEqual(ofFirstTab.map((_, n) => `0:${n}`));
    expect(watcher.frames.length).toBeLessThan(250);
    const [history] = (await enter(model, model)).all(roomEvents.history);
    expect(watcher.all(roomEvents.message).slice(-200)).toMatchObject(history.messages);
  });

  it('gives a viewer who was cut off three lines and a tip, once and in order', async () => {
    const [model, talker, viewer] = [await site.model(), await site.member(), await site.member()];
    await grant(talker, 25);
    const [talking, before] = [await enter(talker, model), await enter(viewer, model)];
    await say(talking, 'seen');
    const { seq } = await hears(before, 'seen');
    before.ws.terminate();
    await say(talking, 'one');
    await say(talking, 'two');
    await tip(talker, model, 25);
    await say(talking, 'three');
    await site.advance(60_000);

    const after = await enter(viewer, model, { cursors: { room: seq } });
    await say(after, 'back');
    await hears(after, 'back');
    const shown = after.messages
      .filter(([, payload]) => payload.seq)
      .map(([, payload]) => payload.message ?? payload.tokens);
    expect(shown).toEqual(['one', 'two', 25, 'three', 'back']);
    expect(after.all(roomEvents.history)).toEqual([]);

    const [{ messages, tips }] = (await enter(viewer, model, { cursors: { room: 1e9 } })).all(
      roomEvents.history,
    );
    const merged = [...messages, ...tips].sort((a, b) => a.seq - b.seq);
    expect(merged.map((one) => one.message ?? one.tokens)).toEqual(['seen', ...shown]);
    expect(after.all(tipEvents.received)).toMatchObject(tips);
  });

  it('neither loses nor doubles a line for those who join while the room is busy', async () => {
    const [model, guest] = [await site.model(), await site.guest()];
    const talking = await enter(await site.member(), model);
    const lines = Array.from({ length: 120 }, (_, n) => `line ${n}`);
    for (const message of lines) talking.send(roomRequests.message, { message });
    const joiners = [];
    for (let n = 0; n < 8; n++)
      joiners.push(await enter(guest, model, n % 2 ? { cursors: { room: 0 } } : {}));
    for (const joiner of joiners) {
      const earlier = joiner
        .all(roomEvents.history)
        .flatMap(({ messages }) => messages.map(({ message }) => message));
      await expect.poll(() => [...earlier, ...texts(joiner)]).toEqual(lines);
    }
  });

  it('keeps out whoever may not read the room, and cuts them before another line', async () => {
    const [model, member] = [await site.model(), await site.member()];
    const unverified = await site.member({ age_verified_at: null });
    const refused = await openSocket(`${site.url}/ws/room/${model.user.username}`);
    refused.send(socketRequests.authorize, {
      token: (await unverified.identity()).user.node_token,
      cursors: { room: 0 },
    });
    expect(await refused.next(socketEvents.authorizeFailed)).toMatchObject({
      errorType: 'age_verification_required',
    });

    const [socket, own] = [await enter(member, model), await enter(model, model)];
    await site.platform.db.transaction(async (tx) => {
      await site.account.updateUser(tx, model.user.id, { blocked_countries: ['DE'] });
      site.room.notice(tx, model.user.id, 'app_announcement', 'after the block');
    });
    expect(await socket.closed).toBe(4403);
    expect(socket.messages.at(-1)).toMatchObject([
      'v3.authorize.failed',
      { errorType: 'room_not_found' },
    ]);
    expect(await own.next(roomEvents.notice)).toMatchObject({
      type: 'app_announcement',
      message: 'after the block',
    });
    expect([...socket.frames, ...refused.frames].join()).not.toContain('after the block');
  });

  it('follows a change of name, and ends with the login', async () => {
    const [model, member] = [await site.model(), await site.member()];
    const socket = await enter(member, model);
    await change(member.user, { username: 'renamed' });
    await say(socket, 'new me');
    expect(await hears(socket, 'new me')).toMatchObject({ username: 'renamed' });
    await member.call(accountRoutes.logout, {});
    expect(await socket.closed).toBe(4401);
    expect(socket.all(accountEvents.logout)).toHaveLength(1);
  });

  it('deletes lines after 90 days', async () => {
    const model = await site.model();
    await say(await enter(model, model), 'old');
    await site.advance(89 * DAY);
    expect(await stored(model)).toHaveLength(1);
    await site.advance(2 * DAY);
    expect(await stored(model)).toEqual([]);
  });
});
