import type { User } from '#server/account/index.ts';
import type { Move } from '#server/ledger/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import { recordTips, type Tip, type TipParts } from './decide.ts';

/** The same amount from each sender, out of their hold of that name. */
export interface HeldTips {
  type: 'tip_split';
  hold: string;
  tokens: number;
  senders: User[];
}

export async function payHeld(
  parts: TipParts,
  tx: Tx,
  model: User,
  { type, hold, tokens, senders }: HeldTips,
): Promise<void> {
  const shares = parts.ledger.sharesOf(type, model.id);
  const outcomes = await parts.ledger.post(tx, [
    ...senders.map(({ id }): Move => ({ kind: 'capture', userId: id, type, hold, tokens, shares })),
    ...senders.map(({ id }): Move => ({ kind: 'release', userId: id, type, hold })),
  ]);
  const tips = senders.map((sender, index): Tip => {
    const outcome = outcomes[index];
    if (!outcome?.ok || outcome.transferId === null) throw new Error(`${hold} could not be paid.`);
    return {
      ...{ id: outcome.transferId, sender, tokens, type, earned: outcome.earned },
      ...{ comment: '', app_data: null, source_id: null, created_at: parts.platform.clock.date() },
    };
  });
  await recordTips(parts, tx, model, tips);
}
