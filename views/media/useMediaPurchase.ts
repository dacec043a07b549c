import { useSelector } from '@xstate/react';
import { useEffect, useEffectEvent } from 'react';
import { bindMediaPurchase } from '#actors/media/purchase.ts';
import { newIdempotencyKey } from '#actors/shell/action.ts';
import type { Offer } from '#machines/media/purchase.machine.ts';
import { useBalance } from '#views/billing/useBalance.ts';
import { useBoundActor } from '#views/shell/useBoundActor.ts';
import { useIsLoggedIn } from '#views/shell/useIdentity.ts';
import { useSettings } from '#views/shell/useSettings.ts';

export interface MediaPurchase {
  /** What is being confirmed or paid for. */
  offer: Offer | undefined;
  isBusy: boolean;
  request: (offer: Offer) => void;
  confirm: () => void;
  cancel: () => void;
}

/** `onChange` hears that access or the price is no longer what the page shows. */
export function useMediaPurchase(returnPath: string, onChange: () => void): MediaPurchase {
  const isGuest = !useIsLoggedIn();
  const funds = { tokens: useBalance(), hasPostPay: useSettings().values.postpay === '1' };
  const actor = useBoundActor((app) => bindMediaPurchase(app, returnPath), { isGuest });
  const snapshot = useSelector(actor, (current) => current);

  const hear = useEffectEvent(onChange);
  useEffect(() => {
    const changes = actor.on('*', () => hear());
    return () => changes.unsubscribe();
  }, [actor]);

  return {
    offer: snapshot.hasTag('asking') ? snapshot.context.offer : undefined,
    isBusy: snapshot.hasTag('busy'),
    request: (offer) => actor.send({ type: 'media.request', offer, funds }),
    confirm: () => actor.send({ type: 'media.confirm', key: newIdempotencyKey() }),
    cancel: () => actor.send({ type: 'media.cancel' }),
  };
}
