import { EMPTY_LIBRARY } from '#protocol/browse/swipe.ts';
import { defineChart } from '../testing/chart.ts';
import { expectedOf, swipeLibraryMachine, type LibraryContext } from './swipe-library.machine.ts';

const change = { type: 'like', id: 7, isOn: true } as const;
const showsLike = (context: LibraryContext): boolean => expectedOf(context).likes.includes(7);

export default defineChart(swipeLibraryMachine, {
  title: 'What the swipe feed keeps',
  area: 'browse',
  side: 'client',
  talksTo: { API: 'Reads and changes a member’s library' },

  events: { 'library.change': { like: { change } } },
  calls: {
    load: { words: 'Read the library', outputs: { empty: EMPTY_LIBRARY } },
    save: { words: 'Save one change', outputs: { liked: { ...EMPTY_LIBRARY, likes: [7] } } },
  },
  view: ({ saved, waiting }) => [saved.likes, Math.min(waiting.length, 2)],
  words: {
    'library.change': 'The viewer likes, hides, saves or chooses',
    'library.retry': 'The viewer tries again',
  },
  guards: { hasWaiting: 'a change is waiting' },
  effects: { toastFailure: 'Explain the failure' },

  states: {
    loading: { runs: 'load' },
    failed: { shows: 'failed' },
    ready: { shows: 'ready' },
    'ready.idle': { check: ({ context }) => context.waiting.length === 0 },
    'ready.saving': { runs: 'save' },
  },
  rules: {
    'It loads first, and a failure can be tried again': [
      { when: 'load.done', then: 'ready.idle' },
      { when: 'load.error', then: 'failed' },
      { given: 'failed', when: 'library.retry', then: 'loading' },
    ],
    'A change shows at once, and changes are saved one at a time': [
      {
        given: 'ready.idle',
        when: 'library.change',
        then: 'ready.saving',
        does: 'save',
        check: ({ context }) => showsLike(context),
      },
      { given: 'ready.saving', when: 'library.change', then: 'same', does: [] },
      {
        when: 'save.done',
        if: ({ before }) => before.waiting.length === 1,
        then: 'ready.idle',
        check: ({ context }) => showsLike(context),
      },
      {
        when: ['save.done', 'save.error'],
        if: ({ before }) => before.waiting.length > 1,
        then: 'ready.saving',
        does: 'save',
      },
    ],
    'A change that fails is undone and explained': {
      when: 'save.error',
      if: ({ before }) => before.waiting.length === 1,
      then: 'ready.idle',
      does: 'toastFailure',
      check: ({ before, context }) => showsLike(context) === before.saved.likes.includes(7),
    },
  },
  invariants: {
    'A model is liked at most once': ({ context }) => expectedOf(context).likes.length <= 1,
  },
});
