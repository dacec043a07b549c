import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { listAt } from '#protocol/browse/routes.ts';
import { houseEvents } from '#protocol/houses/events.ts';
import { houseRoutes, houseStaffRoutes } from '#protocol/houses/routes.ts';
import { privateRoutes } from '#protocol/shows/routes.ts';
import { toyEvents } from '#protocol/toys/events.ts';
import { firstOption, plugIn, start, tip } from '#server/testing/apps.ts';
import { SOME_ENGINES } from '#server/testing/databases.ts';
import { codeOf, roomOf, to, tokensOf } from '#server/testing/shows.ts';
import { startTestSite } from '#server/testing/site.ts';
import { joinLobby } from '#server/testing/socket.ts';
import { memberWith } from '#server/testing/video.ts';

const CLEARED = { compliance_status: 'approved' } as const;
const NO_APPS = { allowsMovement: false, allowsWaking: false };
const nameOf = ({ user }) => user.username;

describe.each(SOME_ENGINES)('houses on %s', (engine) => {
  let site, admin;
  beforeAll(async () => {
    const env = { FOOTLIGHT_VOYEUR_HOUSES: 'true', FOOTLIGHT_DISTURB_SLEEP: 'false' };
    site = await startTestSite({ engine, env });
    admin = await site.member({ roles: ['ADMIN'] });
  });
  afterAll(() => site.stop());

  async function furnish() {
    const [owner, camera] = [await site.member(), await site.model()];
    const [ada, bo] = [await site.member(CLEARED), await site.member(CLEARED)];
    const { id } = await admin.call(houseStaffRoutes.create, {
      body: { name: 'Home', owner: nameOf(owner) },
    });
    const params = { id };
    await admin.call(houseStaffRoutes.addCamera, {
      params,
      body: { username: nameOf(camera), place: 'kitchen' },
    });
    const moveIn = (one, by = owner) =>
      by.call(houseRoutes.addResident, { params, body: { username: nameOf(one) } });
    for (const one of [ada, bo]) await moveIn(one);
    const consent = (one, optIns = {}) =>
      one.call(houseRoutes.consent, to(camera, { ...NO_APPS, ...optIns }));
    const goLive = () => codeOf(site.stream.synthetic.goLive(camera.user.id));
    const seenBy = async (one) => (await one.call(houseRoutes.mine, {})).houses[0].cameras[0];
    return { params, owner, camera, ada, bo, moveIn, consent, goLive, seenBy };
  }

  async function liveHouse() {
    const house = await furnish();
    for (const one of [house.ada, house.bo]) await house.consent(one);
    expect(await house.goLive()).toBe('ok');
    return house;
  }

  test('a camera goes live only with every resident’s own consent, and they are told', async () => {
    const { owner, camera, ada, bo, moveIn, consent, goLive, seenBy } = await furnish();
    expect(await codeOf(moveIn(await site.member()))).toBe('resident_not_cleared');
    expect(await codeOf(moveIn(await site.member(CLEARED), ada))).toBe('house_not_found');
    for (const other of [owner, admin, camera])
      expect(await codeOf(consent(other))).toBe('camera_not_found');
    await consent(ada);
    expect(await goLive()).toBe('camera_off');
    expect(await seenBy(ada)).toMatchObject({ state: 'waiting', awaited: [nameOf(bo)] });

    await consent(bo);
    const lobby = await joinLobby(site, ada);
    expect(await goLive()).toBe('ok');
    await lobby.next(houseEvents.changed);
    await lobby.close();
    expect(await seenBy(ada)).toMatchObject({ state: 'allowed', isLive: true });
    expect((await camera.identity()).user.isVoyeurCam).toBe(true);
  });

  test.each([
    ['a withdrawn consent', ({ ada, camera }) => ada.call(houseRoutes.withdraw, to(camera))],
    [
      'a visitor',
      ({ bo, camera }) => bo.call(houseRoutes.switchOff, to(camera, { reason: 'visitor' })),
    ],
    ['a new resident', async ({ moveIn }) => moveIn(await site.member(CLEARED))],
    [
      'a resident’s lapsed ID',
      ({ ada }) =>
        site.platform.db.transaction((tx) =>
          site.account.updateUser(tx, ada.user.id, { compliance_status: 'rejected' }),
        ),
    ],
  ])('%s ends the broadcast at once, and keeps the encoder out', async (_, cause) => {
    const house = await liveHouse();
    await cause(house);
    expect((await roomOf(admin, house.camera)).chat.status).toBe('offline');
    expect(await house.goLive()).toBe('camera_off');
  });

  test('nobody lifts another’s hold, and a stranger cannot place one', async () => {
    const { owner, camera, ada, bo, goLive } = await liveHouse();
    const off = (one) => codeOf(one.call(houseRoutes.switchOff, to(camera, { reason: 'privacy' })));
    expect([await off(await site.member(CLEARED)), await off(ada)]).toEqual([
      'camera_not_found',
      'ok',
    ]);
    for (const other of [owner, admin, bo]) await other.call(houseRoutes.switchOn, to(camera));
    expect(await goLive()).toBe('camera_off');
    await ada.call(houseRoutes.switchOn, to(camera));
    expect(await goLive()).toBe('ok');
  });

  test('the camera moves only while every resident opts in, and the chime needs the operator', async () => {
    const { camera, ada, bo, consent } = await liveHouse();
    const member = await memberWith(site, 100);
    const all = { allowsMovement: true, allowsWaking: true };
    expect(await codeOf(start(await site.model(), 'ptz-voyeur'))).toBe('app_needs_house');
    await consent(ada, all);
    expect(await codeOf(start(camera, 'ptz-voyeur'))).toBe('app_needs_opt_in');
    await consent(bo, all);
    expect(await codeOf(start(camera, 'disturb-sleep'))).toBe('waking_off');
    await start(camera, 'ptz-voyeur');

    const desk = await plugIn(site, camera);
    const view = await firstOption(camera);
    const raced = await Promise.all([1, 2, 3].map(() => tip(member, camera, 20, view)));
    expect(raced.sort()).toEqual(['app_choice_unknown', 'app_choice_unknown', 'ok']);
    expect((await desk.next(toyEvents.aim)).aim).toEqual({ pan: -60, tilt: 5, zoom: 1 });
    expect(await tokensOf(member)).toBe(80);

    await consent(bo, NO_APPS);
    expect((await roomOf(member, camera)).chat).toMatchObject({
      status: 'online',
      installedModuleIdList: [],
    });
    await desk.close();
  });

  test('a camera is listed under its tab and takes no privates, until it is removed', async () => {
    const { params, camera } = await liveHouse();
    const member = await memberWith(site, 1000);
    const flagsAt = async (path) =>
      (await member.call(listAt(path), { query: {} })).userList.find(
        ({ id }) => id === camera.user.id,
      )?.flagList;
    for (const path of ['/voyeur-cams', '/voyeur-cams/kitchen', '/voyeur-house'])
      expect(await flagsAt(path)).toContain('voyeur');
    expect(await flagsAt('/voyeur-cams/bedroom')).toBeUndefined();
    expect(await codeOf(member.call(privateRoutes.request, to(camera)))).toBe(
      'private_unavailable',
    );
    expect(await member.call(houseRoutes.ofRoom, { params: to(camera).params })).toMatchObject({
      name: 'Home',
      cameras: [{ place: 'kitchen', isLive: true }],
    });

    const keyOf = async () =>
      (await site.stream.ingestFor(site.platform.db.root, camera.user)).stream_key;
    const key = await keyOf();
    expect(await codeOf(admin.call(houseStaffRoutes.remove, { params }))).toBe('house_not_empty');
    await admin.call(houseStaffRoutes.removeCamera, { params: to(camera).params });
    expect(await keyOf()).not.toBe(key);
    expect(await flagsAt('/voyeur-cams')).toBeUndefined();
    expect(await codeOf(admin.call(houseStaffRoutes.remove, { params }))).toBe('ok');
  });
});

test('no house is registered until the operator turns them on', async () => {
  const site = await startTestSite({ env: { FOOTLIGHT_VOYEUR_HOUSES: 'false' } });
  const admin = await site.member({ roles: ['ADMIN'] });
  const body = { name: 'Home', owner: nameOf(admin) };
  expect(await codeOf(admin.call(houseStaffRoutes.create, { body })).finally(site.stop)).toBe(
    'houses_off',
  );
});
