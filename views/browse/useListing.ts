import { useSelector } from '@xstate/react';
import { useCallback } from 'react';
import { bindListing, earlierListing } from '#actors/browse/listing.ts';
import type { Answer, ListingEvent, ListingQuery } from '#machines/browse/listing.machine.ts';
import type { Shelves } from '#machines/browse/shelves.ts';
import { useApp } from '../shell/useApp.ts';
import { useBoundActor } from '../shell/useBoundActor.ts';

export interface ListingControl extends Shelves {
  /** What the list is: its headings, tabs and suggestions. */
  about: Answer | undefined;
  error: unknown;
  isLoading: boolean;
  isFailed: boolean;
  isLoadingMore: boolean;
  hasMoreFailed: boolean;
  canLoadMore: boolean;
  send: (event: ListingEvent) => void;
}

/** `query` is read once. It starts from the cards last shown for it, if younger than `keptMs`. */
export function useListing(query: ListingQuery, keptMs = 0): ListingControl {
  const app = useApp();
  const actor = useBoundActor(bindListing, { query, keptMs, earlier: earlierListing(app, query) });
  const snapshot = useSelector(actor, (current) => current);
  return {
    ...snapshot.context.shelves,
    about: snapshot.context.about,
    error: snapshot.context.error,
    isLoading: snapshot.hasTag('loading'),
    isFailed: snapshot.hasTag('failed'),
    isLoadingMore: snapshot.hasTag('loadingMore'),
    hasMoreFailed: snapshot.hasTag('moreFailed'),
    canLoadMore: snapshot.can({ type: 'listing.more' }),
    send: useCallback((event: ListingEvent) => actor.send(event), [actor]),
  };
}
