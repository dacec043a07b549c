import {
  houseCameraMachine,
  type HouseCameraEvent,
} from '#machines/houses/house-camera.machine.ts';
import { disturbSleep } from '#protocol/apps/catalogue/disturb-sleep.ts';
import { ptzVoyeur } from '#protocol/apps/catalogue/ptz-voyeur.ts';
import { houseEvents } from '#protocol/houses/events.ts';
import type { OptIns } from '#protocol/houses/records.ts';
import { houseRefusals } from '#protocol/houses/refusals.ts';
import { findUser } from '#server/account/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import { channels } from '#server/platform/outbox.ts';
import { firstStep, step, type Step } from '#server/platform/step.ts';
import { houseSettings, type HouseParts } from './parts.ts';
import { cameraOf, camerasIn, residentsOf, tallyOf } from './reading.ts';
import type { Camera, HouseRow } from './tables.ts';

/** The opt-in that each of the house's apps needs from every resident, by the app's id. */
export const OPT_IN_FOR = new Map<number, keyof OptIns>([
  [ptzVoyeur.id, 'allowsMovement'],
  [disturbSleep.id, 'allowsWaking'],
]);

/** The only code that moves a camera's chart. */
export interface Cameras {
  /**
   * Locks a house and its rooms, makes a change, and brings every camera into line with who lives
   * there and what they have agreed to.
   */
  change: (tx: Tx, houseId: number, work?: (house: HouseRow) => Promise<unknown>) => Promise<void>;
  /** This and `send` belong inside {@link change}. */
  add: (tx: Tx, camera: Omit<Camera, 'state' | 'context'>) => Promise<void>;
  send: (tx: Tx, modelId: number, event: HouseCameraEvent) => Promise<void>;
  tellHousehold: (tx: Tx, houseId: number) => Promise<void>;
}

export function createCameras({ platform, stream, room, apps }: HouseParts): Cameras {
  const { clock, outbox } = platform;
  const { hasWaking } = platform.settings(houseSettings);

  async function apply(
    tx: Tx,
    camera: Omit<Camera, 'state' | 'context'>,
    { state, context, effects }: Step<typeof houseCameraMachine>,
  ): Promise<void> {
    const innermost = (typeof state === 'string' ? state : state.dark) as Camera['state'];
    const row = { ...camera, state: innermost, context: JSON.stringify(context) };
    await tx
      .insertInto('house_cameras')
      .values(row)
      .onConflict((known) => known.column('model_id').doUpdateSet(row))
      .execute();
    for (const effect of effects) {
      if (effect.type === 'cutBroadcast') await stream.cut(tx, camera.model_id, 'camera_off');
      if (effect.type === 'tellRoom')
        outbox.publish(tx, channels.room(camera.model_id), houseEvents.status, effect.params);
    }
  }

  const send: Cameras['send'] = async (tx, modelId, event) => {
    const camera = await cameraOf(tx, modelId);
    if (!camera) throw houseRefusals.camera_not_found();
    const state = camera.state === 'allowed' ? camera.state : { dark: camera.state };
    await apply(tx, camera, step(houseCameraMachine, { state, context: camera.context }, event));
  };

  async function recount(tx: Tx, camera: Camera): Promise<void> {
    const { isAgreed, agreed } = await tallyOf(tx, camera, clock.now());
    await send(tx, camera.model_id, { type: 'consent.counted', isAgreed });
    agreed.allowsWaking &&= hasWaking;
    for (const { app } of await apps.runningIn(tx, camera.model_id)) {
      const optIn = OPT_IN_FOR.get(app.id);
      const model = optIn && !agreed[optIn] && (await findUser(tx, camera.model_id));
      if (model) await apps.stop(tx, model, app.id);
    }
  }

  const tellHousehold: Cameras['tellHousehold'] = async (tx, houseId) => {
    const owners = await tx
      .selectFrom('houses')
      .select('owner_id as id')
      .where('id', '=', houseId)
      .execute();
    for (const id of new Set([...owners, ...(await residentsOf(tx, houseId))].map(({ id }) => id)))
      outbox.publish(tx, channels.user(id), houseEvents.changed, {});
  };

  return {
    send,
    tellHousehold,
    add: (tx, camera) => apply(tx, camera, firstStep(houseCameraMachine, undefined)),
    async change(tx, houseId, work) {
      const house = await tx
        .selectFrom('houses')
        .selectAll()
        .where('id', '=', houseId)
        .forUpdate()
        .executeTakeFirst();
      if (!house) throw houseRefusals.house_not_found();
      for (const { model_id } of await camerasIn(tx, houseId)) await room.lock(tx, model_id);
      await work?.(house);
      for (const camera of await camerasIn(tx, houseId)) await recount(tx, camera);
      await tellHousehold(tx, houseId);
    },
  };
}
