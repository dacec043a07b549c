import type { Command } from '#actors/shell/action.ts';
import type { App } from '#actors/shell/app.ts';
import { commandOf } from '#actors/shell/calls.ts';
import type { Loader } from '#actors/shell/resource.ts';
import { accountRoutes } from '#protocol/account/routes.ts';
import { packRoutes } from '#protocol/billing/pack-routes.ts';
import { billingRoutes, type Product } from '#protocol/billing/routes.ts';
import { NEW_CARD, shopRoutes } from '#protocol/billing/shop-routes.ts';
import { spendingRoutes } from '#protocol/billing/spending-routes.ts';
import type { RequestOf, ResponseOf, Route } from '#protocol/route.ts';

/** A loader for a call that takes nothing. */
export const reading =
  <R extends Route>(route: R): Loader<ResponseOf<R>> =>
  (app, _, signal) =>
    app.api(route, { signal } as RequestOf<R> & { signal: AbortSignal });

/** Nearly every change to cards, plans and limits shows in the identity. */
export const writing = <R extends Route>(route: R): Command<RequestOf<R>, ResponseOf<R>> =>
  commandOf(route, { changesIdentity: true });

export const loadCards = reading(shopRoutes.cards);
export const loadSubscriptions = reading(shopRoutes.subscriptions);
export const loadSpending = reading(spendingRoutes.overview);
export const loadDailyLimit = reading(spendingRoutes.dailyLimit);
export const loadDescriptor = reading(shopRoutes.descriptor);
export const loadLiveHelp = reading(shopRoutes.liveHelp);
export const loadJoinChoices = reading(shopRoutes.joinChoices);
export const loadPacks = reading(packRoutes.list);

export const loadReceipts: Loader<ResponseOf<typeof shopRoutes.receipts>, number> = (
  app,
  page,
  signal,
) => app.api(shopRoutes.receipts, { query: { page: String(page) }, signal });

export const loadCardLink: Loader<ResponseOf<typeof shopRoutes.purchaseLink>> = (app, _, signal) =>
  app.api(shopRoutes.purchaseLink, { params: { id: NEW_CARD }, signal });

/** The packs that a saved card can buy again and again, and the one that the shop suggests. */
export const loadReUpPacks: Loader<{ packs: Product[]; suggestion: Product | null }> = async (
  app,
  _,
  signal,
) => {
  const { products, oneclick_suggestion, declined_reason } = await app.api(billingRoutes.products, {
    body: {},
    signal,
  });
  return {
    packs: products.credit.filter(({ is_oneclick, discount }) => is_oneclick && discount === 0),
    suggestion: declined_reason ? null : oneclick_suggestion,
  };
};

export const removeCard = writing(shopRoutes.removeCard);
export const signAffidavit = writing(shopRoutes.signAffidavit);
export const cancelSubscription = writing(shopRoutes.cancelSubscription);
export const startPostPay = writing(spendingRoutes.startPostPay);
export const stopPostPay = writing(spendingRoutes.stopPostPay);
export const settlePostPay = writing(spendingRoutes.settlePostPay);
export const startReUp = writing(spendingRoutes.startReUp);
export const stopReUp = writing(spendingRoutes.stopReUp);
export const exclude = writing(spendingRoutes.exclude);
export const saveSettings = writing(accountRoutes.saveSettings);
export const savePack = writing(packRoutes.save);

export const findBuyer = (
  app: App,
  username: string,
): Promise<ResponseOf<typeof packRoutes.buyer>> =>
  app.api(packRoutes.buyer, { params: { username } });
