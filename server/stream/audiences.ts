import {
  audienceMachine,
  isSameShow,
  type AudienceEvent,
  type ShowRef,
} from '#machines/stream/audience.machine.ts';
import { accessRefusals } from '#protocol/access/refusals.ts';
import type { Refusal } from '#protocol/refusal.ts';
import { streamRefusals } from '#protocol/stream/refusals.ts';
import type { Audience } from '#protocol/stream/video.ts';
import type { Access } from '#server/access/index.ts';
import { findUser, isSiteModerator, type Visitor } from '#server/account/index.ts';
import { topic } from '#server/platform/bus.ts';
import { afterCommit, type Reader, type Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import { step } from '#server/platform/step.ts';
import type { Transmission } from './tables.ts';
import { epochColumns, type StatusReaction, type Transmissions } from './transmissions.ts';

/** The node that holds this room's source must start its new epoch. */
export const audienceChanged = topic<{ modelId: number }>('stream.audienceChanged');

/** Who gets each room's picture, and the only code that moves that chart. */
export interface Audiences {
  /** Takes one step from a locked row, and gives the new row. */
  apply: (tx: Tx, row: Transmission, event: AudienceEvent) => Promise<Transmission>;
  admit: (tx: Tx, modelId: number, show: ShowRef, userIds: number[]) => Promise<void>;
  revoke: (tx: Tx, modelId: number, show: ShowRef, userId: number) => Promise<void>;
  /** Why the visitor may not have that epoch. Site moderators may watch every show. */
  refusal: (
    db: Reader,
    visitor: Visitor,
    epoch: { modelId: number; streamName: string },
  ) => Promise<Refusal | undefined>;
  onCut: (reaction: StatusReaction) => void;
}

/** One statement, so that an admission is never paired with another show's epoch. */
const standingOf = (db: Reader, modelId: number, userId: number) =>
  db
    .selectFrom('transmissions')
    .leftJoin('stream_admissions as admitted', (join) =>
      join.onRef('admitted.model_id', '=', 'transmissions.model_id').on('user_id', '=', userId),
    )
    .select(['audience', 'epoch_name', 'user_id as admittedId'])
    .where('transmissions.model_id', '=', modelId)
    .executeTakeFirst();

export const isHeld = (audience: Audience): boolean => audience === 'held' || audience === 'break';

export function createAudiences(
  { platform: { bus, clock, random }, access }: { platform: Platform; access: Access },
  rows: Transmissions,
): Audiences {
  const reactions: StatusReaction[] = [];
  const admissionsOf = (tx: Tx, modelId: number) =>
    tx.deleteFrom('stream_admissions').where('model_id', '=', modelId);
  const isRunning = async (tx: Tx, modelId: number, show: ShowRef): Promise<boolean> =>
    isSameShow((await rows.lock(tx, modelId)).show, show);

  access.addRule(async (db, { user }, model, part) => {
    if (part !== 'video' && part !== 'thumbnail') return undefined;
    if (user?.id === model.id || isSiteModerator(user)) return undefined;
    const standing = await standingOf(db, model.id, user?.id ?? 0);
    return standing?.audience === 'show' && !standing.admittedId ? 'show_in_progress' : undefined;
  });

  return {
    async apply(tx, before, event) {
      const modelId = before.model_id;
      const context = { show: before.show, isSwitching: before.cut_due_at !== null };
      const taken = step(audienceMachine, { state: before.audience, context }, event);
      const [effect] = taken.effects;
      if (!effect) return before;

      if (effect.type === 'announceCut') {
        const row = await rows.change(tx, before, { cut_due_at: null });
        const model = await findUser(tx, modelId);
        if (model) for (const react of reactions) await react(tx, model, rows.videoStateOf(row));
        return row;
      }

      const { state: audience, context: next } = taken;
      await admissionsOf(tx, modelId).execute();
      afterCommit(tx, () => bus.publish(audienceChanged, { modelId }));
      access.factsChanged(tx, modelId);
      return rows.change(tx, before, {
        audience,
        show: next.show && JSON.stringify(next.show),
        // The row is locked, so no renewal can let the old epoch outlive this lease.
        cut_due_at: before.lease_until ?? clock.date(),
        ...epochColumns({ ...before, audience }, before.source_name && random.token(12)),
      });
    },
    async admit(tx, modelId, show, userIds) {
      if (userIds.length === 0 || !(await isRunning(tx, modelId, show))) return;
      await tx
        .insertInto('stream_admissions')
        .values(userIds.map((user_id) => ({ model_id: modelId, user_id })))
        .onConflict((conflict) => conflict.doNothing())
        .execute();
      for (const userId of userIds) access.factsChanged(tx, userId);
    },
    async revoke(tx, modelId, show, userId) {
      if (!(await isRunning(tx, modelId, show))) return;
      await admissionsOf(tx, modelId).where('user_id', '=', userId).execute();
      access.factsChanged(tx, userId);
    },
    async refusal(db, { user }, { modelId, streamName }) {
      const userId = user?.id ?? 0;
      const standing = await standingOf(db, modelId, userId);
      if (standing?.epoch_name !== streamName) return streamRefusals.stream_offline();
      const { audience, admittedId } = standing;
      if (audience === 'public' || userId === modelId) return undefined;
      if (isHeld(audience)) return streamRefusals.stream_held({ audience });
      return admittedId || isSiteModerator(user) ? undefined : accessRefusals.show_in_progress();
    },
    onCut: (reaction) => void reactions.push(reaction),
  };
}
