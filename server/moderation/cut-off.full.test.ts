import { afterAll, beforeAll, expect, test } from 'vitest';
import { accountRoutes } from '#protocol/account/routes.ts';
import { roomModerationRoutes } from '#protocol/moderation/room-routes.ts';
import { safetyRoutes, staffRoutes } from '#protocol/moderation/staff-routes.ts';
import { pathOf } from '#protocol/route.ts';
import { verifyLedger } from '#server/ledger/index.ts';
import { startTestSite } from '#server/testing/site.ts';
import { joinRoom } from '#server/testing/socket.ts';
import {
  goLive,
  hlsFile,
  memberWith,
  outcomeOf,
  play,
  startPrivate,
} from '#server/testing/video.ts';

let site, staff;
beforeAll(async () => {
  site = await startTestSite();
  staff = await site.member({ roles: ['SITE_MOD'] });
});
afterAll(() => site.stop());

const named = ({ user }) => ({ params: { username: user.username } });
const suspend = (who) =>
  staff.call(staffRoutes.openCase, {
    ...named(who),
    body: { reason: 'other', note: 'Enough', suspend_days: 1 },
  });
const mark =
  (state) =>
  ({ model, buyer }) =>
    model.call(roomModerationRoutes.moderate, {
      ...named(model),
      body: { username: buyer.user.username, state },
    });

test.each([
  ['a ban', mark('banned'), 4403],
  ['a kick', mark('kicked'), 4403],
  ['the viewer’s suspension', ({ buyer }) => suspend(buyer), 4403],
  ['a logout', ({ buyer }) => buyer.call(accountRoutes.logout, {}), 4401],
  ['the model’s suspension', ({ model }) => suspend(model), 4403],
  ['a cut-off by staff', ({ model }) => staff.call(safetyRoutes.cut, named(model))],
  ['the emergency stop', ({ model }) => model.call(roomModerationRoutes.emergencyStop, {})],
])('%s ends a private’s video and billing', async (_, act, closeCode) => {
  const { db } = site.platform;
  const [model, buyer] = [await site.model(), await memberWith(site, 100)];
  await goLive(model, { audio: false, size: '160x90' });
  const socket = await joinRoom(site, buyer, model.user.username);
  await startPrivate(site, model, buyer);
  const playlist = hlsFile((await play(buyer, model)).hls_url);
  await expect.poll(() => outcomeOf(playlist)).toBe('ok');
  const running = () => site.shows.runningIn(db.root, model.user.id);
  const show = { kind: 'private', id: (await running()).id };
  const watchFor = async (seconds) => {
    const flow = { modelId: model.user.id, userId: buyer.user.id, show, ms: 2000 };
    for (let sent = 0; sent < seconds; sent += 2) await site.stream.synthetic.reportFlow([flow]);
  };
  await watchFor(12);

  await act({ model, buyer });
  await expect.poll(() => outcomeOf(playlist)).not.toBe('ok');
  await expect.poll(running).toBeUndefined();
  if (closeCode) expect(await socket.closed).toBe(closeCode);
  const balance = async () => (await site.ledger.balanceOf(db.root, buyer.user.id)).tokens;
  const left = await balance();
  // One whole tick of 5 tokens, and the one that had begun if the viewer left of their own accord.
  expect([95, 90]).toContain(left);
  await watchFor(30);
  expect(await balance()).toBe(left);
  expect((await verifyLedger(db)).problems).toEqual([]);
});

test('staff see a private on the wall, and their cut-off keeps its last picture', async () => {
  const [model, buyer, outsider] = [
    await site.model(),
    await memberWith(site, 100),
    await site.member(),
  ];
  const obs = await goLive(model, { audio: false, size: '160x90' });
  await startPrivate(site, model, buyer);
  const { rooms } = await staff.call(safetyRoutes.wall, { query: {} });
  const { thumbUrl, status } = rooms.find(({ username }) => username === model.user.username);
  expect(status).toBe('private');
  await expect.poll(async () => (await staff.fetch(thumbUrl)).status).toBe(200);
  expect((await outsider.fetch(thumbUrl)).ok).toBe(false);

  const { case_id: id } = await staff.call(safetyRoutes.cut, named(model));
  await obs.exited;
  const [piece] = (await staff.call(safetyRoutes.case, { params: { id } })).case.evidence;
  const picture = await staff.fetch(
    pathOf(safetyRoutes.evidence, { params: { id, evidence_id: piece.id } }),
  );
  expect(picture.headers.get('content-type')).toBe('image/jpeg');
});
