import type { ListedRoom, ListingPage } from '#protocol/browse/routes.ts';
import type { RoomStatus, StatusUpdate } from '#protocol/room/status.ts';
import { defineChart } from '../testing/chart.ts';
import { listingMachine, type ListingContext } from './listing.machine.ts';

const room = (id: number, status: RoomStatus): ListedRoom => ({ id, status }) as ListedRoom;
const update = (id: number, status: RoomStatus) => ({ update: { id, status } as StatusUpdate });
const page = (...userList: ListedRoom[]): ListingPage =>
  ({ userList, totalCount: 4, perPageCount: 3, layout: 'rooms' }) as ListingPage;
const ids = (shelf: ListedRoom[]): string => shelf.map(({ id }) => id).join('');
const live = ({ shelves }: ListingContext): string => ids(shelves.live);

const query = { genderHide: 'm,t', perPage: 3 };
const shelves = { live: [room(1, 'online'), room(2, 'online')], offline: [room(3, 'offline')] };
const earlier = { shelves, pages: 1, totalCount: 4, about: undefined };
const keptMs = 60_000;
const news = ['status.updated', 'statuses.missed', 'tab.hidden', 'tab.shown'] as const;

export default defineChart(listingMachine, {
  title: 'A grid of rooms',
  area: 'browse',
  side: 'client',
  talksTo: { API: 'Fetches pages of rooms', lobbySocket: 'Follows every room’s status' },

  inputs: {
    arriving: { query },
    returning: { query, keptMs, earlier: { ...earlier, ageMs: 59_999 } },
    late: { query: { ...query, firstPages: 2 }, keptMs, earlier: { ...earlier, ageMs: 60_000 } },
  },
  events: {
    'room.selected': {
      tenthLast: ({ pages }: ListingContext) => ({ index: pages * 3 - 10 }),
      eleventhLast: ({ pages }: ListingContext) => ({ index: pages * 3 - 11 }),
    },
    'status.updated': {
      leaves: update(1, 'offline'),
      starts: update(3, 'online'),
      newcomer: update(9, 'online'),
      strangerLeaves: update(9, 'offline'),
    },
  },
  calls: {
    fetchPage: {
      words: 'Fetch rooms',
      outputs: { ranked: page(room(2, 'online'), room(1, 'online'), room(3, 'offline')) },
    },
    news: { words: 'Follow status updates and the tab’s visibility', sends: news },
  },
  view: (context) => [live(context), context.pages, !context.pages && context.query.firstPages],
  words: {
    'listing.more': 'The visitor scrolls near the end',
    'room.selected': 'The pointer or the keyboard reaches a card',
    'listing.retry': 'The visitor tries again',
    'status.updated': 'A room’s status or subject changes',
    'statuses.missed': 'Updates were lost in an outage',
    'tab.hidden': 'The tab is hidden',
    'tab.shown': 'The tab is shown',
  },
  guards: {
    hasEarlierListing: 'the visitor has come back to this grid',
    hasMorePages: 'more rooms remain',
    isNearEnd: 'it is within ten cards of the end, and more rooms remain',
    isMissingNewcomer: 'a room without a card went live, and scrolling would not bring it',
  },
  delays: {
    refreshInterval: { words: '30 seconds', ms: 30_000 },
    gatherNewcomers: { words: '2 seconds', ms: 2000 },
  },
  effects: { remember: 'Keep the cards for the Back button' },

  states: {
    loading: { shows: 'loading', runs: 'fetchPage' },
    failed: { shows: 'failed', check: ({ context }) => context.error !== undefined },
    shown: { runs: 'news' },
    'shown.current': {},
    'shown.behind': {},
    'shown.refreshing': { runs: 'fetchPage' },
    'shown.loadingMore': { shows: 'loadingMore', runs: 'fetchPage' },
    'shown.moreFailed': {
      shows: 'moreFailed',
      check: ({ context }) => context.error !== undefined,
    },
    'shown.asleep': {},
    'shown.rearranging': { runs: 'fetchPage' },
  },
  rules: {
    'Pages start at 1, and follow as the visitor scrolls': [
      {
        when: 'start',
        if: ({ input }) => input === 'arriving',
        then: 'loading',
        check: ({ did }) => did('fetchPage', { ...query, page: 1 }),
      },
      {
        given: ['loading', 'shown.loadingMore'],
        when: 'fetchPage.done',
        then: 'shown.current',
        does: 'remember',
        check: ({ before, context }) => context.pages === before.pages + 1,
      },
      {
        given: 'shown.current',
        when: 'listing.more',
        if: ({ before }) => before.pages === 1,
        then: 'shown.loadingMore',
        check: ({ did }) => did('fetchPage', { page: 2 }),
      },
      { when: 'listing.more', if: ({ before }) => before.pages === 2, then: 'same', does: [] },
    ],
    'More rooms come when a card within ten of the end is selected': [
      {
        given: 'shown.current',
        when: 'room.selected:tenthLast',
        if: ({ before }) => before.pages === 1,
        then: 'shown.loadingMore',
      },
      {
        when: 'room.selected:tenthLast',
        if: ({ before }) => before.pages === 2,
        then: 'same',
        does: [],
      },
      { when: 'room.selected:eleventhLast', then: 'same', does: [] },
    ],
    'Filtered cards that are 60 seconds old are not restored, and the first call is a double page':
      {
        when: 'start',
        if: ({ input }) => input === 'late',
        then: 'loading',
        check: ({ context, did }) =>
          live(context) === '' && did('fetchPage', { page: 1, perPage: 6 }),
      },
    'The Back button returns to the same cards': {
      when: 'start',
      if: ({ input }) => input === 'returning',
      then: 'shown.refreshing',
      check: ({ context }) => live(context) === '12',
    },
    'A page that fails can be tried again, and a refresh that fails changes nothing': [
      { given: 'loading', when: 'fetchPage.error', then: 'failed' },
      { given: 'failed', when: 'listing.retry', then: 'loading' },
      { given: 'shown.loadingMore', when: 'fetchPage.error', then: 'shown.moreFailed' },
      { given: 'shown.moreFailed', when: 'listing.retry', then: 'shown.loadingMore' },
      {
        given: ['shown.refreshing', 'shown.rearranging'],
        when: 'fetchPage.error',
        then: 'shown.current',
      },
    ],
    'Cards follow their rooms': [
      {
        when: 'status.updated:leaves',
        then: 'same',
        check: ({ context }) =>
          context.shelves.live.find(({ id }) => id === 1)?.status === 'offline',
      },
      {
        when: 'status.updated:starts',
        then: 'same',
        check: ({ context }) => live(context).endsWith('3'),
      },
      { when: 'status.updated:strangerLeaves', then: 'same', does: [] },
      {
        given: 'shown.current',
        when: 'status.updated:newcomer',
        if: ({ before }) => before.shelves.offline.length > 0,
        then: 'shown.behind',
      },
      {
        when: ['after:gatherNewcomers', 'after:refreshInterval'],
        then: 'shown.refreshing',
        check: ({ did, before }) => did('fetchPage', { page: 1, perPage: before.pages * 3 }),
      },
      {
        given: 'shown.refreshing',
        when: 'fetchPage.done',
        then: 'shown.current',
        check: ({ context }) =>
          context.shelves.live.some(({ id, status }) => id === 1 && status === 'online'),
      },
    ],
    'After an absence the cards are ranked again': [
      { when: 'tab.hidden', then: 'shown.asleep' },
      { given: 'shown.asleep', when: 'tab.shown', then: 'shown.rearranging' },
      { when: 'statuses.missed', then: 'shown.rearranging' },
      {
        given: 'shown.rearranging',
        when: 'fetchPage.done',
        then: 'shown.current',
        check: ({ context }) => live(context) === '21',
      },
    ],
  },
  invariants: {
    'No live card moves while the visitor is looking': ({ was, before, context }) =>
      was('shown.rearranging') || live(context).startsWith(live(before)),
    'No room has two cards': ({ context }) =>
      !/(.).*\1/.test(live(context) + ids(context.shelves.offline)),
  },
});
