import type { Command } from '#actors/shell/action.ts';
import type { Loader } from '#actors/shell/resource.ts';
import { browseStaffRoutes as routes, type Collection } from '#protocol/browse/staff-routes.ts';
import type { RequestOf, ResponseOf } from '#protocol/route.ts';

export type TagDecision = RequestOf<typeof routes.setTag>['body']['decision'];

export const loadStaffTags: Loader<ResponseOf<typeof routes.tags>, { page: string; q: string }> = (
  app,
  query,
  signal,
) => app.api(routes.tags, { query, signal });

export const decideTag: Command<{ slug: string; decision: TagDecision }> = (
  app,
  { slug, decision },
) => app.api(routes.setTag, { params: { slug }, body: { decision } });

export const loadCollections: Loader<ResponseOf<typeof routes.collections>> = (app, _, signal) =>
  app.api(routes.collections, { signal });

export const saveCollection: Command<Collection> = (app, { slug, ...body }) =>
  app.api(routes.saveCollection, { params: { slug }, body });

export const deleteCollection: Command<string> = (app, slug) =>
  app.api(routes.deleteCollection, { params: { slug } });

export const loadFeatured: Loader<ResponseOf<typeof routes.featured>> = (app, _, signal) =>
  app.api(routes.featured, { signal });

export const featureShow: Command<RequestOf<typeof routes.feature>['body']> = (app, body) =>
  app.api(routes.feature, { body });

export const unfeatureShow: Command<number> = (app, id) =>
  app.api(routes.unfeature, { params: { id: String(id) } });
