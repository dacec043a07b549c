import type { SharedCameraEvent } from '#machines/cam2cam/shared-camera.machine.ts';
import { spendRefusals } from '#protocol/billing/refusals.ts';
import { cam2camRefusals } from '#protocol/cam2cam/refusals.ts';
import { cam2camRoutes } from '#protocol/cam2cam/routes.ts';
import { CAM2CAM_LINK, canShareCam, MAX_SHARED_CAMERAS } from '#protocol/cam2cam/rules.ts';
import { OK } from '#protocol/schemas.ts';
import { showRefusals } from '#protocol/shows/refusals.ts';
import type { ShowEnd } from '#protocol/shows/ticks.ts';
import { streamRefusals } from '#protocol/stream/refusals.ts';
import { isClearedForCamera } from '#server/access/index.ts';
import { findUser, type User } from '#server/account/index.ts';
import { SECOND } from '#server/platform/clock.ts';
import { afterCommit, type Reader, type Tx } from '#server/platform/db/database.ts';
import { createCameras, describe, openCameras, type Cam2camParts } from './cameras.ts';
import type { Camera } from './tables.ts';

export { cam2camMigrations } from './tables.ts';

/** Viewers' cameras, which only the model sees. */
export function createCam2cam(parts: Cam2camParts): void {
  const { platform, account, access, stream, room, shows } = parts;
  const { db, clock, jobs } = platform;
  const cameras = createCameras(parts);
  const find = (reader: Reader, id: number) =>
    openCameras(reader).where('id', '=', id).executeTakeFirst();

  async function send(id: number, event: SharedCameraEvent): Promise<void> {
    const seen = await find(db.root, id);
    if (!seen) return;
    await shows.inRoom(seen.model_id, async (tx) => {
      const camera = await find(tx, id);
      if (camera) await cameras.send(tx, camera, event);
    });
  }
  const stop = (id: number, reason: ShowEnd) => send(id, { type: 'camera.stop', reason });

  /** What the room now offers this viewer, if anything. */
  async function termsFor(reader: Reader, model: User, asking: Pick<Camera, 'mode' | 'user_id'>) {
    const { mode, user_id } = asking;
    const prices = await shows.pricesOf(reader, model);
    const offer = {
      isAllowedInPublic: prices.sharecam_in_public,
      isAllowedInPrivate: prices.sharecam_in_private,
    };
    const status = await room.statusOf(reader, model.id);
    const { audience, show } = await stream.statusOf(reader, model.id);
    if (mode === 'private') {
      const running = await shows.runningIn(reader, model.id);
      const isAllowed = running?.buyerId === user_id && canShareCam(mode, offer, status);
      return isAllowed ? { mode, show_id: running.id, price_per_minute: 0 } : undefined;
    }
    // Nobody pays to be seen by a model who is on a break, or has gone into a private.
    const isAttending = audience === 'public' || show?.kind === 'ticket';
    const isAllowed = isAttending && canShareCam(mode, offer, status);
    return isAllowed ? { mode, show_id: null, price_per_minute: prices.sharecam_cost } : undefined;
  }

  const review = jobs.every(5 * SECOND, 'shared cameras', async () => {
    for (const camera of await openCameras(db.root).execute()) {
      const model = await findUser(db.root, camera.model_id);
      const terms = model && (await termsFor(db.root, model, camera));
      if (terms?.show_id !== camera.show_id) await stop(camera.id, 'model_ended');
    }
  });
  const reviewSoon = (tx: Tx): void => afterCommit(tx, () => void review.run());
  stream.onCut(reviewSoon);
  stream.onStatusChange(reviewSoon);

  stream.links.define(CAM2CAM_LINK, {
    async partiesOf(reader, id) {
      const camera = await find(reader, id);
      return camera && { senderId: camera.user_id, receiverId: camera.model_id };
    },
    onArrived: (id) => send(id, { type: 'camera.arrived' }),
    onLost: (id) => stop(id, 'user_left'),
    onFlow: (reports) =>
      shows.meters.report(
        'cam2cam',
        reports.map(({ senderId, receiverId, ms }) => ({
          modelId: receiverId,
          userId: senderId,
          ms,
        })),
      ),
  });

  account.router.handle(cam2camRoutes.start, async ({ visitor, params, body }) => {
    const { user } = visitor;
    const { id: modelId } = await access.requireRoom(db.root, visitor, params.username, 'chat');
    if (modelId === user.id) throw showRefusals.own_room();
    if (!isClearedForCamera(user, clock.now())) throw streamRefusals.not_cleared();

    const camera = await shows.inRoom(modelId, async (tx, model) => {
      const terms = await termsFor(tx, model, { mode: body.mode, user_id: user.id });
      if (!terms) throw cam2camRefusals.cam2cam_unavailable();
      const price = terms.price_per_minute;
      if (price !== body.price_per_minute) throw spendRefusals.price_changed({ price });
      const open = await openCameras(tx).where('model_id', '=', modelId).execute();
      const own = open.find(({ user_id }) => user_id === user.id);
      if (own) await cameras.send(tx, own, { type: 'camera.stop', reason: 'user_ended' });
      else if (open.length >= MAX_SHARED_CAMERAS) {
        throw cam2camRefusals.cam2cam_full({ limit: MAX_SHARED_CAMERAS });
      }
      return cameras.open(tx, model, visitor, terms);
    });
    return { ...OK, camera: describe(camera) };
  });

  account.router.handle(cam2camRoutes.stop, async ({ visitor: { user }, body: { id } }) => {
    const camera = await find(db.root, id);
    if (camera?.user_id === user.id) await stop(id, 'user_ended');
    if (camera?.model_id === user.id) await stop(id, 'model_ended');
    return OK;
  });

  account.router.handle(cam2camRoutes.list, async ({ visitor: { user } }) => ({
    ...OK,
    cameras: (await openCameras(db.root).where('model_id', '=', user.id).execute()).map(describe),
  }));
}
