import { houseRefusals } from '#protocol/houses/refusals.ts';
import { houseRoutes, houseStaffRoutes } from '#protocol/houses/routes.ts';
import { OK } from '#protocol/schemas.ts';
import { findUserByName, isAdmin, type User } from '#server/account/index.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import { OPT_IN_FOR, type Cameras } from './cameras.ts';
import type { Household } from './household.ts';
import { houseSettings, type HouseParts } from './parts.ts';
import {
  cameraOf,
  camerasIn,
  describeHouse,
  holderId,
  housesOf,
  residentsOf,
  STAFF,
} from './reading.ts';
import type { Camera, HouseRow } from './tables.ts';

async function named(db: Reader, username: string, field = 'username'): Promise<User> {
  const user = await findUserByName(db, username);
  if (!user) throw houseRefusals.house_user_unknown({ field, username });
  return user;
}

interface AtCamera {
  tx: Tx;
  model: User;
  camera: Camera;
  isResident: boolean;
  /** The caller, or {@link STAFF}. */
  userId: number;
}

export function serveHouses(parts: HouseParts, cameras: Cameras, household: Household): void {
  const { platform, account, stream, apps, browse } = parts;
  const { db } = platform;
  const { router, audit } = account;
  const { isOn } = platform.settings(houseSettings);

  const describe = async (houses: HouseRow[], caller: User) => ({
    ...{ ...OK, isOn },
    houses: await Promise.all(houses.map((house) => describeHouse(parts, house, caller))),
  });

  async function inHouse(id: number, work: (tx: Tx, house: HouseRow) => Promise<unknown>) {
    await db.transaction((tx) => cameras.change(tx, id, (house) => work(tx, house)));
    return OK;
  }

  /** For the house's residents and owner, and for admins. To anyone else there is no such camera. */
  async function atCamera(user: User, username: string, work: (at: AtCamera) => Promise<unknown>) {
    const model = await findUserByName(db.root, username);
    const camera = model && (await cameraOf(db.root, model.id));
    if (!model || !camera) throw houseRefusals.camera_not_found();
    return inHouse(camera.house_id, async (tx, house) => {
      const residents = await residentsOf(tx, house.id);
      const userId = holderId(user, house, residents);
      const isStillHere = (await cameraOf(tx, model.id))?.house_id === house.id;
      if (!isStillHere || (userId === STAFF && !isAdmin(user)))
        throw houseRefusals.camera_not_found();
      const isResident = residents.some(({ id }) => id === user.id);
      await work({ tx, model, camera, isResident, userId });
    });
  }

  router.handle(houseRoutes.mine, async ({ visitor: { user } }) =>
    describe(await housesOf(db.root, user.id), user),
  );

  router.handle(houseRoutes.addResident, ({ visitor: { user }, params, body }) =>
    inHouse(params.id, async (tx, house) => {
      if (house.owner_id !== user.id && !isAdmin(user)) throw houseRefusals.house_not_found();
      await household.addResident(tx, user, house, await named(tx, body.username));
    }),
  );

  router.handle(houseRoutes.moveOut, ({ visitor: { user }, params }) =>
    inHouse(params.id, (tx, house) => household.removeResident(tx, user, house, user)),
  );

  router.handle(houseRoutes.consent, ({ visitor: { user }, params, body }) =>
    atCamera(user, params.username, async ({ tx, camera, isResident }) => {
      if (!isResident) throw houseRefusals.camera_not_found();
      await household.consent(tx, user, camera, body);
    }),
  );

  router.handle(houseRoutes.withdraw, ({ visitor: { user }, params }) =>
    atCamera(user, params.username, async ({ tx, model }) => {
      const withdrawn = await tx
        .deleteFrom('camera_consents')
        .where('model_id', '=', model.id)
        .where('user_id', '=', user.id)
        .returning('user_id')
        .executeTakeFirst();
      if (withdrawn)
        await audit(tx, { actor: user, action: 'house.consent.withdraw', subjectId: model.id });
    }),
  );

  router.handle(houseRoutes.switchOff, ({ visitor: { user }, params, body }) =>
    atCamera(user, params.username, async ({ tx, model, userId }) => {
      await cameras.send(tx, model.id, { type: 'camera.hold', hold: { userId, ...body } });
      await audit(tx, {
        actor: user,
        action: 'house.camera.off',
        subjectId: model.id,
        details: body,
      });
    }),
  );

  router.handle(houseRoutes.switchOn, ({ visitor: { user }, params }) =>
    atCamera(user, params.username, async ({ tx, model, userId }) => {
      await cameras.send(tx, model.id, { type: 'camera.release', userId });
      await audit(tx, { actor: user, action: 'house.camera.on', subjectId: model.id });
    }),
  );

  router.handle(houseStaffRoutes.list, async ({ visitor: { user } }) =>
    describe(await db.root.selectFrom('houses').selectAll().orderBy('name').execute(), user),
  );

  router.handle(houseStaffRoutes.create, async ({ visitor: { user }, body }) => ({
    ...OK,
    id: await db.transaction(async (tx) =>
      household.register(tx, user, body.name, await named(tx, body.owner, 'owner')),
    ),
  }));

  router.handle(houseStaffRoutes.remove, ({ visitor: { user }, params }) =>
    inHouse(params.id, async (tx, { id, name }) => {
      if ((await camerasIn(tx, id)).length > 0) throw houseRefusals.house_not_empty();
      await cameras.tellHousehold(tx, id);
      await tx.deleteFrom('houses').where('id', '=', id).execute();
      await audit(tx, { actor: user, action: 'house.remove', details: { house: id, name } });
    }),
  );

  router.handle(houseStaffRoutes.addCamera, ({ visitor: { user }, params, body }) =>
    inHouse(params.id, async (tx, house) =>
      household.addCamera(tx, user, house, await named(tx, body.username), body.place),
    ),
  );

  router.handle(houseStaffRoutes.removeCamera, ({ visitor: { user }, params }) =>
    atCamera(user, params.username, async ({ tx, model }) => {
      await stream.cut(tx, model.id, 'camera_off');
      // Its encoder may still be dialling, and nothing would keep it out any more.
      await stream.replaceKey(tx, model.id);
      for (const appId of OPT_IN_FOR.keys()) await apps.stop(tx, model, appId);
      await tx.deleteFrom('house_cameras').where('model_id', '=', model.id).execute();
      await browse.setRoomFeatures(tx, model.id, { voyeur_place: null });
      await audit(tx, { actor: user, action: 'house.camera.remove', subjectId: model.id });
    }),
  );

  router.handle(houseStaffRoutes.removeResident, ({ visitor: { user }, params }) =>
    inHouse(params.id, async (tx, house) =>
      household.removeResident(tx, user, house, await named(tx, params.username)),
    ),
  );
}
