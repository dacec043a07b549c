import { CONSENT_VERSION, type OptIns } from '#protocol/houses/records.ts';
import { houseRefusals } from '#protocol/houses/refusals.ts';
import { phrase } from '#protocol/phrase.ts';
import { isClearedForCamera, mayBroadcast } from '#server/access/index.ts';
import type { User } from '#server/account/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { Cameras } from './cameras.ts';
import { houseSettings, type HouseParts } from './parts.ts';
import { cameraOf, camerasIn, residentsOf } from './reading.ts';
import type { Camera, HouseRow } from './tables.ts';

export const HOUSE_PATH = '/account/house';
const HOUSE_SIZE = 20;

/** Who and what is in a house. The caller has checked that `actor` may make the change. */
export interface Household {
  register: (tx: Tx, actor: User, name: string, owner: User) => Promise<number>;
  /** The rest belong inside `cameras.change`. */
  addCamera: (
    tx: Tx,
    actor: User,
    house: HouseRow,
    model: User,
    place: Camera['place'],
  ) => Promise<void>;
  addResident: (tx: Tx, actor: User, house: HouseRow, resident: User) => Promise<void>;
  removeResident: (tx: Tx, actor: User, house: HouseRow, resident: User) => Promise<void>;
  consent: (
    tx: Tx,
    resident: User,
    camera: Pick<Camera, 'model_id' | 'house_id'>,
    optIns: OptIns,
  ) => Promise<void>;
}

export function createHousehold(parts: HouseParts, cameras: Cameras): Household {
  const { platform, account, room, shows, browse, notifications } = parts;
  const { clock } = platform;
  const { isOn } = platform.settings(houseSettings);
  const tell = (tx: Tx, users: User[], text: string): Promise<void> =>
    notifications.send(
      tx,
      users.map(({ id }) => id),
      { kind: 'account', text, path: HOUSE_PATH },
    );

  return {
    async register(tx, actor, name, owner) {
      if (!isOn) throw houseRefusals.houses_off();
      await account.screenText(tx, { name });
      const { id } = await tx
        .insertInto('houses')
        .values({ name, owner_id: owner.id })
        .returning('id')
        .executeTakeFirstOrThrow();
      const details = { house: id, name };
      await account.audit(tx, { actor, action: 'house.register', subjectId: owner.id, details });
      return id;
    },

    async addCamera(tx, actor, house, model, place) {
      const field = 'username';
      if (!isOn) throw houseRefusals.houses_off();
      if (!mayBroadcast(model, clock.now())) throw houseRefusals.camera_needs_model({ field });
      await room.lock(tx, model.id);
      if (await cameraOf(tx, model.id)) throw houseRefusals.camera_taken({ field });
      if (await shows.runningIn(tx, model.id)) throw houseRefusals.camera_in_show({ field });
      if ((await camerasIn(tx, house.id)).length >= HOUSE_SIZE)
        throw houseRefusals.house_full({ limit: HOUSE_SIZE });
      await cameras.add(tx, { model_id: model.id, house_id: house.id, place });
      await browse.setRoomFeatures(tx, model.id, { voyeur_place: place });
      const details = { house: house.id, place };
      await account.audit(tx, { actor, action: 'house.camera.add', subjectId: model.id, details });
      const text = phrase`${house.name} has a new camera. It stays off unless every resident consents.`;
      await tell(tx, await residentsOf(tx, house.id), text);
    },

    async addResident(tx, actor, house, resident) {
      const { id: user_id, username } = resident;
      if (!isClearedForCamera(resident, clock.now()))
        throw houseRefusals.resident_not_cleared({ field: 'username', username });
      const residents = await residentsOf(tx, house.id);
      if (residents.some(({ id }) => id === user_id)) return;
      if (residents.length >= HOUSE_SIZE) throw houseRefusals.house_full({ limit: HOUSE_SIZE });
      await tx.insertInto('house_residents').values({ house_id: house.id, user_id }).execute();
      const details = { house: house.id };
      await account.audit(tx, { actor, action: 'house.resident.add', subjectId: user_id, details });
      const text = phrase`You are now a resident of ${house.name}. Each camera stays off unless you consent.`;
      await tell(tx, [resident], text);
    },

    async removeResident(tx, actor, house, resident) {
      const { id: userId } = resident;
      const removed = await tx
        .deleteFrom('house_residents')
        .where('house_id', '=', house.id)
        .where('user_id', '=', userId)
        .returning('user_id')
        .executeTakeFirst();
      if (!removed) throw houseRefusals.house_not_found();
      for (const { model_id } of userId === house.owner_id ? [] : await camerasIn(tx, house.id))
        await cameras.send(tx, model_id, { type: 'camera.release', userId });
      const details = { house: house.id };
      await account.audit(tx, {
        actor,
        action: 'house.resident.remove',
        subjectId: userId,
        details,
      });
      const text = phrase`You are no longer a resident of ${house.name}. Its cameras may be on without your consent.`;
      await tell(tx, [resident], text);
    },

    async consent(tx, resident, { model_id, house_id }, optIns) {
      if (!isClearedForCamera(resident, clock.now()))
        throw houseRefusals.resident_not_cleared({ username: resident.username });
      const row = {
        ...{ model_id, house_id, user_id: resident.id, version: CONSENT_VERSION },
        ...{ allows_movement: optIns.allowsMovement, allows_waking: optIns.allowsWaking },
      };
      await tx
        .insertInto('camera_consents')
        .values(row)
        .onConflict((known) => known.columns(['model_id', 'user_id']).doUpdateSet(row))
        .execute();
      await account.audit(tx, {
        ...{ actor: resident, action: 'house.consent.give', subjectId: model_id },
        details: { house: house_id, version: CONSENT_VERSION, ...optIns },
      });
    },
  };
}
