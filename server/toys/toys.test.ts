import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { listAt } from '#protocol/browse/routes.ts';
import { roomModerationRoutes } from '#protocol/moderation/room-routes.ts';
import { socketEvents } from '#protocol/realtime/events.ts';
import { toyEvents, toyRequests } from '#protocol/toys/events.ts';
import { SIMULATED_DEVICE } from '#protocol/toys/records.ts';
import { toyRoutes } from '#protocol/toys/routes.ts';
import { SECOND } from '#server/platform/clock.ts';
import { firstOption, plugIn, start, tip } from '#server/testing/apps.ts';
import { SOME_ENGINES } from '#server/testing/databases.ts';
import { expectSettled, liveModel, roomOf, to, tokensOf } from '#server/testing/shows.ts';
import { startTestSite } from '#server/testing/site.ts';
import { joinRoom } from '#server/testing/socket.ts';
import { memberWith, startPrivate } from '#server/testing/video.ts';

const TWO_MINUTES = { minutes: 2, pricePerMinute: 60 };

async function toyRoom(site, ...slugs) {
  const model = await liveModel(site);
  for (const slug of slugs) await start(model, slug);
  const desk = await plugIn(site, model);
  const sockets = [desk];
  onTestFinished(async () => void (await Promise.all(sockets.map((one) => one.close()))));
  return {
    ...{ model, desk },
    nextMotion: async () => (await desk.next(toyEvents.vibrate, ({ motion }) => !!motion)).motion,
    async viewer(tokens = 1000) {
      const member = await memberWith(site, tokens);
      const socket = await joinRoom(site, member, model.user.username);
      sockets.push(socket);
      return { ...member, socket };
    },
    /** The console goes on beating meanwhile. */
    async wait(seconds) {
      for (let left = seconds; left > 0; left -= 10) {
        await site.advance(Math.min(left, 10) * SECOND);
        await desk.beat();
      }
    },
  };
}

async function queue({ socket }, terms = TWO_MINUTES) {
  socket.send(toyRequests.join, terms);
  await socket.next(toyEvents.joined);
}

async function refusalOf({ socket }, terms) {
  socket.send(toyRequests.join, terms);
  return (await socket.next(socketEvents.refused)).errorType;
}

const untilStill = (desk) =>
  expect.poll(() => desk.all(toyEvents.vibrate).at(-1).motion).toBeNull();

const toyOf = (client, model) => client.call(toyRoutes.room, { params: to(model).params });

describe.each(SOME_ENGINES)('toys on %s', (engine) => {
  let site;
  beforeAll(async () => void (site = await startTestSite({ engine })));
  afterAll(() => site.stop());

  test('racing and repeated tips run the toy once each, within the model’s limits', async () => {
    const { model, desk, viewer, nextMotion, wait } = await toyRoom(site, 'lovense');
    const mustAsk = async () => (await model.identity()).user.show_lovense_duration_modal;
    expect(await mustAsk()).toBe(true);
    await model.call(toyRoutes.setLimits, { body: { maxStrength: 40, maxSeconds: 8 } });
    expect(await mustAsk()).toBe(false);

    const member = await viewer();
    await Promise.all(
      [0, 1, 2, 0, 1, 2].map((key) => tip(member, model, 100, undefined, `key ${key}`)),
    );
    expect((await toyOf(member, model)).queue.reactions).toBe(2);
    const motion = await nextMotion();
    expect(motion).toMatchObject({ strength: 40, pattern: 'steady' });
    expect(motion.seconds).toBeLessThanOrEqual(8);
    await wait(30);
    await untilStill(desk);
    expect(desk.all(toyEvents.vibrate).filter(({ motion }) => motion)).toHaveLength(3);
    expect(member.socket.all(toyEvents.vibrate)).toEqual([]);
  });

  test('an offer is not sold unless the device can do it now', async () => {
    const { model, desk, viewer, nextMotion } = await toyRoom(site, 'lovense', 'motorbunny');
    const member = await viewer();
    expect((await roomOf(member, model)).chat.installedModuleIdList).toEqual([69]);
    const ride = await firstOption(model);
    for (const change of [
      { isStopped: true },
      { device: null },
      { device: { ...SIMULATED_DEVICE, abilities: ['vibrate'] } },
    ]) {
      await desk.beat(change);
      expect(await tip(member, model, 25, ride)).toBe('device_not_ready');
    }
    await desk.beat();
    expect(await tip(member, model, 25, ride)).toBe('ok');
    expect(await nextMotion()).toMatchObject({ strength: 15 });
    expect(await tokensOf(member)).toBe(975);
  });

  test('one console has the device, and viewers learn nothing of where it is', async () => {
    const { model, desk, viewer } = await toyRoom(site, 'lovense');
    const member = await viewer();
    const second = await plugIn(site, model);
    expect(await second.beat()).toBeNull();
    await desk.close();
    const toys = [{ id: 'secret-id', name: 'lush', battery: 80 }];
    const device = { ...SIMULATED_DEVICE, id: 'lovense', toys, domain: 'secret.lovense.club' };
    await expect.poll(() => second.beat({ device })).not.toBeNull();
    await member.socket.next(toyEvents.status, (toy) => toy.state === 'ready' && !toy.isSimulated);
    const seen = [member.socket.frames, await roomOf(member, model), await toyOf(member, model)];
    expect(JSON.stringify(seen)).not.toContain('secret');
    await second.close();
  });

  test('viewers take turns, only the controller steers, and tips go between turns', async () => {
    const { model, viewer, nextMotion, wait } = await toyRoom(site, 'lovense', 'control-app');
    const [first, second] = [await viewer(), await viewer()];
    await queue(first, { minutes: 1, pricePerMinute: 60 });
    await queue(second);
    await tip(second, model, 15);
    second.socket.send(toyRequests.control, { strength: 100 });
    first.socket.send(toyRequests.pattern, { strength: 60, pattern: 'wave' });
    const nudge = await nextMotion();
    expect(nudge).toMatchObject({ strength: 30, pattern: 'wave' });
    expect(nudge.seconds).toBeLessThanOrEqual(6);
    first.socket.send(toyRequests.cruise, { isOn: true });
    expect((await nextMotion()).seconds).toBeGreaterThan(6);

    await wait(60);
    expect(await first.socket.next(toyEvents.ended)).toMatchObject({
      reason: 'finished',
      tokens: 60,
      returned: 0,
    });
    expect(await nextMotion()).toMatchObject({ strength: 25, pattern: 'steady' });
    await wait(10);
    await second.socket.next(toyEvents.started);
    expect([await tokensOf(first), await tokensOf(second)]).toEqual([940, 865]);
  });

  test('a turn on other terms, unaffordable or doubled is refused and costs nothing', async () => {
    const { viewer } = await toyRoom(site, 'control-app');
    const member = await viewer(150);
    expect(await refusalOf(member, { minutes: 1, pricePerMinute: 0 })).toBe('price_changed');
    expect(await refusalOf(member, { minutes: 4, pricePerMinute: 60 })).toBe('control_too_long');
    expect(await refusalOf(member, { minutes: 3, pricePerMinute: 60 })).toBe('not_enough_tokens');
    expect(await tokensOf(member)).toBe(150);
    await queue(member, { minutes: 1, pricePerMinute: 60 });
    expect(await refusalOf(member, { minutes: 1, pricePerMinute: 60 })).toBe(
      'control_already_queued',
    );
    expect(await tokensOf(member)).toBe(90);
  });

  test.each([
    ['Stop', 'stopped', ({ desk }) => desk.beat({ isStopped: true })],
    ['a closed console', 'disconnected', ({ desk }) => desk.close()],
    ['a silent console', 'disconnected', () => site.advance(60 * SECOND)],
    ['the app’s restart', 'room_changed', ({ model }) => start(model, 'control-app')],
    [
      'an emergency stop',
      'room_changed',
      ({ model }) => model.call(roomModerationRoutes.emergencyStop, {}),
    ],
  ])('%s empties the queue and returns unused time', async (_, reason, cut) => {
    const room = await toyRoom(site, 'control-app');
    const [first, second] = [await room.viewer(), await room.viewer()];
    const beganMs = site.platform.clock.now();
    await queue(first);
    await queue(second);
    await room.wait(20);
    const [nowMs, realMs] = [site.platform.clock.now(), Date.now()];
    await cut(room);
    const { tokens, ...receipt } = await first.socket.next(toyEvents.ended);
    expect(receipt).toMatchObject({ reason, returned: 120 - tokens });
    // The clock also runs by itself, at a token a second.
    expect(tokens).toBeGreaterThanOrEqual(20);
    expect(tokens).toBeLessThanOrEqual(Math.ceil((nowMs - beganMs + Date.now() - realMs) / SECOND));
    expect(await second.socket.next(toyEvents.ended)).toMatchObject({ tokens: 0, returned: 120 });
    expect([await tokensOf(first), await tokensOf(second)]).toEqual([1000 - tokens, 1000]);
    await expectSettled(site, first, second);
  });

  test('a viewer whose socket closes stops paying, and the toy stops', async () => {
    const { desk, viewer, nextMotion } = await toyRoom(site, 'control-app');
    const member = await viewer();
    await queue(member);
    member.socket.send(toyRequests.cruise, { isOn: true });
    member.socket.send(toyRequests.control, { strength: 100 });
    await nextMotion();
    await member.socket.close();
    await untilStill(desk);
    await expectSettled(site, member);
  });

  test('a private resets the queue, and gives its buyer the controls unseen and for nothing', async () => {
    const { model, viewer, nextMotion } = await toyRoom(site, 'control-app');
    const [outsider, buyer] = [await viewer(), await viewer()];
    await queue(outsider);
    await startPrivate(site, model, buyer);
    expect(await outsider.socket.next(toyEvents.ended)).toMatchObject({ reason: 'room_changed' });
    expect(await refusalOf(outsider, TWO_MINUTES)).toBe('control_unavailable');

    await queue(buyer, { minutes: 2, pricePerMinute: 0 });
    buyer.socket.send(toyRequests.control, { strength: 100 });
    expect(await nextMotion()).toMatchObject({ strength: 50 });
    expect(await toyOf(outsider, model)).toMatchObject({
      playing: null,
      queue: { controller: null },
    });
    expect(outsider.socket.all(toyEvents.playing).filter(({ playing }) => playing)).toEqual([]);
    buyer.socket.send(toyRequests.leave);
    expect(await buyer.socket.next(toyEvents.ended)).toMatchObject({ reason: 'left', tokens: 0 });
  });

  test('a room is listed, and filtered by its rate, only while control is on sale', async () => {
    const { model, desk, viewer } = await toyRoom(site, 'control-app');
    await start(model, 'control-app', { pricePerMinute: 7 });
    const member = await viewer();
    const flagsAt = async (path, query = {}) =>
      (await member.call(listAt(path), { query })).userList.find(({ id }) => id === model.user.id)
        ?.flagList;
    await expect.poll(() => flagsAt('/girls/control-her')).toContain('toy');
    await expect.poll(() => flagsAt('/multi-filter', { chRate: '6-18' })).toContain('toy');
    expect(await flagsAt('/multi-filter', { chRate: '60-120' })).toBeUndefined();
    await desk.beat({ isStopped: true });
    expect(await flagsAt('/girls/control-her')).toBeUndefined();
  });
});
