import { fromCallback, fromPromise } from 'xstate';
import { followRoomStatuses } from '#actors/realtime/statuses.ts';
import type { App } from '#actors/shell/app.ts';
import {
  listingMachine,
  type Answer,
  type Listing,
  type ListingEvent,
  type ListingQuery,
} from '#machines/browse/listing.machine.ts';
import { browseRoutes, listAt } from '#protocol/browse/routes.ts';
import { PAGE_SIZE } from '#protocol/browse/rules.ts';
import { variantOf } from '#protocol/tracking/variants.ts';

const LISTS_KEPT = 20;

const seen = new Map<string, Listing & { atMs: number }>();
const keyOf = (app: App, query: ListingQuery): string =>
  JSON.stringify([app.identity().user.id, query]);

/** Lets the Back button return to the same cards in the same places. */
export function earlierListing(
  app: App,
  query: ListingQuery,
): (Listing & { ageMs: number }) | undefined {
  const listing = seen.get(keyOf(app, query));
  return listing && { ...listing, ageMs: Date.now() - listing.atMs };
}

function keep(key: string, listing: Listing): void {
  seen.delete(key);
  seen.set(key, { ...listing, atMs: Date.now() });
  const [oldest = ''] = seen.keys();
  if (seen.size > LISTS_KEPT) seen.delete(oldest);
}

export async function fetchList(
  app: App,
  { path = '/', filters, page, perPage, genderHide, withFeatured }: ListingQuery & { page: number },
  signal: AbortSignal,
): Promise<Answer> {
  const hiding = { 'gender-hide': genderHide };
  // A phone leaves the size to the server.
  const isImplied = perPage === PAGE_SIZE.standard && path !== '/top';
  const { user } = app.identity();
  const query = {
    ...hiding,
    ...filters,
    p: String(page),
    perPage: isImplied ? undefined : String(perPage),
    ab: user.canAbTest ? String(variantOf(user.id)) : undefined,
  };
  const [list, featured] = await Promise.all([
    app.api(listAt(/^(\/\w+)?\/search(\/|$)/.test(path) ? `/v2${path}` : path), { signal, query }),
    withFeatured && page === 1
      ? // The grid is worth showing without it.
        app
          .api(browseRoutes.featured, { signal, query: { type: 'react', ...hiding } })
          .catch(() => undefined)
      : undefined,
  ]);
  return { ...list, featured };
}

export function bindListing(app: App): typeof listingMachine {
  return listingMachine.provide({
    actors: {
      fetchPage: fromPromise(({ input, signal }) => fetchList(app, input, signal)),
      news: fromCallback(({ sendBack }) => {
        const send: (event: ListingEvent) => void = sendBack;
        const onVisibility = (): void =>
          send({ type: document.hidden ? 'tab.hidden' : 'tab.shown' });
        const stopFollowing = followRoomStatuses(app.lobby, {
          onUpdate: (update) => send({ type: 'status.updated', update }),
          onGap: () => send({ type: 'statuses.missed' }),
        });
        document.addEventListener('visibilitychange', onVisibility);
        if (document.hidden) onVisibility();
        return () => {
          stopFollowing();
          document.removeEventListener('visibilitychange', onVisibility);
        };
      }),
    },
    actions: { remember: (_, context) => keep(keyOf(app, context.query), context) },
  });
}
