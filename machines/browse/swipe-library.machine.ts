import { assign, setup } from 'xstate';
import {
  applyChange,
  EMPTY_LIBRARY,
  type SwipeChange,
  type SwipeLibrary,
} from '#protocol/browse/swipe.ts';
import { effect, unbound } from '../unbound.ts';

export interface LibraryContext {
  saved: SwipeLibrary;
  /** Oldest first. The first is being saved. */
  waiting: SwipeChange[];
  error: unknown;
}

export type LibraryEvent =
  { type: 'library.change'; change: SwipeChange } | { type: 'library.retry' };

/** What the viewer sees: the library as it will be once everything is saved. */
export const expectedOf = ({ saved, waiting }: LibraryContext): SwipeLibrary =>
  waiting.reduce((library, change) => {
    try {
      return applyChange(library, change, 0);
    } catch {
      // Saving it will fail too, and say why.
      return library;
    }
  }, saved);

export const swipeLibraryMachine = setup({
  types: {
    context: {} as LibraryContext,
    events: {} as LibraryEvent,
    tags: {} as 'ready' | 'failed',
  },
  actors: { load: unbound<SwipeLibrary>(), save: unbound<SwipeLibrary, SwipeChange>() },
  guards: { hasWaiting: ({ context }) => context.waiting.length > 0 },
  actions: {
    take: assign((_, saved: SwipeLibrary) => ({ saved })),
    enqueue: assign(({ context }, change: SwipeChange) => ({
      waiting: [...context.waiting, change],
    })),
    dequeue: assign(({ context }) => ({ waiting: context.waiting.slice(1) })),
    toastFailure: effect<{ error: unknown }>(),
  },
}).createMachine({
  id: 'swipeLibrary',
  description:
    'Likes, hides, collections and preferences: on the account, or in a guest’s browser.',
  context: { saved: EMPTY_LIBRARY, waiting: [], error: undefined },
  initial: 'loading',
  states: {
    loading: {
      description: 'The feed waits, so that it never shows a model who was hidden.',
      invoke: {
        id: 'load',
        src: 'load',
        onDone: { target: 'ready', actions: { type: 'take', params: ({ event }) => event.output } },
        onError: { target: 'failed', actions: assign({ error: ({ event }) => event.error }) },
      },
    },
    failed: {
      description: 'The page explains the failure and offers to try again.',
      tags: 'failed',
      on: { 'library.retry': 'loading' },
    },
    ready: {
      description: 'A change shows at once, and is saved in its turn.',
      tags: 'ready',
      initial: 'idle',
      on: {
        'library.change': { actions: { type: 'enqueue', params: ({ event }) => event.change } },
      },
      states: {
        idle: {
          description: 'Everything is saved.',
          always: { guard: 'hasWaiting', target: 'saving' },
        },
        saving: {
          description: 'One change is on its way. If it fails, it is undone and explained.',
          invoke: {
            id: 'save',
            src: 'save',
            input: ({ context }) => context.waiting[0] as SwipeChange,
            onDone: {
              target: 'idle',
              actions: [{ type: 'take', params: ({ event }) => event.output }, 'dequeue'],
            },
            onError: {
              target: 'idle',
              actions: [
                { type: 'toastFailure', params: ({ event }) => ({ error: event.error }) },
                'dequeue',
              ],
            },
          },
        },
      },
    },
  },
});
