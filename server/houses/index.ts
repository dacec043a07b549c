import { houseRefusals } from '#protocol/houses/refusals.ts';
import { houseRoutes } from '#protocol/houses/routes.ts';
import { phrase } from '#protocol/phrase.ts';
import { OK } from '#protocol/schemas.ts';
import { MINUTE } from '#server/platform/clock.ts';
import { createCameras, OPT_IN_FOR, type Cameras } from './cameras.ts';
import { createHousehold, HOUSE_PATH, type Household } from './household.ts';
import { houseSettings, type HouseParts } from './parts.ts';
import { cameraOf, housesOf, residentsOf, tallyOf } from './reading.ts';
import { serveHouses } from './routes.ts';

export { houseSettings };
export { housesMigrations } from './tables.ts';

/** For seeding a house as staff and residents would. */
export type Houses = Household & Pick<Cameras, 'change'>;

/** Homes whose cameras are rooms of their own, and the consent of those who live there. */
export function createHouses(parts: HouseParts): Houses {
  const { platform, account, access, stream, room, apps, notifications } = parts;
  const { db, clock, jobs } = platform;
  const { isOn, hasWaking } = platform.settings(houseSettings);
  const cameras = createCameras(parts);
  const household = createHousehold(parts, cameras);
  serveHouses(parts, cameras, household);

  stream.guardSources(async (tx, modelId) => {
    const camera = await cameraOf(tx, modelId);
    if (!camera) return;
    if (!isOn) throw houseRefusals.houses_off();
    const { isAgreed } = await tallyOf(tx, camera, clock.now());
    if (camera.state !== 'allowed' || !isAgreed) throw houseRefusals.camera_off();
  });

  apps.guardStart(async (tx, model, app) => {
    const optIn = OPT_IN_FOR.get(app.id);
    if (!optIn) return;
    const camera = await cameraOf(tx, model.id);
    if (!camera) throw houseRefusals.app_needs_house();
    if (optIn === 'allowsWaking' && !hasWaking) throw houseRefusals.waking_off();
    const { agreed } = await tallyOf(tx, camera, clock.now());
    if (!agreed[optIn]) throw houseRefusals.app_needs_opt_in();
  });

  stream.onStatusChange(async (tx, model, { status }) => {
    const camera = await cameraOf(tx, model.id);
    if (!camera) return;
    await cameras.tellHousehold(tx, camera.house_id);
    if (status !== 'starting') return;
    const residentIds = (await residentsOf(tx, camera.house_id)).map(({ id }) => id);
    const text = phrase`The camera ${model.username} in your house has come on.`;
    await notifications.send(tx, residentIds, { kind: 'live', text, path: HOUSE_PATH });
  });

  // A resident whose ID lapses, or who is suspended, takes every camera of the house off at once.
  account.onUserChange(async (tx, user, change) => {
    if (!('compliance_status' in change || 'suspended_until' in change)) return;
    for (const { id } of await housesOf(tx, user.id)) await cameras.change(tx, id);
  });

  // A suspension runs out, and an upgrade may ask for consent anew, with no change to any row.
  jobs.every(MINUTE, 'house cameras', async () => {
    for (const camera of await db.root.selectFrom('house_cameras').selectAll().execute()) {
      const { isAgreed } = await tallyOf(db.root, camera, clock.now());
      const isWakingBarred =
        !hasWaking &&
        (await apps.runningIn(db.root, camera.model_id)).some(
          ({ app }) => OPT_IN_FOR.get(app.id) === 'allowsWaking',
        );
      if (isAgreed !== camera.context.isAgreed || isWakingBarred)
        await db.transaction((tx) => cameras.change(tx, camera.house_id));
    }
  });

  account.extendIdentity(async (reader, { user }) =>
    user
      ? {
          user: {
            isVoyeurCam: user.type === 'model' && (await cameraOf(reader, user.id)) !== undefined,
            hasHouse: (await housesOf(reader, user.id)).length > 0,
          },
        }
      : {},
  );

  account.router.handle(houseRoutes.ofRoom, async ({ visitor, params }) => {
    const model = await access.requireRoom(db.root, visitor, params.username, 'page');
    const camera = await cameraOf(db.root, model.id);
    if (!camera) throw houseRefusals.house_not_found();
    const rows = await db.root
      .selectFrom('house_cameras')
      .innerJoin('houses', 'houses.id', 'house_id')
      .innerJoin('users', 'users.id', 'house_cameras.model_id')
      .select(['houses.name', 'username', 'house_cameras.place', room.sql.status.as('status')])
      .where('house_id', '=', camera.house_id)
      .where(access.listable(visitor))
      .orderBy('users.id')
      .execute();
    return {
      ...{ ...OK, name: rows[0]?.name ?? '', isAllowed: camera.state === 'allowed' },
      cameras: rows.map(({ username, place, status }) => ({
        ...{ username, place },
        isLive: status === 'online' || status === 'limited',
      })),
    };
  });

  return { ...household, change: cameras.change };
}
