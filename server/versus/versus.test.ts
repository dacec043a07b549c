import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { browseRoutes } from '#protocol/browse/routes.ts';
import { inviteEvents, versusEvents } from '#protocol/versus/events.ts';
import { versusRoutes } from '#protocol/versus/routes.ts';
import { codeOf, expectSettled, roomOf, tokensOf } from '#server/testing/shows.ts';
import { ENGINES, startTestSite, type TestSite } from '#server/testing/site.ts';
import { joinLobby, joinRoom } from '#server/testing/socket.ts';
import { battleOf, invite, pass, rival, startRound, tip } from '#server/testing/versus.ts';
import { memberWith } from '#server/testing/video.ts';

describe.each(ENGINES)('on %s', (engine) => {
  let site: TestSite;
  beforeAll(async () => void (site = await startTestSite({ engine })));
  afterAll(() => site.stop());

  test('a battle goes from an invitation to a result, and the lists follow', async () => {
    const [ada, eve, fan] = [await rival(site), await rival(site), await memberWith(site, 100)];
    const listed = async (path: string): Promise<string[]> => {
      const { userList } = await fan.call(
        { ...browseRoutes.list, path: `/browse/react/${path}` },
        { query: {} },
      );
      return userList.map(({ username }) => username).sort();
    };
    const [lobby, seat] = [
      await joinLobby(site, eve),
      await joinRoom(site, fan, eve.user.username),
    ];

    const id = await invite(ada, eve);
    expect(await lobby.next(inviteEvents.received)).toMatchObject({ username: ada.user.username });
    const accept = { body: { id, isAccepted: true } };
    expect(await codeOf(ada.call(versusRoutes.answer, accept))).toBe('versus_invite_gone');
    await eve.call(versusRoutes.answer, accept);
    await lobby.next(inviteEvents.accepted);
    expect((await roomOf(fan, eve)).versus).toEqual({ id, username: ada.user.username });
    expect(await listed('girls/versus')).toEqual([ada.user.username, eve.user.username].sort());

    await pass(site, 10);
    expect(await seat.next(versusEvents.started)).toMatchObject({ id, phase: 'round' });
    await tip(fan, ada, 30);
    await tip(fan, eve, 20);
    await seat.next(
      versusEvents.update,
      ({ scores }) => scores.own === 20 && scores.opponent === 30,
    );

    await ada.call(versusRoutes.giveUp, {});
    expect((await seat.next(versusEvents.ended)).result).toEqual({
      winner: 'own',
      reason: 'gave_up',
    });
    await pass(site, 20);
    await expect.poll(async () => (await roomOf(fan, eve)).versus).toBeNull();
    expect(await listed('girls/versus')).toEqual([]);
    expect(await listed('girls/versus-leaderboard')).toEqual([eve.user.username]);
    await Promise.all([lobby.close(), seat.close()]);
  });

  test('concurrent and repeated tips move a score once each, and refused ones not at all', async () => {
    const [ada, eve] = [await rival(site), await rival(site)];
    const fans = [
      await memberWith(site, 30),
      await memberWith(site, 30),
      await memberWith(site, 30),
    ];
    await startRound(site, ada, eve);

    const sent = fans.flatMap((fan, number) =>
      [ada, eve, ada, eve].flatMap((model, turn) => {
        const send = () => tip(fan, model, turn + 1, `tip-${number}-${turn}-of-a-battle`);
        return [send(), send()];
      }),
    );
    const tooMuch = Promise.all(fans.map((fan) => codeOf(tip(fan, eve, 31))));
    await Promise.all(sent);
    expect(new Set(await tooMuch)).toEqual(new Set(['not_enough_tokens']));

    expect((await battleOf(ada, ada))?.scores).toEqual({ own: 12, opponent: 18 });
    expect(await Promise.all(fans.map(tokensOf))).toEqual([20, 20, 20]);
    await expectSettled(site, ...fans);
  });

  test('of invitations that cross, one stands', async () => {
    const [ada, eve, joy] = [await rival(site), await rival(site), await rival(site)];
    const codes = await Promise.all(
      [invite(ada, eve), invite(eve, ada), invite(joy, eve), invite(ada, joy)].map(codeOf),
    );
    expect(codes.filter((code) => code === 'ok')).toHaveLength(1);
  });
});
