import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { accountEvents } from '#protocol/account/events.ts';
import { accountRoutes } from '#protocol/account/routes.ts';
import { lobbyEvents } from '#protocol/realtime/events.ts';
import { lobbyRequests, socketRequests } from '#protocol/realtime/requests.ts';
import { roomEvents, roomRequests } from '#protocol/room/events.ts';
import { roomRoutes } from '#protocol/room/routes.ts';
import { statusUpdate } from '#protocol/room/status.ts';
import { broadcastRoutes } from '#protocol/stream/routes.ts';
import { tipRoutes } from '#protocol/tips/routes.ts';
import { MINUTE } from '../platform/clock.ts';
import { startObs } from '../testing/obs.ts';
import { ENGINES, startTestSite } from '../testing/site.ts';
import { joinLobby, joinRoom } from '../testing/socket.ts';

const env = { FOOTLIGHT_PRESENCE_MS: '20' };
const load = (client, username, query = {}) =>
  client.call(roomRoutes.load, { params: { username }, query });
const countOn = (socket) => expect.poll(() => socket.all(roomEvents.userCount).at(-1)?.user_count);
const statuses = (socket, event = roomEvents.update) =>
  socket.all(event).map(({ status }) => status);

async function follow(socket) {
  socket.send(roomRequests.startUserList);
  const { count, users } = await socket.next(roomEvents.userList);
  return [count, ...users.map(({ username }) => username)];
}

describe.each(ENGINES)('a room on %s', (engine) => {
  let site;
  beforeAll(async () => void (site = await startTestSite({ engine, env })));
  afterAll(() => site.stop());

  const enter = (client, model) => joinRoom(site, client, model.user.username);
  const grant = ({ user }, tokens) =>
    site.platform.db.transaction((tx) =>
      site.ledger.grant(tx, { userId: user.id, tokens, reason: 'test' }),
    );
  const tip = (member, model, body) =>
    member.call(tipRoutes.send, { params: { recipient: model.user.username }, body });

  it('loads by any case of its name, for whoever the cookie names', async () => {
    const model = await site.model({ username: 'Stella', tags: ['music'], roles: ['SITE_MOD'] });
    const member = await site.member({ username: 'fan' });
    await grant(member, 1500);
    await model.call(roomRoutes.setSubject, { body: { subject: 'Hello' } });
    const socket = await enter(member, model);
    await site.room.say(
      {
        ...(await site.account.visitors.ofNodeToken(
          (await member.identity()).user.node_token,
          '127.0.0.1',
        )),
      },
      model.user,
      'hi',
    );
    await tip(member, model, { amount: 25, comment: 'bravo' });
    await countOn(socket).toBe(1);

    await expect
      .poll(() => load(member, 'sTELLA'))
      .toMatchObject({
        user: {
          id: model.user.id,
          username: 'Stella',
          status: 'offline',
          tagListNew: ['music'],
          roleList: [],
        },
        chat: { status: 'offline', subjectText: 'Hello', lastOnlineAt: null },
        ...{ stream: null, denial: null, mode: 'public', chatUserCount: 1 },
        chatPermission: { can_chat: true },
        chatUserList: { fan: { recentTips: 25, tokens: 1000, invisible_mode_level: 0 } },
        chatMessageList: [
          { type: 'message', username: 'fan', message: 'hi' },
          { type: 'tip', username: 'fan', message: 'bravo', tokens: 25 },
        ],
        authUser: { isBanned: false },
      });
    expect(await load(await site.guest(), 'stella', { username: 'fan' })).toMatchObject({
      authUser: null,
      chatPermission: { reason: 'chat_needs_login' },
    });
  });

  it('goes live, gives video only after the age check, and is suggested for a missing room', async () => {
    const [model, member] = [await site.model(), await site.member()];
    const { username } = model.user;
    const [socket, lobby] = [await enter(member, model), await joinLobby(site, member)];
    lobby.send(lobbyRequests.startStatus);
    await lobby.next(lobbyEvents.statusStarted);
    socket.send(roomRequests.message, { message: 'for adults' });
    const obs = startObs((await model.call(broadcastRoutes.settings, {})).obs);
    onTestFinished(obs.stop);

    const update = await socket.next(roomEvents.update, ({ status }) => status === 'online');
    expect(await lobby.next(statusUpdate, ({ status }) => status === 'online')).toMatchObject({
      username,
    });
    const { stream, chat } = await load(member, username);
    expect(stream).toMatchObject({
      stream_name: update.stream_name,
      hls_url: expect.stringContaining(site.url),
    });
    expect(chat).toMatchObject({ status: 'online', lastOnlineAt: expect.any(String) });

    const withheld = await load(await site.member({ age_verified_at: null }), username);
    expect(withheld).toMatchObject({
      stream: null,
      denial: 'age_verification_required',
      chatMessageList: [],
      chat: { status: 'online' },
    });
    expect(withheld.chatUserList).toEqual({});

    const suggested = (name, query) =>
      load(member, name, query).catch((refusal) => [
        refusal.httpStatus,
        ...refusal.details.suggestions.map((one) => one.username),
      ]);
    expect(await suggested('nobody')).toEqual([404, username]);
    expect(await suggested(member.user.username)).toEqual([404, username]);
    expect(await suggested('nobody', { 'gender-hide': 'm,f' })).toEqual([404]);
    await site.platform.db.transaction((tx) =>
      site.account.updateUser(tx, model.user.id, { blocked_countries: ['DE'] }),
    );
    expect(await suggested(username)).toEqual([404]);
  });

  it('is connected while its model is there without video', async () => {
    const [model, member] = [await site.model(), await site.member()];
    const socket = await enter(member, model);
    const tabs = [await enter(model, model), await enter(model, model)];
    await expect.poll(() => statuses(socket)).toEqual(['offline', 'connected']);
    await tabs[0].close();
    expect(await follow(socket)).toEqual([1, member.user.username]);
    expect((await load(member, model.user.username)).chat.status).toBe('connected');
    await tabs[1].close();
    await expect.poll(() => statuses(socket)).toEqual(['offline', 'connected', 'offline']);
  });

  it('has a subject that only its model sets', async () => {
    const [model, member] = [await site.model(), await site.member()];
    const socket = await enter(member, model);
    const set = (client, body) => client.call(roomRoutes.setSubject, { body });
    await expect(set(member, { subject: 'mine' })).rejects.toMatchObject({ code: 'forbidden' });
    await expect(set(model, { subject: 'x'.repeat(201) })).rejects.toMatchObject({
      code: 'subject_too_long',
    });
    await expect(set(model, { subject: 'x', subject_color: 'url(x)' })).rejects.toMatchObject({
      code: 'invalid_request',
    });
    await set(model, { subject: 'First', subject_color: '#aa0000' });
    await set(model, { subject: ' <Second> ' });
    await expect
      .poll(() => socket.all(roomEvents.subject))
      .toMatchObject([
        { subject: '', subject_color: '' },
        { subject: 'First', subject_color: '#aa0000' },
        { subject: '<Second>', subject_color: '#aa0000' },
      ]);
  });

  it("hears of the model's public settings, and of no others", async () => {
    const model = await site.model();
    const socket = await enter(await site.guest(), model);
    await model.call(accountRoutes.saveSettings, { body: { volume_tip: '5' } });
    await model.call(accountRoutes.saveSettings, { body: { chat_allowed: 'tokens' } });
    await expect
      .poll(() => socket.all(roomEvents.modelSettings).map(({ cam }) => cam.chatAllowed))
      .toEqual(['all', 'tokens']);
  });

  it('counts people and not tabs, and streams its list only between start and stop', async () => {
    const [model, poor, rich] = [await site.model(), await site.member(), await site.member()];
    await grant(rich, 120);
    const own = await enter(model, model);
    const [tab] = [
      await enter(poor, model),
      await enter(poor, model),
      await enter(await site.guest(), model),
    ];
    expect(await follow(own)).toEqual([2, poor.user.username]);

    const richTab = await enter(rich, model);
    expect((await own.next(roomEvents.userJoined)).user).toMatchObject({
      username: rich.user.username,
      tokens: 100,
    });
    expect(await follow(richTab)).toEqual([3, rich.user.username, poor.user.username]);
    await tip(rich, model, { amount: 50 });
    expect((await own.next(roomEvents.userJoined)).user).toMatchObject({
      tokens: 1,
      recentTips: 50,
    });
    await richTab.close();
    expect(await own.next(roomEvents.userLeft)).toMatchObject({
      room: model.user.username,
      user: { username: rich.user.username },
    });

    own.send(roomRequests.stopUserList);
    own.send(roomRequests.message, { message: 'stopped' });
    await own.next(roomEvents.message);
    await enter(rich, model);
    await countOn(own).toBe(3);
    await countOn(tab).toBe(3);
    expect([own, tab].map((socket) => socket.all(roomEvents.userJoined).length)).toEqual([2, 0]);
  });

  it('shows an invisible member to the model alone', async () => {
    const [model, guest] = [await site.model(), await site.guest()];
    const hidden = await site.member({ settings: JSON.stringify({ invisible_mode_level: '1' }) });
    await enter(hidden, model);
    expect(await follow(await enter(model, model))).toEqual([1, hidden.user.username]);
    expect(await follow(await enter(guest, model))).toEqual([2]);
    expect((await load(guest, model.user.username)).chatUserList).toEqual({});
  });

  it('takes a member off the open lists as soon as they turn invisible, and tells their tabs', async () => {
    const [model, member] = [await site.model(), await site.member()];
    const lobby = await joinLobby(site, member);
    await enter(member, model);
    const guest = await enter(await site.guest(), model);
    expect(await follow(guest)).toEqual([2, member.user.username]);
    await member.call(accountRoutes.saveSettings, { body: { invisible_mode_level: '1' } });
    expect((await guest.next(roomEvents.userLeft)).user.username).toBe(member.user.username);
    expect(await lobby.next(accountEvents.invisibleMode)).toMatchObject({
      invisible_mode_level: 1,
    });
  });

  it('spares a hidden tab the viewer count until it is shown', async () => {
    const model = await site.model();
    const hidden = await enter(model, model);
    await countOn(hidden).toBe(0);
    hidden.send(socketRequests.visibility, { hidden: true });
    await follow(hidden);
    await enter(await site.member(), model);
    await hidden.next(roomEvents.userJoined);
    expect(hidden.all(roomEvents.userCount)).toEqual([{ user_count: 0 }]);
    hidden.send(socketRequests.visibility, { hidden: false });
    await countOn(hidden).toBe(1);
  });

  it("forgets a crashed process's visitors when its lease lapses", async () => {
    const model = await site.model();
    const socket = await enter(await site.guest(), model);
    await countOn(socket).toBe(1);
    await site.platform.db.transaction(async (tx) => {
      await tx
        .insertInto('presence_leases')
        .values({ node_id: 'crashed', expires_at: site.platform.clock.date(MINUTE) })
        .execute();
      await tx
        .insertInto('presence')
        .values({
          model_id: model.user.id,
          node_id: 'crashed',
          visitor_key: `user:${model.user.id}`,
          record: 'null',
        })
        .execute();
      await tx
        .updateTable('rooms')
        .set({ is_model_present: true })
        .where('model_id', '=', model.user.id)
        .execute();
    });
    await site.advance(2 * MINUTE);
    await expect.poll(() => statuses(socket)).toEqual(['offline', 'offline']);
    expect(await load(model, model.user.username)).toMatchObject({
      chatUserCount: 1,
      chat: { status: 'offline' },
    });
  });
});
