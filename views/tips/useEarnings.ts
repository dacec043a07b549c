import { useSelector } from '@xstate/react';
import { bindEarnings } from '#actors/tips/earnings.ts';
import type { Earnings } from '#protocol/tips/events.ts';
import { useBoundActor } from '../shell/useBoundActor.ts';

interface EarningsView {
  /** Undefined until the first figures arrive. A later failure leaves them in view. */
  earnings: Earnings | undefined;
  isFailed: boolean;
  error: unknown;
  reload: () => void;
}

export function useEarnings(): EarningsView {
  const actor = useBoundActor(bindEarnings);
  const snapshot = useSelector(actor, (current) => current);
  return {
    ...snapshot.context,
    isFailed: snapshot.hasTag('failed') && !snapshot.context.earnings,
    reload: () => actor.send({ type: 'earnings.reload' }),
  };
}
