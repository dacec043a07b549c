import type { Command } from '#actors/shell/action.ts';
import type { Loader } from '#actors/shell/resource.ts';
import { accountRoutes } from '#protocol/account/routes.ts';
import type { RequestOf, ResponseOf } from '#protocol/route.ts';
import type { ShowPrices, TicketTerms } from '#protocol/shows/prices.ts';
import { limitedRoutes, privateRoutes, showRoutes } from '#protocol/shows/routes.ts';

type Routes = typeof showRoutes;
export type ShowSetUp = ResponseOf<Routes['setUp']>;

export const loadSetUp: Loader<ShowSetUp> = (app, _, signal) =>
  app.api(showRoutes.setUp, { signal });

export const loadAudience: Loader<ResponseOf<Routes['audience']>> = (app, _, signal) =>
  app.api(showRoutes.audience, { signal });

export const loadHistory: Loader<ResponseOf<Routes['history']>, number> = (app, page, signal) =>
  app.api(showRoutes.history, { query: { page }, signal });

export const loadReceipts: Loader<ResponseOf<Routes['receipts']>, number> = (app, page, signal) =>
  app.api(showRoutes.receipts, { query: { page }, signal });

export const savePrices: Command<ShowPrices> = async (app, body) => {
  await app.api(showRoutes.setPrices, { body });
  app.toast({ appearance: 'success', text: { key: 'shows:prices.saved' } });
};

export const saveStandby: Command<RequestOf<Routes['setStandby']>['body']> = (app, body) =>
  app.api(showRoutes.setStandby, { body });

/** An empty one opens the room again. */
export const savePassword: Command<string> = async (app, cam_password) => {
  const { settings } = await app.api(accountRoutes.saveSettings, { body: { cam_password } });
  app.settings.send({ type: 'settings.received', settings });
};

export const unlockRoom: Command<{ username: string; password: string }> = (
  app,
  { username, password },
) => app.api(showRoutes.unlock, { params: { username }, body: { password } });

export const answerRequest: Command<{ id: number; answer: 'accept' | 'decline' }> = (
  app,
  { id, answer },
) => app.api(privateRoutes[answer], { params: app.identity().user, body: { id } });

export const endOwnPrivate: Command = (app) =>
  app.api(privateRoutes.end, { params: app.identity().user });

export const resumeShow: Command<string> = (app, username) =>
  app.api(privateRoutes.resume, { params: { username } });

export const openTicketShow: Command<TicketTerms> = (app, body) =>
  app.api(limitedRoutes.open, { body });

export const moveTicketShow: Command<'start' | 'end'> = (app, move) =>
  app.api(limitedRoutes[move], {});
