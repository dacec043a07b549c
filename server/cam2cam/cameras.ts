import {
  sharedCameraMachine,
  type SharedCameraEvent,
} from '#machines/cam2cam/shared-camera.machine.ts';
import { cam2camEvents } from '#protocol/cam2cam/events.ts';
import type { SharedCamera } from '#protocol/cam2cam/routes.ts';
import { CAM2CAM_LINK } from '#protocol/cam2cam/rules.ts';
import { findUser, type Member, type User } from '#server/account/index.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import { channels } from '#server/platform/outbox.ts';
import { firstStep, step, type Step } from '#server/platform/step.ts';
import type { Meter, ShowParts, Shows } from '#server/shows/index.ts';
import type { Camera } from './tables.ts';

export type Cam2camParts = ShowParts & { shows: Shows };
type Terms = Pick<Camera, 'mode' | 'show_id' | 'price_per_minute'>;

/** The only code that moves the chart. Whoever passes a `tx` holds the room's locks. */
export interface Cameras {
  /** It throws the refusal if the first tick cannot be held. */
  open: (tx: Tx, model: User, viewer: Member, terms: Terms) => Promise<Camera>;
  send: (tx: Tx, camera: Camera, event: SharedCameraEvent) => Promise<void>;
}

export const openCameras = (db: Reader) =>
  db.selectFrom('shared_cameras').selectAll().where('state', '<>', 'ended').orderBy('id');

export function describe({ id, username, mode, price_per_minute, state }: Camera): SharedCamera {
  return { id, username, mode, price_per_minute, is_ready: state === 'ready' };
}

export function createCameras({ platform, stream, room, tips, shows }: Cam2camParts): Cameras {
  const { meters } = shows;

  async function announce(tx: Tx, camera: Camera, what: keyof typeof cam2camEvents, meter?: Meter) {
    const { model_id, user_id } = camera;
    const cost = meter?.ended_because && { reason: meter.ended_because, tokens: meter.tokens };
    const payload = { ...describe(camera), ...cost };
    const userIds = [model_id, user_id];
    platform.outbox.publish(tx, channels.room(model_id), cam2camEvents[what], payload, { userIds });
    const model = what !== 'start' && (await findUser(tx, model_id));
    if (!model) return;
    const others = await openCameras(tx).where('model_id', '=', model_id).execute();
    await room.setState(tx, model, { has_cam2cam: others.some(({ state }) => state === 'ready') });
    if (meter?.tokens) await tips.tellEarnings(tx, model_id);
  }

  const stateOf = ({ state }: Step<typeof sharedCameraMachine>): Camera['state'] =>
    state === 'ended' ? state : (state as { open: Camera['state'] }).open;

  async function send(tx: Tx, before: Camera, event: SharedCameraEvent, endedMeter?: Meter) {
    const state = before.state === 'ended' ? before.state : { open: before.state };
    const taken = step(sharedCameraMachine, { state, context: {} }, event);
    if (!taken.isAccepted) return;
    const camera = { ...before, state: stateOf(taken) };
    // First, as stopping the meter comes back here.
    await tx
      .updateTable('shared_cameras')
      .set('state', camera.state)
      .where('id', '=', camera.id)
      .execute();
    let meter = endedMeter;
    for (const effect of taken.effects) {
      if (effect.type === 'stopMeter')
        meter = await meters.stop(tx, camera.meter_id, effect.params);
      if (effect.type === 'closeLink') stream.links.end(tx, CAM2CAM_LINK, camera.id);
      if (effect.type === 'announce') await announce(tx, camera, effect.params, meter);
    }
  }

  meters.define('cam2cam', {
    async onEnd(tx, meter) {
      const camera = await openCameras(tx).where('meter_id', '=', meter.id).executeTakeFirst();
      if (camera) await send(tx, camera, { type: 'meter.ended' }, meter);
    },
  });

  return {
    send,
    async open(tx, model, viewer, terms) {
      const taken = firstStep(sharedCameraMachine, undefined);
      const tariff = { pricePerMinute: terms.price_per_minute };
      // The row needs the meter's id, so the first step's effects are applied around it.
      const meter = await meters.start(tx, { kind: 'cam2cam', model, viewer, tariff });
      const { id: user_id, username } = viewer.user;
      const camera = await tx
        .insertInto('shared_cameras')
        .values({
          ...terms,
          model_id: model.id,
          user_id,
          username,
          meter_id: meter.id,
          state: stateOf(taken),
        })
        .returningAll()
        .executeTakeFirstOrThrow();
      await announce(tx, camera, 'start');
      return camera;
    },
  };
}
