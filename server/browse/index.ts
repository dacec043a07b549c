import { browseRoutes } from '#protocol/browse/routes.ts';
import { PAGE_SIZE } from '#protocol/browse/rules.ts';
import type { Account } from '#server/account/index.ts';
import { createListing, type ListingParts, type ListRooms } from './listing.ts';

export const browseMigrations = {};
export const browseSettings = {};

export interface Browse {
  listRooms: ListRooms;
}

export function createBrowse(parts: ListingParts & { account: Account }): Browse {
  const listRooms = createListing(parts);
  parts.account.router.handle(browseRoutes.home, ({ visitor, query }) =>
    listRooms(visitor, {
      page: Number(query.p ?? 1),
      perPage: Math.min(Number(query.perPage ?? PAGE_SIZE.standard), PAGE_SIZE.largest),
      hiddenGenders: query['gender-hide']?.split(',') ?? [],
    }),
  );
  return { listRooms };
}
