import { NOTHING_QUEUED } from '#machines/toys/toy-control.machine.ts';
import {
  isAble,
  type ControlTerms,
  type Playing,
  type ToyQueue,
  type ToyStatus,
} from '#protocol/toys/records.ts';
import { FIRST_LIMITS, scaled, SILENCE_MS, type Ability } from '#protocol/toys/rules.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import type { Toy } from './tables.ts';

export async function findToy(db: Reader, modelId: number): Promise<Toy | undefined> {
  const query = db.selectFrom('toys').select('toy').where('model_id', '=', modelId);
  return (await query.executeTakeFirst())?.toy;
}

export const blankToy = (): Toy => ({
  ...{ state: 'unplugged', context: NOTHING_QUEUED, scene: '' },
  ...{ limits: null, console: null, playing: null, status: null },
});

export async function storeToy(tx: Tx, model_id: number, toy: Toy): Promise<void> {
  const dueMs =
    toy.console && Math.min(toy.console.heardMs + SILENCE_MS, toy.context.untilMs ?? Infinity);
  const row = { model_id, toy: JSON.stringify(toy), due_at: dueMs ? new Date(dueMs) : null };
  await tx
    .insertInto('toys')
    .values(row)
    .onConflict((known) => known.column('model_id').doUpdateSet(row))
    .execute();
}

const outerState = ({ state }: Toy): ToyStatus['state'] =>
  typeof state === 'string' ? state : 'ready';

export const canDo = (toy: Toy, needs: readonly Ability[]): boolean =>
  isAble(statusOf(toy, null), needs);

export const statusOf = (toy: Toy, control: ControlTerms | null): ToyStatus => ({
  state: outerState(toy),
  isSimulated: toy.console?.device.id === 'simulator',
  abilities: toy.console?.device.abilities ?? [],
  ...(toy.limits ?? FIRST_LIMITS),
  control,
});

export function queueOf({ context }: Toy, nowMs: number): ToyQueue {
  const { controller, waiting, reactions, untilMs } = context;
  const secondsLeft = Math.max(0, Math.round(((untilMs ?? 0) - nowMs) / 1000));
  return {
    controller: controller && { name: controller.name, secondsLeft },
    waiting: waiting.map(({ name, minutes }) => ({ name, minutes })),
    reactions: reactions.length,
  };
}

/** What is left of the present motion, within the model's limit. */
export function playingOf({ playing, limits }: Toy, nowMs: number): Playing {
  if (!playing) return null;
  const { sinceMs, name, ...motion } = playing;
  const seconds = motion.seconds - (nowMs - sinceMs) / 1000;
  return seconds > 0 ? { ...scaled(motion, limits ?? FIRST_LIMITS), seconds, name } : null;
}
