import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { appEvents } from '#protocol/apps/events.ts';
import { appRoutes, feedRoutes } from '#protocol/apps/routes.ts';
import { roomEvents } from '#protocol/room/events.ts';
import { limitedRoutes } from '#protocol/shows/routes.ts';
import { MINUTE, SECOND } from '#server/platform/clock.ts';
import { firstOption, start, tip } from '#server/testing/apps.ts';
import { codeOf, expectSettled, liveModel, roomOf, tokensOf } from '#server/testing/shows.ts';
import { SOME_ENGINES } from '#server/testing/databases.ts';
import { startTestSite } from '#server/testing/site.ts';
import { joinRoom } from '#server/testing/socket.ts';
import { memberWith } from '#server/testing/video.ts';

describe.each(SOME_ENGINES)('room apps on %s', (engine) => {
  let site;
  beforeAll(async () => void (site = await startTestSite({ engine })));
  afterAll(() => site.stop());
  const pair = async () => [await liveModel(site), await memberWith(site, 1000)];

  test('racing and repeated tips move a goal once each, and a tie keeps the king', async () => {
    const [model, member] = await pair();
    const rival = await memberWith(site, 1000);
    await start(model, 'tip-goal');
    const socket = await joinRoom(site, rival, model.user.username);
    await Promise.all(
      Array.from({ length: 40 }, (_, index) =>
        tip(member, model, 10, undefined, `key ${index % 20}`),
      ),
    );
    await tip(rival, model, 10);
    await socket.next(appEvents.panels, ({ app_panel }) => app_panel?.row2_value === '210 / 500');
    expect(await roomOf(rival, model)).toMatchObject({
      koth: { username: member.user.username, tip: 10 },
      chat: { installedAppId: 1 },
    });
    await tip(rival, model, 11);
    await socket.next(appEvents.king, ({ username }) => username === rival.user.username);
    await model.source.end('stopped');
    await socket.next(appEvents.king, ({ tip }) => tip === 0);
    await socket.close();
  });

  test('a made-up, outdated or underpaid choice costs nothing, and one card sells once', async () => {
    const [model, member] = await pair();
    await start(model, 'scratchoff');
    const outdated = await firstOption(model);
    await start(model, 'scratchoff');
    const card = await firstOption(model);
    const refused = await Promise.all(
      [
        [30, 'x'],
        [30, { prize: 0 }],
        [30, outdated],
        [29, card],
      ].map(([amount, data]) => tip(member, model, amount, data)),
    );
    expect(refused).toEqual([...Array(3).fill('app_choice_unknown'), 'price_changed']);
    const raced = await Promise.all([1, 2, 3, 4, 5].map(() => tip(member, model, 30, card)));
    expect(raced.filter((code) => code === 'ok')).toHaveLength(1);
    expect(
      (await roomOf(member, model)).scratchoff.data.filter((one) => one !== null),
    ).toHaveLength(1);
    expect((await member.call(appRoutes.games, {})).rooms).toMatchObject([
      { username: model.user.username, appId: 66 },
    ]);

    await model.source.end('stopped');
    expect(await tip(member, model, 30, await firstOption(model))).toBe('app_paused');
    expect(await tokensOf(member)).toBe(970);
    await expect(start(model, 'tip-goal', { target: 0 })).rejects.toMatchObject({
      details: { field: 'target' },
    });
  });

  test('modules run beside one app, and a menu item reaches the chat exactly as written', async () => {
    const [model, member] = await pair();
    const label = "L'été 1/2 <3 & more";
    await start(model, 'tip-goal');
    await start(model, 'tip-menu', { items: [{ label, tokens: 7 }] });
    await start(model, 'announce');
    await start(model, 'multi-goal');
    expect((await roomOf(member, model)).chat).toMatchObject({
      installedAppId: 63,
      installedModuleIdList: [57, 74],
    });
    const socket = await joinRoom(site, member, model.user.username);
    await tip(member, model, 7, await firstOption(model));
    expect(await socket.next(roomEvents.notice)).toMatchObject({
      type: 'tip_menu',
      message: `${member.user.username} tipped for ${label}`,
    });
    await site.advance(5 * MINUTE);
    expect(await socket.next(roomEvents.notice)).toMatchObject({
      message: 'Be kind to each other.',
    });
    await socket.close();
  });

  test('a golden ticket outlasts a show that is called off, and admits to one that is not', async () => {
    const [model, member] = await pair();
    const slice = { label: 'A seat', weight: 1, isGolden: true };
    await start(model, 'spin-the-wheel', { slices: [slice, slice] });
    await tip(member, model, 35, await firstOption(model));
    async function hasTicket() {
      const terms = {
        ticket_price: 40,
        recording_price: 0,
        limited_message: '',
        minutes: 1,
        refund_joined_minute_before_end: 0,
      };
      await model.call(limitedRoutes.open, { body: terms });
      return (await roomOf(member, model)).limited.purchased_ticket;
    }
    expect(await hasTicket()).toBe(true);
    expect(await tip(member, model, 35, await firstOption(model))).toBe('app_paused');
    await model.call(limitedRoutes.end, {});

    expect(await hasTicket()).toBe(true);
    await model.call(limitedRoutes.start, {});
    await expect.poll(async () => (await roomOf(member, model)).mode).toBe('limited');
    await expect.poll(async () => (await roomOf(member, model)).chat.status).toBe('limited');
    for (let check = 0; check < 4; check++) await site.advance(10 * SECOND);
    await model.call(limitedRoutes.end, {});
    expect((await roomOf(member, model)).chat.installedAppId).toBe(51);
    expect([await hasTicket(), await tokensOf(member)]).toEqual([false, 965]);
    await expectSettled(site, member);
  });

  test('the manual’s bot misses no tip, until its token is revoked', async () => {
    const [model, member] = await pair();
    const [{ token }, overlay] = await Promise.all(
      ['events', 'overlay'].map((scope) => model.call(feedRoutes.issue, { body: { scope } })),
    );
    await tip(member, model, 1);
    const { cursor } = await model.call(feedRoutes.events, { query: { token } });
    await tip(member, model, 2);
    expect(await codeOf(model.call(feedRoutes.events, { query: { token: overlay.token } }))).toBe(
      'feed_token_wrong',
    );
    expect(
      (await model.call(feedRoutes.overlay, { query: { token: overlay.token } })).king.tip,
    ).toBe(2);

    const [, script] = /```js\n([^]*?)```/.exec(readFileSync('docs/apps.md', 'utf8'))!;
    const bot = spawn(process.execPath, ['--input-type=module', '-e', script], {
      env: { SITE: site.url, TOKEN: token, CURSOR: `${cursor}` },
    });
    onTestFinished(() => void bot.kill());
    let output = '';
    for (const stream of [bot.stdout, bot.stderr]) stream.on('data', (text) => (output += text));
    await expect.poll(() => output).toContain('tipped 2');
    await tip(member, model, 3);
    await expect.poll(() => output.match(/\d+$/gm)).toEqual(['2', '3']);

    const { tokens } = await model.call(feedRoutes.tokens, {});
    await model.call(feedRoutes.revoke, { params: tokens.find(({ scope }) => scope === 'events') });
    await expect.poll(() => output).toContain('wrong or revoked');
  });
});
