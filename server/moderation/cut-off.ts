import type { Tx } from '#server/platform/db/database.ts';
import type { ModerationParts } from './parts.ts';

export type CutReason = 'cut_by_staff' | 'emergency_stop';

/** Ends a broadcast, and with it any show. */
export async function cutOff(
  { room, stream }: ModerationParts,
  tx: Tx,
  modelId: number,
  reason: CutReason = 'cut_by_staff',
): Promise<void> {
  await room.lock(tx, modelId);
  await stream.cut(tx, modelId, reason);
}
