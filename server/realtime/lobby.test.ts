import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { accountEvents } from '#protocol/account/events.ts';
import { accountRoutes } from '#protocol/account/routes.ts';
import { lobbyEvents, socketEvents } from '#protocol/realtime/events.ts';
import { lobbyRequests, socketRequests } from '#protocol/realtime/requests.ts';
import { roomRoutes } from '#protocol/room/routes.ts';
import { statusUpdate } from '#protocol/room/status.ts';
import { DAY } from '../platform/clock.ts';
import { channels } from '../platform/outbox.ts';
import { ENGINES, startTestSite, TEST_PASSWORD } from '../testing/site.ts';
import { joinLobby, openSocket } from '../testing/socket.ts';

describe.each(ENGINES)('the lobby socket on %s', (engine) => {
  let site;
  beforeAll(
    async () =>
      void (site = await startTestSite({ engine, env: { FOOTLIGHT_REPLAY_EVENTS: '20' } })),
  );
  afterAll(() => site.stop());

  const tell = (userId, messages, audience) =>
    site.platform.db.transaction(async (tx) => {
      for (const message of messages) {
        site.platform.outbox.publish(
          tx,
          channels.user(userId),
          lobbyEvents.toUser,
          { message },
          audience,
        );
      }
    });
  const heard = (socket) => socket.all(lobbyEvents.toUser).map(({ message }) => message);
  const upTo = (socket, last) => socket.next(lobbyEvents.toUser, ({ message }) => message === last);
  const cursorsOf = (socket) => socket.all(socketEvents.caughtUp)[0].cursors;
  const setSubject = (model, subject) => model.call(roomRoutes.setSubject, { body: { subject } });

  it('names its version first, and answers frames that were sent without waiting', async () => {
    const [member, model] = [await site.member(), await site.model({ username: 'Mixed_Case' })];
    const token = (await member.identity()).user.node_token;
    const socket = await openSocket(`${site.url}/ws`);
    socket.send(socketRequests.authorize, { token, version: 42 });
    socket.send(lobbyRequests.discover, { room: 'mixed_case' });
    await socket.next(lobbyEvents.discovered);

    expect(socket.frames.map((frame) => JSON.parse(frame))).toEqual([
      ['v3.client.version', { version: site.platform.version }],
      [
        'v3.authorize.success',
        {
          success: true,
          resumed: false,
          user: { username: member.user.username, is_guest: false, socket_id: expect.any(String) },
        },
      ],
      ['v3.authorize.caught_up', { cursors: { site: 0, user: 0 } }],
      [
        'v3.lobby.discovered',
        {
          room: 'mixed_case',
          url: `${site.url.replace('http', 'ws')}/ws/room/${model.user.username}`,
        },
      ],
    ]);
  });

  it('refuses a bad token, and then admits the same socket as a guest', async () => {
    const socket = await openSocket(`${site.url}/ws`);
    socket.send(lobbyRequests.discover, { room: 'any' });
    expect(await socket.next(socketEvents.refused)).toMatchObject({ errorType: 'not_authorized' });
    socket.send(socketRequests.authorize, { token: 'made.up' });
    expect(await socket.next(socketEvents.authorizeFailed)).toMatchObject({
      errorType: 'invalid_token',
    });
    socket.send(socketRequests.authorize, {});
    expect((await socket.next(socketEvents.authorized)).user).toMatchObject({
      is_guest: true,
      username: expect.stringMatching(/^guest_/),
    });
    socket.send(socketRequests.authorize, {});
    expect(await socket.next(socketEvents.refused)).toMatchObject({
      errorType: 'already_authorized',
    });
  });

  it('answers for a room that blocks the visitor as for one that does not exist', async () => {
    const model = await site.model({ blocked_countries: ['DE'] });
    const socket = await joinLobby(site, await site.member());
    socket.send(lobbyRequests.discover, { room: model.user.username });
    socket.send(lobbyRequests.discover, { room: 'nobody_here' });
    const [blocked, unknown] = [
      await socket.next(socketEvents.refused),
      await socket.next(socketEvents.refused),
    ];
    expect(unknown).toMatchObject({ errorType: 'room_not_found', room: 'nobody_here' });
    expect(blocked).toEqual({ ...unknown, room: model.user.username });
  });

  it("delivers a user's events to each of their tabs, to nobody else, and only on commit", async () => {
    const [ann, bob] = [await site.member(), await site.member()];
    const tabs = [await joinLobby(site, ann), await joinLobby(site, ann, { compact: true })];
    const other = await joinLobby(site, bob);
    const failing = site.platform.db.transaction(async (tx) => {
      site.platform.outbox.publish(tx, channels.user(ann.user.id), lobbyEvents.toUser, {
        message: 'undone',
      });
      throw new Error('rolled back');
    });
    await expect(failing).rejects.toThrow('rolled back');
    await tell(ann.user.id, ['one', 'two']);
    await tell(bob.user.id, ['other']);

    for (const tab of tabs) {
      expect(await upTo(tab, 'two')).toEqual({ message: 'two', feed: 'user', seq: 2 });
      expect(heard(tab)).toEqual(['one', 'two']);
    }
    await upTo(other, 'other');
    expect(heard(other)).toEqual(['other']);
    expect(tabs.map((tab) => JSON.parse(tab.frames.at(-1)).map(Array.isArray))).toEqual([
      [false, false],
      [true, true],
    ]);
  });

  it('replays what was missed, checking the audience again', async () => {
    const member = await site.member();
    await tell(member.user.id, ['before']);
    const first = await joinLobby(site, member);
    await first.close();
    await tell(member.user.id, ['one']);
    await tell(member.user.id, ['for another login'], { loginId: 'other' });
    await tell(member.user.id, ['two']);

    const second = await joinLobby(site, member, { cursors: cursorsOf(first) });
    await tell(member.user.id, ['live']);
    await upTo(second, 'live');
    expect(second.all(socketEvents.authorized)[0].resumed).toBe(true);
    expect(heard(second)).toEqual(['one', 'two', 'live']);
    expect(second.all(accountEvents.settings)).toEqual([]);
  });

  it('sends a snapshot for a cursor that is from the future, too far back, or pruned', async () => {
    const member = await site.member({ settings: JSON.stringify({ volume_tip: '5' }) });
    await tell(member.user.id, Array(21).fill('missed'));
    async function expectSnapshot(user) {
      const socket = await joinLobby(site, member, { cursors: { site: 0, user } });
      expect(socket.all(socketEvents.authorized)[0].resumed).toBe(false);
      expect(socket.all(accountEvents.settings)[0].settings.volume_tip).toBe('5');
      expect([heard(socket), cursorsOf(socket).user]).toEqual([[], 21]);
    }
    await expectSnapshot(22);
    await expectSnapshot(0);
    expect(heard(await joinLobby(site, member, { cursors: { site: 0, user: 20 } }))).toEqual([
      'missed',
    ]);
    await site.advance(DAY + 1000);
    await expectSnapshot(20);
  });

  it('finds events by itself when the bus loses its message', async () => {
    const member = await site.member();
    const socket = await joinLobby(site, member);
    const { bus } = site.platform;
    const { publish } = bus;
    bus.publish = () => {};
    await tell(member.user.id, ['unannounced']).finally(() => (bus.publish = publish));
    expect(await upTo(socket, 'unannounced')).toMatchObject({ seq: 1 });
  });

  it('sends status updates between start and stop, of rooms that the visitor may see', async () => {
    const [open, blocking] = [await site.model(), await site.model({ blocked_countries: ['DE'] })];
    const member = await site.member();
    const [socket, staff] = [
      await joinLobby(site, member),
      await joinLobby(site, await site.member({ roles: ['SITE_MOD'] })),
    ];
    const subjects = (one) => one.all(statusUpdate).map(({ subject }) => subject);
    await setSubject(open, 'too early');
    for (const one of [socket, staff]) {
      one.send(lobbyRequests.startStatus);
      await one.next(lobbyEvents.statusStarted);
    }
    await setSubject(blocking, 'hidden');
    await setSubject(open, 'shown');
    const { seq } = await socket.next(statusUpdate);
    socket.send(lobbyRequests.stopStatus);
    socket.send(lobbyRequests.discover, { room: open.user.username });
    await socket.next(lobbyEvents.discovered);
    await setSubject(blocking, 'hidden again');
    await setSubject(open, 'missed');
    await expect.poll(() => subjects(staff)).toEqual(['hidden', 'shown', 'hidden again', 'missed']);
    expect(subjects(socket)).toEqual(['shown']);

    socket.send(lobbyRequests.startStatus, { cursor: seq });
    await expect.poll(() => subjects(socket)).toEqual(['shown', 'missed']);
    expect(socket.frames.join()).not.toContain(blocking.user.username);
  });

  it('lets only site moderators send a message to a user', async () => {
    const member = await site.member();
    const [socket, staff] = [
      await joinLobby(site, member),
      await joinLobby(site, await site.member({ roles: ['SITE_MOD'] })),
    ];
    socket.send(lobbyRequests.toUser, { username: member.user.username, message: 'forged' });
    expect(await socket.next(socketEvents.refused)).toMatchObject({ errorType: 'forbidden' });
    staff.send(lobbyRequests.toUser, { username: member.user.username, message: 'official' });
    await upTo(socket, 'official');
    expect(heard(socket)).toEqual(['official']);
  });

  it('says v3.logout once and then closes, for the login that ended and no other', async () => {
    const member = await site.member();
    const elsewhere = await site.guest();
    await elsewhere.logIn(member.user.username, TEST_PASSWORD);
    const [leaving, staying] = [await joinLobby(site, member), await joinLobby(site, elsewhere)];
    await member.call(accountRoutes.logout, {});
    expect(await leaving.closed).toBe(4401);
    expect(leaving.all(accountEvents.logout)).toHaveLength(1);
    await tell(member.user.id, ['still here']);
    await upTo(staying, 'still here');
    expect(staying.all(accountEvents.logout)).toEqual([]);
  });

  it('cuts a user who is suspended, and keeps them out', async () => {
    const member = await site.member();
    const socket = await joinLobby(site, member);
    const { db, clock } = site.platform;
    await db.transaction((tx) =>
      site.account.updateUser(tx, member.user.id, { suspended_until: clock.date(DAY) }),
    );
    expect(await socket.closed).toBe(4403);
    expect(socket.all(socketEvents.authorizeFailed)).toMatchObject([{ errorType: 'suspended' }]);
    const again = await openSocket(`${site.url}/ws`);
    again.send(socketRequests.authorize, { token: (await member.identity()).user.node_token });
    expect(await again.next(socketEvents.authorizeFailed)).toMatchObject({
      errorType: 'suspended',
    });
  });

  it('tells every page to refresh', async () => {
    const socket = await joinLobby(site, await site.guest());
    await site.platform.db.transaction(async (tx) => site.realtime.refreshPages(tx));
    expect(await socket.next(lobbyEvents.refresh)).toEqual({ feed: 'site', seq: 1 });
  });

  it('announces a restart before it stops', async () => {
    const socket = await joinLobby(site, await site.guest());
    await site.stop();
    expect(await socket.closed).toBe(1012);
    expect(socket.messages.at(-1)).toEqual(['v3.lobby.restarting', {}]);
  });
});
