import type { Command } from '#actors/shell/action.ts';
import { commandOf, loaderOf } from '#actors/shell/calls.ts';
import { privacyRoutes } from '#protocol/privacy/routes.ts';
import type { RequestOf } from '#protocol/route.ts';

export const loadStanding = loaderOf(privacyRoutes.standing);
export const loadDeletions = loaderOf(privacyRoutes.deletions);
export const requestDeletion = commandOf(privacyRoutes.requestDeletion, { changesIdentity: true });
export const cancelDeletion = commandOf(privacyRoutes.cancelDeletion);

export const downloadData: Command<RequestOf<typeof privacyRoutes.requestExport>, void> = async (
  app,
  request,
) => {
  const { url: href } = await app.api(privacyRoutes.requestExport, request);
  Object.assign(document.createElement('a'), { href, download: '' }).click();
};
