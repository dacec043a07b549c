import type { Loader } from '#actors/shell/resource.ts';
import { overviewRoutes } from '#protocol/overview/routes.ts';
import type { ResponseOf } from '#protocol/route.ts';

export interface Overview {
  safety: ResponseOf<typeof overviewRoutes.safety> | undefined;
  money: ResponseOf<typeof overviewRoutes.money> | undefined;
}

/** Loads the halves that the caller's roles allow. */
export const loadOverview: Loader<
  Overview,
  { isModerator: boolean; isFinance: boolean; days: number }
> = async (app, { isModerator, isFinance, days }, signal) => {
  const [safety, money] = await Promise.all([
    isModerator ? app.api(overviewRoutes.safety, { signal }) : undefined,
    isFinance ? app.api(overviewRoutes.money, { query: { days }, signal }) : undefined,
  ]);
  return { safety, money };
};
