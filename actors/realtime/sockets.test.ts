import { afterAll, afterEach, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { WebSocket } from 'ws';
import { createActor, waitFor } from 'xstate';
import { startApp } from '#actors/shell/root.ts';
import { accountRoutes } from '#protocol/account/routes.ts';
import { lobbyEvents, socketEvents } from '#protocol/realtime/events.ts';
import { roomEvents, roomRequests } from '#protocol/room/events.ts';
import { roomRoutes } from '#protocol/room/routes.ts';
import { tipEvents } from '#protocol/tips/events.ts';
import { tipRoutes } from '#protocol/tips/routes.ts';
import { DAY } from '#server/platform/clock.ts';
import { channels } from '#server/platform/outbox.ts';
import { ENGINES, startTestSite, TEST_PASSWORD } from '#server/testing/site.ts';
import { onSocketEvent, sendOn, whenJoined } from './events.ts';
import { bindRoomSocket } from './room.ts';
import { followRoomStatuses } from './statuses.ts';

/** Room for a few lines, all that a tip sets off, and the changes of presence around them. */
const REPLAYED = 30;

const joined = (socket) => waitFor(socket, (snapshot) => snapshot.hasTag('joined'));
const left = (socket) => waitFor(socket, (snapshot) => !snapshot.hasTag('joined'));

describe.each(ENGINES)("the client's sockets against a server on %s", (engine) => {
  let site;
  beforeAll(async () => {
    site = await startTestSite({
      engine,
      env: { FOOTLIGHT_PRESENCE_MS: '20', FOOTLIGHT_REPLAY_EVENTS: String(REPLAYED) },
    });
  });
  afterEach(() => site.realtime.dropSockets());
  afterAll(async () => {
    vi.unstubAllGlobals();
    await site.stop();
  });

  /** The real root actor, in the little of a browser that it needs. */
  async function openTab(client, version = site.platform.version) {
    const window = new EventTarget();
    const document = Object.assign(new EventTarget(), {
      hidden: false,
      documentElement: { dataset: {} },
    });
    const location = { href: site.url, host: 'test', search: '', reload: vi.fn() };
    const globals = { WebSocket, document, location };
    for (const name of ['addEventListener', 'removeEventListener'])
      globals[name] = window[name].bind(window);
    for (const [name, value] of Object.entries(globals)) vi.stubGlobal(name, value);
    vi.spyOn(console, 'debug').mockImplementation(() => {});

    const app = startApp({
      api: client.call,
      version,
      navigate() {},
      showLanguage: async () => {},
      describeFailure: String,
    });
    onTestFinished(() => void app.root.stop());
    await expect.poll(() => app.root.system.get('lobbySocket')).toBeDefined();
    await joined(app.lobby);
    return { app, window, document, location };
  }

  function enter(app, room) {
    const socket = createActor(bindRoomSocket(app), { input: { room } }).start();
    onTestFinished(() => void socket.stop());
    const [shown, names] = [[], []];
    onSocketEvent(socket, socketEvents.authorized, ({ user }) => names.push(user.username));
    onSocketEvent(socket, roomEvents.history, ({ messages }) =>
      shown.splice(0, Infinity, ...messages.map(({ message }) => message)),
    );
    onSocketEvent(socket, roomEvents.message, ({ message }) => shown.push(message));
    onSocketEvent(socket, tipEvents.received, ({ tokens }) => shown.push(tokens));
    return { socket, shown, names };
  }

  const say = ({ user }, model, text) =>
    site.room.say(
      { user, loginId: null, name: user.username, ip: '', place: { country: null } },
      model.user,
      text,
    );
  const publish = (channel, event, payload) =>
    site.platform.db.transaction(async (tx) =>
      site.platform.outbox.publish(tx, channel, event, payload),
    );
  const toastsOf = (app) => JSON.stringify(app.toasts.getSnapshot().context);

  async function whileCutOff(socket, act) {
    // A socket that is cut while still joining has no cursor, and gets a snapshot in place of a replay.
    await waitFor(socket, ({ context }) => Object.keys(context.cursors).length > 0);
    site.realtime.dropSockets(600);
    await left(socket);
    await act();
    await site.advance(600_000);
    await joined(socket);
  }

  it('shows what was said and tipped during an outage once and in order, and chats on', async () => {
    const [model, talker] = [await site.model(), await site.member()];
    await site.platform.db.transaction((tx) =>
      site.ledger.grant(tx, { userId: talker.user.id, tokens: 25, reason: 'test' }),
    );
    await say(talker, model, 'earlier');
    const { app } = await openTab(await site.member());
    const { socket, shown } = enter(app, model.user.username);
    await say(talker, model, 'seen');
    await expect.poll(() => shown).toEqual(['earlier', 'seen']);

    await whileCutOff(socket, async () => {
      expect(sendOn(socket, roomRequests.message, { message: 'unsent' })).toBe(false);
      await say(talker, model, 'one');
      await say(talker, model, 'two');
      await talker.call(tipRoutes.send, {
        params: { recipient: model.user.username },
        body: { amount: 25 },
      });
      await say(talker, model, 'three');
    });
    expect(sendOn(socket, roomRequests.message, { message: 'back' })).toBe(true);
    await expect.poll(() => shown).toEqual(['earlier', 'seen', 'one', 'two', 25, 'three', 'back']);
  });

  it("follows rooms' statuses across an outage, and says when some were lost", async () => {
    const model = await site.model();
    const setSubject = (subject) => model.call(roomRoutes.setSubject, { body: { subject } });
    const { app } = await openTab(await site.guest());
    const heard = [];
    const started = new Promise((resolve) =>
      onSocketEvent(app.lobby, lobbyEvents.statusStarted, resolve),
    );
    followRoomStatuses(app.lobby, {
      onUpdate: ({ subject }) => heard.push(subject),
      onGap: () => heard.push('gap'),
    });
    await started;
    await whileCutOff(app.lobby, () => setSubject('missed'));
    await expect.poll(() => heard).toEqual(['missed']);
    await whileCutOff(app.lobby, async () => {
      for (let n = 0; n <= REPLAYED; n++) await setSubject(`lost ${n}`);
    });
    await expect.poll(() => heard).toEqual(['missed', 'gap']);
  });

  it('joins again as the member after a login, and as a guest after the login ends', async () => {
    const [model, member, browser] = [await site.model(), await site.member(), await site.guest()];
    const { app } = await openTab(browser);
    const { socket, names } = enter(app, model.user.username);
    await joined(socket);
    await browser.logIn(member.user.username, TEST_PASSWORD);
    app.auth.send({ type: 'auth.reload' });
    await expect
      .poll(() => names)
      .toEqual([expect.stringMatching(/^guest_/), member.user.username]);
    await browser.call(accountRoutes.logout, {});
    await expect.poll(() => names.at(-1)).toBe(names[0]);
  });

  it('fetches a new token when its own has expired', async () => {
    const member = await site.member();
    const { app } = await openTab(member);
    const names = [];
    onSocketEvent(app.lobby, socketEvents.authorized, ({ user }) => names.push(user.username));
    const oldToken = app.identity().user.node_token;
    await whileCutOff(app.lobby, () => site.advance(DAY));
    expect(names).toEqual([member.user.username]);
    expect(app.identity().user.node_token).not.toBe(oldToken);
  });

  it('stops at a denial, and joins once the age check is passed', async () => {
    const [model, member] = [await site.model(), await site.member({ age_verified_at: null })];
    const { app } = await openTab(member);
    const [missing, { socket }] = [enter(app, 'nobody').socket, enter(app, model.user.username)];
    await expect
      .poll(() => [missing, socket].map((one) => one.getSnapshot().context.denial))
      .toEqual(['room_not_found', 'age_verification_required']);
    await site.platform.db.transaction((tx) =>
      site.account.updateUser(tx, member.user.id, { age_verified_at: new Date() }),
    );
    app.auth.send({ type: 'auth.reload' });
    expect((await joined(socket)).context.denial).toBeNull();
  });

  it('offers a reload for another version, and refreshes only once the page is released', async () => {
    const member = await site.member();
    const { app, location } = await openTab(member, 'older');
    expect(toastsOf(app)).toContain('newVersion');
    const release = app.holdPage();
    const refreshed = new Promise((resolve) => app.onLobbyEvent(lobbyEvents.refresh, resolve));
    await publish(channels.site(), lobbyEvents.refresh, {});
    await refreshed;
    expect(location.reload).not.toHaveBeenCalled();
    release();
    expect(location.reload).toHaveBeenCalledOnce();
  });

  it('only logs an event that it does not know, and drops one that is malformed', async () => {
    const member = await site.member();
    const { app } = await openTab(member);
    const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
    onTestFinished(() => warn.mockRestore());
    const unchecked = (name) => ({ name, payload: { parse: (payload) => payload } });
    const mine = channels.user(member.user.id);
    await publish(mine, unchecked('v4.future'), {});
    await publish(mine, unchecked(lobbyEvents.toUser.name), { message: 5 });
    await publish(mine, lobbyEvents.toUser, { message: 'From the staff' });
    await expect.poll(() => toastsOf(app)).toContain('From the staff');
    expect(console.debug).toHaveBeenCalledWith(expect.stringContaining('v4.future'));
    expect(warn).toHaveBeenCalledOnce();
  });

  it('reports a hidden tab, restarts what it follows after a drop, and leaves when stopped', async () => {
    const model = await site.model();
    const { app, document, window } = await openTab(await site.member());
    const { socket } = enter(app, model.user.username);
    const counts = [];
    onSocketEvent(socket, roomEvents.userList, ({ count }) => counts.push(count));
    whenJoined(socket, () => sendOn(socket, roomRequests.startUserList, {}));
    await expect.poll(() => counts).toEqual([1]);
    window.dispatchEvent(new Event('offline'));
    await expect.poll(() => counts).toEqual([1, 1]);

    Object.assign(document, { hidden: true }).dispatchEvent(new Event('visibilitychange'));
    await expect
      .poll(() => site.platform.metrics.getSingleMetricAsString('footlight_sockets'))
      .toContain('{kind="room",tab="hidden"} 1');
    socket.stop();
    const load = () =>
      model.call(roomRoutes.load, { params: { username: model.user.username }, query: {} });
    await expect.poll(load).toMatchObject({ chatUserCount: 0 });
  });
});
