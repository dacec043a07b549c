import { commandOf, loaderOf } from '#actors/shell/calls.ts';
import { openingRoutes } from '#protocol/opening/routes.ts';

export const loadProgress = loaderOf(openingRoutes.progress);
export const sendTestMail = commandOf(openingRoutes.testMail);
export const markReviewed = commandOf(openingRoutes.review);
export const openSite = commandOf(openingRoutes.open, { changesIdentity: true });
