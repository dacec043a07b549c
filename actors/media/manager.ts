import type { Command } from '#actors/shell/action.ts';
import { commandOf, loaderOf } from '#actors/shell/calls.ts';
import {
  managerRoutes,
  type MediaContents,
  type MediaDetails,
} from '#protocol/media/manager-routes.ts';
import { emoticonRoutes } from '#protocol/media/upload-routes.ts';

export const loadOwnMedia = loaderOf(managerRoutes.list);
export const loadPartners = loaderOf(managerRoutes.partners);
export const removeMedia = commandOf(managerRoutes.remove);
export const saveShop = commandOf(managerRoutes.setShop);

export const saveMedia: Command<
  { details: MediaDetails } & ({ id: number } | { contents: MediaContents })
> = (app, draft) =>
  'id' in draft
    ? app.api(managerRoutes.change, { params: { id: draft.id }, body: draft.details })
    : app.api(managerRoutes.add, { body: { ...draft.details, ...draft.contents } });

export const loadEmoticons = loaderOf(emoticonRoutes.own);
export const addEmoticon = commandOf(emoticonRoutes.add);
export const removeEmoticon = commandOf(emoticonRoutes.remove);
