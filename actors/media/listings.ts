import { loaderOf } from '#actors/shell/calls.ts';
import type { Loader } from '#actors/shell/resource.ts';
import type { MediaSort } from '#protocol/media/rules.ts';
import { freeVideoRoutes, mediaRoutes } from '#protocol/media/routes.ts';
import { Refusal } from '#protocol/refusal.ts';
import type { ResponseOf } from '#protocol/route.ts';

export type Shelf = 'videos' | 'pictures' | 'exclusive' | 'free' | 'gifs';
export type ShelfPage = ResponseOf<typeof freeVideoRoutes.list>;
export type Ranking = 'month' | 'all' | 'free';

interface ShelfQuery {
  shelf: Shelf;
  page: number;
  sort: MediaSort;
  tag?: string;
  term?: string;
}

/** A page that does not exist is an empty one. */
export const loadShelf: Loader<ShelfPage, ShelfQuery> = async (
  app,
  { shelf, page, sort, tag, term },
  signal,
) => {
  const query = { page, sort_by: sort, tag };
  try {
    if (shelf === 'exclusive') return await app.api(freeVideoRoutes.exclusive, { query, signal });
    if (shelf === 'free' || shelf === 'gifs')
      return await app.api(freeVideoRoutes.list, {
        query: { o: sort, p: page, tag, q: term },
        signal,
      });
    return await app.api(mediaRoutes.list, { params: { type: shelf }, query, signal });
  } catch (error) {
    if (!(error instanceof Refusal) || error.httpStatus !== 404) throw error;
    return { mediaList: [], tags: [], count_total: 0, per_page: 1, page };
  }
};

export const loadRanking: Loader<
  ResponseOf<typeof mediaRoutes.top>,
  { ranking: Ranking; page: number }
> = (app, { ranking, page }, signal) => {
  if (ranking === 'month') return app.api(mediaRoutes.topOfMonth, { signal });
  return ranking === 'all'
    ? app.api(mediaRoutes.top, { query: { page }, signal })
    : app.api(freeVideoRoutes.models, { query: { p: page }, signal });
};

/** By its slug, or by its id alone. */
export const loadFreeVideo: Loader<ResponseOf<typeof freeVideoRoutes.byId>, string> = (
  app,
  slug,
  signal,
) => {
  const query = { perPage: 30 };
  return /^\d+$/.test(slug)
    ? app.api(freeVideoRoutes.byId, { params: { id: slug }, query, signal })
    : app.api(freeVideoRoutes.bySlug, { params: { slug }, query, signal });
};

export const loadFreeVideosOf = loaderOf(freeVideoRoutes.ofModel);
export const loadMediaOf = loaderOf(mediaRoutes.ofModel);
