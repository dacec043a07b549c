import { assign, setup } from 'xstate';
import type { FeaturedShow, ListingPage, ListQuery } from '#protocol/browse/routes.ts';
import { isLive, PAGE_SIZE } from '#protocol/browse/rules.ts';
import type { StatusUpdate } from '#protocol/room/status.ts';
import { effect, unbound, unboundActivity } from '../unbound.ts';
import {
  applyStatus,
  arrange,
  EMPTY_SHELVES,
  restock,
  roomsOn,
  shelve,
  type Shelves,
} from './shelves.ts';

export interface ListingQuery {
  /** The page's address. The default is the home page's. */
  path?: string;
  filters?: ListQuery;
  genderHide: string;
  perPage: number;
  /** How many pages come at once at the start. The default is one. */
  firstPages?: number;
  withFeatured?: boolean;
}

/** A first page also says what the list is, and may bring the featured shows. */
export type Answer = ListingPage & {
  featured?: { show: FeaturedShow | null; upcoming: FeaturedShow[] };
};

export interface Listing {
  shelves: Shelves;
  pages: number;
  totalCount: number;
  about: Answer | undefined;
}

export interface ListingContext extends Listing {
  query: ListingQuery;
  error: unknown;
}

export type ListingEvent =
  | { type: 'listing.more' }
  | { type: 'room.selected'; index: number }
  | { type: 'listing.retry' }
  | { type: 'status.updated'; update: StatusUpdate }
  | { type: 'statuses.missed' }
  | { type: 'tab.hidden' }
  | { type: 'tab.shown' };

const NEAR_END = 10;

const hasMore = ({ pages, query, totalCount }: ListingContext): boolean =>
  pages * query.perPage < totalCount;

const everythingShown = ({ context: { query, pages } }: { context: ListingContext }) => ({
  ...query,
  page: 1,
  perPage: Math.min(query.perPage * (pages || (query.firstPages ?? 1)), PAGE_SIZE.largest),
});

export const listingMachine = setup({
  types: {
    /** `earlier` is what this visitor saw `ageMs` ago. From `keptMs` on, it is too old to show. */
    input: {} as { query: ListingQuery; earlier?: Listing & { ageMs: number }; keptMs?: number },
    context: {} as ListingContext,
    events: {} as ListingEvent,
    tags: {} as 'loading' | 'failed' | 'loadingMore' | 'moreFailed',
  },
  actors: {
    fetchPage: unbound<Answer, ListingQuery & { page: number }>(),
    news: unboundActivity(),
  },
  guards: {
    hasEarlierListing: ({ context }) => context.pages > 0,
    hasMorePages: ({ context }) => hasMore(context),
    isNearEnd: ({ context }, { index }: { index: number }) =>
      hasMore(context) && index >= context.pages * context.query.perPage - NEAR_END,
    /** While live rooms remain to be paged in, a newcomer will turn up among them. */
    isMissingNewcomer: ({ context: { shelves, totalCount } }, { id, status }: StatusUpdate) =>
      isLive(status) &&
      !roomsOn(shelves).some((room) => room.id === id) &&
      (shelves.offline.length > 0 || shelves.live.length >= totalCount),
  },
  delays: { refreshInterval: 30_000, gatherNewcomers: 2000 },
  actions: {
    addPage: assign(({ context }, { userList, totalCount }: ListingPage) => ({
      shelves: shelve(context.shelves, userList),
      pages: context.pages + 1,
      totalCount,
    })),
    restock: assign(({ context }, page: Answer) => ({
      about: page,
      shelves: restock(context.shelves, page),
      totalCount: page.totalCount,
    })),
    rearrange: assign(({ context }, page: Answer) => ({
      about: page,
      shelves: arrange(page),
      pages: Math.floor(page.perPageCount / context.query.perPage),
      totalCount: page.totalCount,
    })),
    applyStatus: assign(({ context }, update: StatusUpdate) => ({
      shelves: applyStatus(context.shelves, update),
    })),
    remember: effect<ListingContext>(),
  },
}).createMachine({
  id: 'listing',
  description: 'A grid of rooms that stays current without moving under the visitor’s hand.',
  context: ({ input: { query, earlier, keptMs = Infinity } }) => ({
    ...{ shelves: EMPTY_SHELVES, pages: 0, totalCount: 0, about: undefined },
    ...(earlier && earlier.ageMs < keptMs && earlier),
    ...{ query, error: undefined },
  }),
  initial: 'loading',
  states: {
    loading: {
      description: 'Waiting for the first page. Someone who comes back from a room skips this.',
      tags: 'loading',
      always: { guard: 'hasEarlierListing', target: 'shown.refreshing' },
      invoke: {
        id: 'firstPage',
        src: 'fetchPage',
        input: everythingShown,
        onDone: {
          target: 'shown',
          actions: { type: 'rearrange', params: ({ event }) => event.output },
        },
        onError: { target: 'failed', actions: assign({ error: ({ event }) => event.error }) },
      },
    },
    failed: {
      description: 'The page explains the failure and offers to try again.',
      tags: 'failed',
      on: { 'listing.retry': 'loading' },
    },
    shown: {
      description: 'Cards change in place as rooms go live, go offline or change their subject.',
      invoke: { id: 'news', src: 'news' },
      initial: 'current',
      on: {
        'status.updated': { actions: { type: 'applyStatus', params: ({ event }) => event.update } },
        'statuses.missed': '.rearranging',
        'tab.hidden': '.asleep',
      },
      states: {
        current: {
          description: 'Up to date. Viewer counts are fetched again every 30 seconds.',
          entry: { type: 'remember', params: ({ context }) => context },
          after: { refreshInterval: 'refreshing' },
          on: {
            'listing.more': { guard: 'hasMorePages', target: 'loadingMore' },
            'room.selected': {
              guard: { type: 'isNearEnd', params: ({ event }) => event },
              target: 'loadingMore',
            },
            'status.updated': {
              guard: { type: 'isMissingNewcomer', params: ({ event }) => event.update },
              target: 'behind',
            },
          },
        },
        behind: {
          description: 'A room that has no card went live. We wait a moment for any others.',
          after: { gatherNewcomers: 'refreshing' },
        },
        refreshing: {
          description: 'Fetching what is shown again. A failure leaves the cards as they are.',
          invoke: {
            id: 'refresh',
            src: 'fetchPage',
            input: everythingShown,
            onDone: {
              target: 'current',
              actions: { type: 'restock', params: ({ event }) => event.output },
            },
            onError: 'current',
          },
        },
        loadingMore: {
          description: 'The visitor has scrolled near the end, so the next page is on its way.',
          tags: 'loadingMore',
          invoke: {
            id: 'nextPage',
            src: 'fetchPage',
            input: ({ context }) => ({ ...context.query, page: context.pages + 1 }),
            onDone: {
              target: 'current',
              actions: { type: 'addPage', params: ({ event }) => event.output },
            },
            onError: {
              target: 'moreFailed',
              actions: assign({ error: ({ event }) => event.error }),
            },
          },
        },
        moreFailed: {
          description: 'The next page failed. The cards stay, with an offer to try again.',
          tags: 'moreFailed',
          on: { 'listing.retry': 'loadingMore' },
        },
        asleep: {
          description: 'The tab is hidden, so nothing is fetched.',
          on: { 'tab.shown': 'rearranging' },
        },
        rearranging: {
          description: 'The visitor was away or cut off, so the cards are put in rank order again.',
          invoke: {
            id: 'rearrange',
            src: 'fetchPage',
            input: everythingShown,
            onDone: {
              target: 'current',
              actions: { type: 'rearrange', params: ({ event }) => event.output },
            },
            onError: 'current',
          },
        },
      },
    },
  },
});
