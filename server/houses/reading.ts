import { CONSENT_VERSION, type House, type OptIns } from '#protocol/houses/records.ts';
import { isClearedForCamera } from '#server/access/index.ts';
import { findUser, type User } from '#server/account/index.ts';
import type { Reader } from '#server/platform/db/database.ts';
import type { HouseParts } from './parts.ts';
import type { Camera, HouseRow } from './tables.ts';

/** The id under which admins hold a camera off, so that any of them can lift it. */
export const STAFF = 0;

export const cameraOf = (db: Reader, modelId: number): Promise<Camera | undefined> =>
  db.selectFrom('house_cameras').selectAll().where('model_id', '=', modelId).executeTakeFirst();

export const camerasIn = (db: Reader, houseId: number): Promise<Camera[]> =>
  db
    .selectFrom('house_cameras')
    .selectAll()
    .where('house_id', '=', houseId)
    .orderBy('model_id')
    .execute();

export const residentsOf = (db: Reader, houseId: number): Promise<User[]> =>
  db
    .selectFrom('house_residents')
    .innerJoin('users', 'users.id', 'user_id')
    .selectAll('users')
    .where('house_id', '=', houseId)
    .orderBy('username')
    .execute();

export const housesOf = (db: Reader, userId: number): Promise<HouseRow[]> =>
  db
    .selectFrom('houses')
    .selectAll()
    .where((eb) =>
      eb.or([
        eb('owner_id', '=', userId),
        eb(
          'id',
          'in',
          eb.selectFrom('house_residents').select('house_id').where('user_id', '=', userId),
        ),
      ]),
    )
    .orderBy('id')
    .execute();

export interface Tally {
  isAgreed: boolean;
  awaited: User[];
  agreed: OptIns;
  byUser: Map<number, OptIns>;
}

/** What the people who live in the house now have said about one camera. */
export async function tallyOf(db: Reader, camera: Camera, nowMs: number): Promise<Tally> {
  const residents = await residentsOf(db, camera.house_id);
  const consents = await db
    .selectFrom('camera_consents')
    .select(['user_id', 'allows_movement as allowsMovement', 'allows_waking as allowsWaking'])
    .where('model_id', '=', camera.model_id)
    .where('version', '=', CONSENT_VERSION)
    .execute();
  const byUser = new Map(consents.map(({ user_id, ...optIns }) => [user_id, optIns]));
  const awaited = residents.filter((one) => !byUser.has(one.id) || !isClearedForCamera(one, nowMs));
  const isAgreed = residents.length > 0 && awaited.length === 0;
  const all = (name: keyof OptIns): boolean => isAgreed && consents.every((one) => one[name]);
  const agreed = { allowsMovement: all('allowsMovement'), allowsWaking: all('allowsWaking') };
  return { isAgreed, awaited, agreed, byUser };
}

/** In whose name this user holds the house's cameras off. */
export const holderId = (user: User, house: HouseRow, residents: User[]): number =>
  house.owner_id === user.id || residents.some(({ id }) => id === user.id) ? user.id : STAFF;

export async function describeHouse(
  { platform: { db, clock }, stream }: HouseParts,
  house: HouseRow,
  caller: User,
): Promise<House> {
  const nameOf = async (id: number): Promise<string> =>
    (await findUser(db.root, id))?.username ?? '';
  const residents = await residentsOf(db.root, house.id);
  const ownId = holderId(caller, house, residents);

  async function describeCamera(camera: Camera): Promise<House['cameras'][number]> {
    const { awaited, agreed, byUser } = await tallyOf(db.root, camera, clock.now());
    const holds = camera.context.holds.map(async ({ userId, reason }) => ({
      ...{ reason, isOwn: userId === ownId },
      username: await nameOf(userId),
    }));
    return {
      ...{ place: camera.place, state: camera.state, agreed },
      holds: await Promise.all(holds),
      username: await nameOf(camera.model_id),
      isLive: (await stream.statusOf(db.root, camera.model_id)).status !== 'offline',
      awaited: awaited.map(({ username }) => username),
      ownConsent: byUser.get(caller.id) ?? null,
    };
  }

  return {
    ...{ id: house.id, name: house.name, owner: await nameOf(house.owner_id) },
    isOwner: house.owner_id === caller.id,
    isResident: residents.some(({ id }) => id === caller.id),
    residents: residents.map((one) => ({
      username: one.username,
      isCleared: isClearedForCamera(one, clock.now()),
    })),
    cameras: await Promise.all((await camerasIn(db.root, house.id)).map(describeCamera)),
  };
}
