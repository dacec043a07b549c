import getPort from 'get-port';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { accountRoutes } from '#protocol/account/routes.ts';
import { roomEvents, roomRequests } from '#protocol/room/events.ts';
import { privateRoutes } from '#protocol/shows/routes.ts';
import {
  inviteEvents,
  tournamentEvents,
  versusEvents,
  versusRequests,
} from '#protocol/versus/events.ts';
import { tournamentRoutes, versusRoutes } from '#protocol/versus/routes.ts';
import { MINUTE } from '#server/platform/clock.ts';
import { createStorage } from '#server/testing/databases.ts';
import { codeOf, liveModel, roomOf, to } from '#server/testing/shows.ts';
import { ENGINES, startTestSite, type TestSite, type TestUser } from '#server/testing/site.ts';
import { joinLobby, joinRoom, type TestSocket } from '#server/testing/socket.ts';
import {
  battleOf,
  invite,
  pass,
  passUntil,
  rival,
  startRound,
  tip,
} from '#server/testing/versus.ts';
import { memberWith, startPrivate } from '#server/testing/video.ts';

const LONG = { timeout: 300_000 };

let site: TestSite;
beforeAll(async () => void (site = await startTestSite()));
afterAll(() => site.stop());

const save = (model: TestUser, body: object) => model.call(accountRoutes.saveSettings, { body });
const deskOf = (model: TestUser) => model.call(versusRoutes.desk, { query: {} });
const untilBattle = (model: TestUser, expected: object) =>
  expect.poll(() => battleOf(model, model)).toMatchObject(expected);
const chatOf = (viewer: TestUser, model: TestUser) =>
  viewer.call(versusRoutes.chat, { params: to(model).params });

async function seatIn(viewer: TestUser, model: TestUser): Promise<TestSocket> {
  const socket = await joinRoom(site, viewer, model.user.username);
  onTestFinished(async () => void (await socket.close()));
  return socket;
}

async function say(socket: TestSocket, message: string): Promise<void> {
  socket.send(roomRequests.message, { message, client_id: message });
  await socket.next(roomEvents.accepted);
}

describe('invitations', () => {
  test('they respect the three settings, in the list and in the call', LONG, async () => {
    const [first, second] = [await rival(site, { gender: 'm' }), await rival(site)];
    const isOffered = async (host: TestUser, guest: TestUser): Promise<boolean> =>
      (await deskOf(host)).candidates.some(({ username }) => username === guest.user.username);
    async function expectRefused(host: TestUser, guest: TestUser): Promise<void> {
      expect(await isOffered(host, guest)).toBe(false);
      expect(await codeOf(invite(host, guest))).toBe('versus_unavailable');
    }
    expect(await isOffered(first, second)).toBe(true);
    await expectRefused(first, first);

    await save(second, { versus_enabled: '0' });
    await expectRefused(first, second);
    expect(await codeOf(invite(second, first))).toBe('versus_off');

    await save(second, { versus_enabled: '1', versus_invite_gender_blocked: 'c,m' });
    await expectRefused(first, second);
    await expect(save(second, { versus_invite_gender_blocked: 'x' })).rejects.toThrow(/f, m, c/);

    // Of two rooms without viewers or tips, the one that started first is listed first.
    for (const model of [first, second])
      await save(model, { versus_invite_gender_blocked: 'c', versus_only_higher_in_sort: '1' });
    await expectRefused(second, first);
    await invite(first, second);
  });

  test(
    'one that is declined or ignored is rejected, and cannot be repeated at once',
    LONG,
    async () => {
      const [ada, eve, joy] = [await rival(site), await rival(site), await rival(site)];
      const lobby = await joinLobby(site, ada);
      const id = await invite(ada, eve);
      expect(await codeOf(invite(ada, joy))).toBe('versus_busy');
      await joy.call(versusRoutes.answer, { body: { id, isAccepted: false } });
      expect((await deskOf(eve)).invitation).toMatchObject({ id, isOwn: false });
      await eve.call(versusRoutes.answer, { body: { id, isAccepted: false } });
      expect(await lobby.next(inviteEvents.rejected)).toMatchObject({ reason: 'declined' });
      expect(await codeOf(invite(ada, eve))).toBe('versus_unavailable');

      const late = { body: { id: await invite(ada, joy), isAccepted: true } };
      await pass(site, 60);
      expect(await lobby.next(inviteEvents.rejected)).toMatchObject({ reason: 'expired' });
      expect(await codeOf(joy.call(versusRoutes.answer, late))).toBe('versus_invite_gone');
      await lobby.close();
    },
  );
});

describe('a round', () => {
  test('the most tokens wins after five minutes, and a rematch needs both', LONG, async () => {
    const [ada, eve, fan] = [await rival(site), await rival(site), await memberWith(site, 100)];
    await startRound(site, ada, eve);
    await tip(fan, ada, 5);
    await tip(fan, eve, 6);
    for (const model of [ada, eve])
      await model.call(versusRoutes.rematch, { body: { autoRestart: true } });
    await passUntil(site, ada, 'result');
    await untilBattle(ada, { result: { winner: 'opponent', reason: 'time' } });
    await tip(fan, ada, 50);
    await untilBattle(ada, { scores: { own: 5, opponent: 6 } });

    await pass(site, 20);
    await untilBattle(eve, { round: 2, scores: { own: 0, opponent: 0 }, wins: { own: 1 } });
    await ada.call(versusRoutes.giveUp, {});
    await pass(site, 20);
    await expect.poll(() => battleOf(ada, ada)).toBeNull();
  });

  test('an opponent who drops may come back within a minute, and then loses', LONG, async () => {
    const [ada, eve, fan] = [await rival(site), await rival(site), await memberWith(site, 100)];
    await startRound(site, ada, eve);
    await tip(fan, eve, 100);
    await eve.source.end('stopped');
    await untilBattle(ada, { phase: 'round', away: { own: false, opponent: true } });
    await pass(site, 20);
    const again = await site.stream.synthetic.goLive(eve.user.id);
    await pass(site, 45);
    await untilBattle(ada, { phase: 'round', away: { own: false, opponent: false } });

    await again.end('stopped');
    await untilBattle(ada, { away: { opponent: true } });
    await pass(site, 80);
    await expect
      .poll(async () => (await deskOf(ada)).recent)
      .toMatchObject([
        { scores: { own: 0, opponent: 100 }, result: { winner: 'own', reason: 'dropped' } },
      ]);
  });

  test('what is tipped and said in a private stays out of the battle', LONG, async () => {
    const [ada, eve, buyer] = [await rival(site), await rival(site), await memberWith(site, 200)];
    await startRound(site, ada, eve);
    await startPrivate(site, eve, buyer);
    await tip(buyer, eve, 40);
    await say(await seatIn(buyer, eve), 'just between us');
    await untilBattle(ada, { scores: { opponent: 0 }, away: { opponent: true } });
    expect((await chatOf(ada, ada)).history).toEqual([]);
    await buyer.call(privateRoutes.end, to(eve));
  });

  describe.each(ENGINES)('across a restart on %s', (engine) => {
    async function restartMidRound() {
      const [storage, port] = [await createStorage(engine), await getPort()];
      onTestFinished(storage.remove);
      const before = await startTestSite({ storage, port });
      const [ada, eve] = [await liveModel(before), await liveModel(before)];
      for (const model of [ada, eve]) await save(model, { versus_enabled: '1' });
      const fan = await memberWith(before, 100);
      await startRound(before, ada, eve);
      await tip(fan, ada, 7, 'sent-before-the-restart');
      await before.stop();
      const after = await startTestSite({ storage, port });
      onTestFinished(after.stop);
      return { after, ada, eve, fan };
    }

    test('the round goes on with its score if the models come back', LONG, async () => {
      const { after, ada, eve, fan } = await restartMidRound();
      for (const { user } of [ada, eve]) await after.stream.synthetic.goLive(user.id);
      await tip(fan, ada, 7, 'sent-before-the-restart');
      await tip(fan, eve, 3);
      await passUntil(after, ada, 'result');
      await untilBattle(ada, {
        scores: { own: 7, opponent: 3 },
        result: { winner: 'own', reason: 'time' },
      });
    });

    test('it is abandoned if neither does', LONG, async () => {
      const { after, ada } = await restartMidRound();
      await pass(after, 150);
      expect((await deskOf(ada)).recent).toMatchObject([
        { scores: { own: 7 }, result: { winner: null, reason: 'abandoned' } },
      ]);
    });
  });
});

describe('the shared chat', () => {
  test('lines cross over until a moderator of either room stops them', LONG, async () => {
    const [ada, eve, bob, kim] = [
      ...[await rival(site), await rival(site)],
      ...[await site.member(), await site.member()],
    ] as [TestUser, TestUser, TestUser, TestUser];
    const { username } = bob.user;
    await startRound(site, ada, eve);
    const [atAda, atEve] = [await seatIn(ada, ada), await seatIn(eve, eve)];
    const [ofBob, ofKim] = [await seatIn(bob, eve), await seatIn(kim, eve)];
    const saidIn = async (model: TestUser): Promise<string[]> =>
      (await chatOf(kim, model)).history.map(({ message }) => message);

    await say(ofBob, 'first');
    expect(await atAda.next(versusEvents.message)).toMatchObject({ username, room: 'opponent' });

    ofKim.send(versusRequests.moderate, { username, state: 'silenced', value: true });
    atAda.send(versusRequests.moderate, { username, state: 'silenced', value: true });
    await expect.poll(() => chatOf(ada, ada)).toMatchObject({ silencedUsernameList: [username] });
    expect(await chatOf(kim, ada)).toMatchObject({ silencedUsernameList: [] });
    await say(ofBob, 'second');
    expect([await saidIn(ada), await saidIn(eve)]).toEqual([['first'], ['first', 'second']]);

    atEve.send(versusRequests.moderate, { username, state: 'banned', value: true });
    expect(await atAda.next(versusEvents.clear)).toMatchObject({ username });
    expect([await saidIn(ada), await saidIn(eve)]).toEqual([[], []]);
    expect(await chatOf(eve, eve)).toMatchObject({ bannedUsernameList: [username] });
  });

  async function knownTo(viewer: TestUser, own: TestUser, opponent: TestUser): Promise<string> {
    const seat = await seatIn(viewer, own);
    await startRound(site, opponent, own);
    await say(await seatIn(opponent, opponent), 'from the other room');
    await say(await seatIn(own, own), 'from this room');
    await seat.next(versusEvents.message, ({ message }) => message === 'from this room');
    expect((await chatOf(own, own)).history).toHaveLength(2);
    const calls = [roomOf, battleOf, chatOf].map((read) => read(viewer, own));
    return JSON.stringify([seat.frames, await Promise.all(calls)]);
  }

  test('a viewer whom the opponent has banned reads nothing of their room', LONG, async () => {
    const [ada, eve, bob] = [await rival(site), await rival(site), await site.member()];
    const ban = { username: bob.user.username, state: 'banned', value: true };
    (await seatIn(eve, eve)).send(versusRequests.moderate, ban);
    await expect.poll(async () => (await chatOf(eve, eve)).bannedUsernameList).toHaveLength(1);
    expect(await knownTo(bob, ada, eve)).not.toContain('the other room');
  });

  test('one from a place that the opponent blocks does not even learn the name', LONG, async () => {
    // Everyone here comes from an unknown place, which any block covers. Only staff are exempt.
    const ada = await rival(site, { roles: ['SITE_MOD'] });
    const eve = await rival(site, { username: 'hidden_eve', blocked_countries: ['DE'] });
    expect(await knownTo(await site.member(), ada, eve)).not.toMatch(/hidden_eve|the other room/);
  });
});

describe('a tournament', () => {
  async function schedule(entrants: TestUser[]): Promise<{ id: number; admin: TestUser }> {
    const admin = await site.member({ roles: ['ADMIN'] });
    const at = (minutes: number) => ({
      body: {
        name: 'Friday cup',
        starts_at: site.platform.clock.date(minutes * MINUTE).toISOString(),
      },
    });
    expect(await codeOf(admin.call(tournamentRoutes.schedule, at(4)))).toBe('tournament_too_soon');
    const { id } = await admin.call(tournamentRoutes.schedule, at(5.5));
    for (const model of entrants)
      await model.call(tournamentRoutes.enter, { body: { id, isEntered: true } });
    return { id, admin };
  }

  test('it is single elimination, with a bye, a tie-break and no privates', LONG, async () => {
    const [ada, eve, joy] = [await rival(site), await rival(site), await rival(site)];
    const [absent, fan] = [await site.model(), await memberWith(site, 500)];
    const lobby = await joinLobby(site, fan);
    const { id } = await schedule([ada, eve, joy, absent]);
    const askPrivate = (model: TestUser) => codeOf(fan.call(privateRoutes.request, to(model)));

    await pass(site, 30);
    expect((await lobby.next(tournamentEvents.starting)).usernameList).toHaveLength(4);
    expect((await roomOf(fan, eve)).versusTournament).toMatchObject({ id, status: 'starting' });
    expect(await askPrivate(eve)).toBe('private_unavailable');

    await passUntil(site, eve, 'round');
    expect((await lobby.next(tournamentEvents.running)).usernameList).toHaveLength(3);
    expect(await battleOf(ada, ada)).toBeNull();
    expect(await askPrivate(ada)).toBe('private_unavailable');
    await tip(fan, joy, 10);
    await tip(fan, eve, 10);
    await passUntil(site, ada, 'round');
    expect((await roomOf(fan, ada)).versus?.username).toBe(joy.user.username);
    expect((await roomOf(fan, eve)).versusTournament).toBeNull();
    expect(await askPrivate(eve)).toBe('ok');
    await ada.call(versusRoutes.giveUp, {});

    const board = await fan.call(tournamentRoutes.leaderboard, { params: { id } });
    expect(board.tournament?.status).toBe('finished');
    expect(board.standings.map((one) => [one.place, one.model?.username, one.wins])).toEqual([
      [1, joy.user.username, 2],
      [2, ada.user.username, 0],
      [3, eve.user.username, 0],
      [null, absent.user.username, 0],
    ]);
    expect(await fan.call(tournamentRoutes.current, {})).toEqual(board);
    const unknown = fan.call(tournamentRoutes.leaderboard, { params: { id: id + 100 } });
    expect(await codeOf(unknown)).toBe('tournament_not_found');
    await lobby.close();
  });

  test('calling it off ends its battles and frees the rooms', LONG, async () => {
    const [ada, eve, late] = [await rival(site), await rival(site), await site.model()];
    const { id, admin } = await schedule([ada, eve]);
    await passUntil(site, ada, 'round');
    const entry = late.call(tournamentRoutes.enter, { body: { id, isEntered: true } });
    expect(await codeOf(entry)).toBe('tournament_closed');
    await admin.call(tournamentRoutes.cancel, { body: { id } });
    expect(await roomOf(admin, ada)).toMatchObject({ versus: null, versusTournament: null });
    expect((await deskOf(ada)).recent[0]?.result).toEqual({ winner: null, reason: 'called_off' });
  });
});
