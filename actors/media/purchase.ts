import { fromPromise } from 'xstate';
import { openRemedy } from '#actors/billing/remedy.ts';
import type { App } from '#actors/shell/app.ts';
import {
  mediaPurchaseMachine,
  type MediaPurchaseRequest,
} from '#machines/media/purchase.machine.ts';
import { mediaRoutes } from '#protocol/media/routes.ts';

/** `returnPath` is the page to which a guest comes back after logging in. */
export function bindMediaPurchase(app: App, returnPath: string): typeof mediaPurchaseMachine {
  // It takes no signal: a purchase that was confirmed goes through even if the member leaves.
  async function buy({ offer, key }: MediaPurchaseRequest): Promise<void> {
    if (!offer) return;
    const body = { source: 'web', expected_price: offer.price };
    const { balance } = await ('id' in offer.of
      ? app.api(mediaRoutes.buy, { params: offer.of, body, idempotencyKey: key })
      : app.api(mediaRoutes.buyAll, { params: offer.of, body, idempotencyKey: key }));
    app.wallet.send({ type: 'wallet.reported', report: balance });
    // The identity holds the purchased ids.
    app.auth.send({ type: 'auth.reload' });
  }

  return mediaPurchaseMachine.provide({
    actors: { buy: fromPromise<unknown, MediaPurchaseRequest>(({ input }) => buy(input)) },
    actions: {
      sendToLogin: () => app.navigate(`/login?${new URLSearchParams({ return: returnPath })}`),
      // If this fails, the item is only missing from the library until it is opened again.
      noteOpening: (_, { offer }) => void buy({ offer, key: undefined }).catch(() => {}),
      offerTokens(_, { needTokens }) {
        app.wallet.send({ type: 'wallet.doubted' });
        app.toast({ appearance: 'error', text: { key: 'media:buy.short' } });
        app.openModal({ name: 'purchase', needTokens });
      },
      explain(_, { error }) {
        app.toastFailure(error);
        openRemedy(app, error);
      },
      thank: () => app.toast({ appearance: 'success', text: { key: 'media:buy.done' } }),
    },
  });
}
