import type { Refusal } from '#protocol/refusal.ts';
import type { Ability, Act } from '#protocol/toys/rules.ts';
import type { Tx } from '#server/platform/db/database.ts';

/** `name` is whose tip it was. */
export type NamedAct = Act & { name: string };

/** How apps reach a room's device. Both calls hold the room's lock. */
export interface Devices {
  /** Why the device cannot do this now, if it cannot. */
  whyNot: (tx: Tx, modelId: number, needs: readonly Ability[]) => Promise<Refusal | undefined>;
  perform: (tx: Tx, modelId: number, acts: NamedAct[]) => Promise<void>;
}
