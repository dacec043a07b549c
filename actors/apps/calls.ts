import { commandOf, loaderOf } from '#actors/shell/calls.ts';
import { appRoutes, feedRoutes } from '#protocol/apps/routes.ts';

export const loadPanels = loaderOf(appRoutes.panels);
export const loadGames = loaderOf(appRoutes.games);
export const loadOwnApps = loaderOf(appRoutes.mine);
export const startApp = commandOf(appRoutes.start);
export const stopApp = commandOf(appRoutes.stop);

export const loadOverlay = loaderOf(feedRoutes.overlay);
export const loadFeedTokens = loaderOf(feedRoutes.tokens);
export const issueFeedToken = commandOf(feedRoutes.issue);
export const revokeFeedToken = commandOf(feedRoutes.revoke);
