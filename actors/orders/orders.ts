import { openRemedy } from '#actors/billing/remedy.ts';
import type { Command } from '#actors/shell/action.ts';
import { commandOf, loaderOf } from '#actors/shell/calls.ts';
import { billingRoutes } from '#protocol/billing/routes.ts';
import { orderRoutes, ratingRoutes } from '#protocol/orders/routes.ts';
import type { RequestOf } from '#protocol/route.ts';

export const loadOffers = loaderOf(orderRoutes.offers);
export const loadOwnOffers = loaderOf(orderRoutes.ownOffers);
export const loadBought = loaderOf(orderRoutes.bought);
export const loadQueue = loaderOf(orderRoutes.queue);
export const loadPending = loaderOf(billingRoutes.pending);
export const loadRaters = loaderOf(ratingRoutes.models);
export const loadRater = loaderOf(ratingRoutes.model);
export const loadOpenRequest = loaderOf(ratingRoutes.openRequest);

export const saveOffers = commandOf(orderRoutes.setOffers);
export const cancelOrder = commandOf(orderRoutes.cancel);
export const acceptOrder = commandOf(orderRoutes.accept);
export const declineOrder = commandOf(orderRoutes.decline);
export const deliverOrder = commandOf(orderRoutes.deliver);

export const placeOrder: Command<RequestOf<typeof orderRoutes.place>> = async (
  app,
  request,
  idempotencyKey,
) => {
  const { balance } = await app
    .api(orderRoutes.place, { ...request, idempotencyKey })
    .catch((error: unknown) => {
      openRemedy(app, error, request.body.expected_price ?? undefined);
      throw error;
    });
  app.wallet.send({ type: 'wallet.reported', report: balance });
  app.toast({ appearance: 'success', text: { key: 'orders:place.done' } });
};

/** Orders the ratings section's models. It lasts as long as the tab, so Back finds the same order. */
export const RATINGS_SEED = crypto.getRandomValues(new Uint32Array(1)).join();
