import { OK } from '#protocol/schemas.ts';
import { toyEvents } from '#protocol/toys/events.ts';
import { toyRoutes } from '#protocol/toys/routes.ts';
import { FIRST_LIMITS } from '#protocol/toys/rules.ts';
import { SECOND } from '#server/platform/clock.ts';
import { afterCommit, type Tx } from '#server/platform/db/database.ts';
import { sharedRead } from '#server/platform/in-turns.ts';
import { serveConsoles, type Hear } from './consoles.ts';
import { createDesk } from './desk.ts';
import type { ToyParts } from './parts.ts';
import { driveDevices } from './reactions.ts';
import { blankToy, findToy, playingOf, queueOf, statusOf } from './records.ts';
import { sceneOf } from './scene.ts';
import { allowDrivers, toySettings } from './settings.ts';
import { serveTurns } from './turns.ts';

export { toySettings };
export { toysMigrations } from './tables.ts';

export interface Toys {
  /** What a model's console does, for rooms that run themselves. */
  hear: Hear;
}

const DUE_PAGE = 200;

/** The device in a model's room. Only the model's browser ever contacts it. */
export function createToys(parts: ToyParts): Toys {
  const { platform, http, account, access, realtime, stream, room, apps } = parts;
  const { db, clock, jobs, log } = platform;
  const { router } = account;
  const { lovense, buttplug } = platform.settings(toySettings);
  const desk = createDesk(parts);
  allowDrivers(http, [lovense, buttplug]);
  driveDevices(parts, desk);
  serveTurns(parts, desk);

  const dueToys = () =>
    db.root.selectFrom('toys').select('model_id').where('due_at', '<=', clock.date());
  const review = jobs.every(SECOND, 'toys', async () => {
    const due = await dueToys().orderBy('due_at').limit(DUE_PAGE).execute();
    const modelIds = new Set([...changed, ...due.map(({ model_id }) => model_id)]);
    changed.clear();
    for (const modelId of modelIds) {
      await desk
        .visit(modelId, () => {})
        .catch((err: unknown) => log.error({ err, modelId }, 'a step of a toy failed'));
    }
  });

  /** Rooms to look at once their change has committed. A heartbeat makes up for any that is lost. */
  const changed = new Set<number>();
  review.onlyWhen(() => changed.size > 0 || dueToys());
  async function reviewSoon(tx: Tx, { id }: { id: number }): Promise<void> {
    if (!(await findToy(tx, id))) return;
    afterCommit(tx, () => {
      changed.add(id);
      void review.run();
    });
  }
  stream.onStatusChange(reviewSoon);
  stream.onCut(reviewSoon);
  apps.onRearranged(reviewSoon);

  // The row is about to be erased, and with it the only record of the turns that are held.
  account.onLeave('closing', async (tx, { id }) => {
    if (!(await findToy(tx, id))?.console) return;
    await room.lock(tx, id);
    await desk.visitIn(tx, id, ({ send }) => send({ type: 'device.lost' }));
  });

  router.handle(toyRoutes.room, async ({ visitor, params }) => {
    const model = await access.requireRoom(db.root, visitor, params.username, 'chat');
    const toy = (await findToy(db.root, model.id)) ?? blankToy();
    const { control, audience } = await sceneOf(parts, db.root, model.id);
    const isHidden = audience?.userIds
      ? !audience.userIds.includes(visitor.user?.id ?? 0)
      : await access.denial(db.root, visitor, model, 'video');
    const seen = isHidden ? blankToy() : toy;
    return {
      ...{ ...OK, toy: statusOf(toy, control) },
      ...{ queue: queueOf(seen, clock.now()), playing: playingOf(seen, clock.now()) },
    };
  });

  router.handle(toyRoutes.setUp, async ({ visitor: { user } }) => ({
    ...OK,
    limits: (await findToy(db.root, user.id))?.limits ?? FIRST_LIMITS,
    addresses: { lovense: lovense ?? null, buttplug: buttplug ?? null },
  }));

  router.handle(toyRoutes.setLimits, async ({ visitor: { user }, body }) => {
    await desk.visit(user.id, ({ toy }) => void (toy.limits = body));
    return OK;
  });

  room.extendRecord(async (reader, _visitor, model) => ({
    lovense: (await findToy(reader, model.id))?.status ?? null,
  }));

  const readStatus = sharedRead(
    async (modelId: number) => (await findToy(db.root, modelId))?.status,
  );
  realtime.room.onSnapshot(async ({ model, send }) => {
    const status = await readStatus(model.id);
    if (status) send(toyEvents.status, status);
  });

  account.extendIdentity(async (reader, { user }) => {
    const toy = user?.type === 'model' ? await findToy(reader, user.id) : undefined;
    return { user: { show_lovense_duration_modal: toy?.limits === null } };
  });

  return { hear: serveConsoles(parts, desk) };
}
