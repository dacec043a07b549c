import { useSelector } from '@xstate/react';
import { useCallback } from 'react';
import { bindListing, earlierListing } from '#actors/browse/listing.ts';
import type { ListingEvent, ListingQuery } from '#machines/browse/listing.machine.ts';
import type { Shelves } from '#machines/browse/shelves.ts';
import { useApp } from '../shell/useApp.ts';
import { useBoundActor } from '../shell/useBoundActor.ts';

export interface ListingControl extends Shelves {
  error: unknown;
  isLoading: boolean;
  isFailed: boolean;
  isLoadingMore: boolean;
  hasMoreFailed: boolean;
  canLoadMore: boolean;
  send: (event: ListingEvent) => void;
}

/** `query` is read once. With `resumes`, it starts from the cards that were last shown for it. */
export function useListing(query: ListingQuery, resumes = false): ListingControl {
  const app = useApp();
  const earlier = resumes ? earlierListing(app, query) : undefined;
  const actor = useBoundActor(bindListing, { query, earlier });
  const snapshot = useSelector(actor, (current) => current);
  return {
    ...snapshot.context.shelves,
    error: snapshot.context.error,
    isLoading: snapshot.hasTag('loading'),
    isFailed: snapshot.hasTag('failed'),
    isLoadingMore: snapshot.hasTag('loadingMore'),
    hasMoreFailed: snapshot.hasTag('moreFailed'),
    canLoadMore: snapshot.can({ type: 'listing.more' }),
    send: useCallback((event: ListingEvent) => actor.send(event), [actor]),
  };
}
