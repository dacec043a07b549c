import { fromCallback, fromPromise } from 'xstate';
import { followRoomStatuses } from '#actors/realtime/statuses.ts';
import type { App } from '#actors/shell/app.ts';
import {
  listingMachine,
  type Listing,
  type ListingEvent,
  type ListingQuery,
} from '#machines/browse/listing.machine.ts';
import { browseRoutes } from '#protocol/browse/routes.ts';
import { PAGE_SIZE } from '#protocol/browse/rules.ts';

const seen = new Map<string, Listing>();
const keyOf = (app: App, { genderHide, perPage }: ListingQuery): string =>
  `${app.identity().user.id} ${genderHide} ${perPage}`;

/** Lets the Back button return to the same cards in the same places. */
export const earlierListing = (app: App, query: ListingQuery): Listing | undefined =>
  seen.get(keyOf(app, query));

export function bindListing(app: App): typeof listingMachine {
  return listingMachine.provide({
    actors: {
      fetchPage: fromPromise(({ input: { page, perPage, genderHide }, signal }) =>
        app.api(browseRoutes.home, {
          signal,
          query: {
            p: String(page),
            perPage: perPage === PAGE_SIZE.standard ? undefined : String(perPage),
            'gender-hide': genderHide,
          },
        }),
      ),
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
    actions: { remember: (_, context) => void seen.set(keyOf(app, context.query), context) },
  });
}
