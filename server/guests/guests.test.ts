import { afterAll, beforeAll, expect, test } from 'vitest';
import { hasRegionalOverlay } from '#protocol/guests/rules.ts';
import { roomRoutes } from '#protocol/room/routes.ts';
import { playRoutes } from '#protocol/stream/routes.ts';
import { HOUR, SECOND } from '#server/platform/clock.ts';
import { startTestSite } from '#server/testing/site.ts';

let site;
beforeAll(async () => {
  site = await startTestSite();
});
afterAll(() => site.stop());

const wait = (seconds) => site.platform.clock.advance(seconds * SECOND);
const open = async (client, { user: params }, vidstop?) =>
  (await client.call(roomRoutes.load, { params, query: { vidstop } })).denial;
const play = (client, { user: params }) => client.call(playRoutes.play, { params, body: {} });
const OVER = 'guest_time_over';

test.each([
  [undefined, 120],
  ['1', 60],
  ['9', 120],
])(
  'with vidstop %s a guest has %i seconds, however often they reload',
  async (vidstop, seconds) => {
    const [guest, member, model] = [await site.guest(), await site.member(), await site.model()];
    expect(await open(guest, model, vidstop)).toBeNull();
    await open(member, model, vidstop);
    wait(seconds - 20);
    expect(await open(guest, model)).toBeNull();
    wait(20);
    expect(await open(guest, model)).toBe(OVER);
    await expect(play(guest, model)).rejects.toMatchObject({ code: OVER });
    expect(await open(member, model)).toBeNull();
  },
);

test('it comes at once with vidstop now or the model’s flag, for that room and for an hour', async () => {
  const [guest, model] = [await site.guest(), await site.model()];
  expect(await open(guest, model, 'now')).toBe(OVER);
  expect(await open(guest, await site.model())).toBeNull();
  expect(await open(guest, await site.model({ flags: ['FORCE_REG_POPUP'] }))).toBe(OVER);
  await site.advance(HOUR + SECOND);
  expect(await open(guest, model)).toBeNull();
});

test('a player that never opens the room is timed too, and leaves the visit whole', async () => {
  const [guest, model] = [await site.guest(), await site.model()];
  await expect(play(guest, model)).rejects.toMatchObject({ code: 'stream_offline' });
  wait(120);
  await expect(play(guest, model)).rejects.toMatchObject({ code: OVER });
  expect(await open(guest, model)).toBeNull();
});

test('37 countries have the regional wording', () => {
  const letters = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];
  const regional = letters.flatMap((a) => letters.map((b) => a + b)).filter(hasRegionalOverlay);
  expect(regional).toHaveLength(37);
  expect(['DE', 'ZA', 'US', null].map(hasRegionalOverlay)).toEqual([true, true, false, false]);
});
