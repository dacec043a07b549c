import { commandOf, loaderOf } from '#actors/shell/calls.ts';
import { placeRoutes } from '#protocol/account/place-routes.ts';
import { accountRoutes } from '#protocol/account/routes.ts';

export const loadPlaces = loaderOf(placeRoutes.list);
export const saveBlocks = commandOf(accountRoutes.saveSettings, { changesIdentity: true });
