import { assign, setup } from 'xstate';
import type { SplitTerms } from '#protocol/shows/prices.ts';
import { effect, unbound, unboundActivity } from '../unbound.ts';

export interface SplitShare {
  terms: SplitTerms;
  /** The split to join. Null proposes a new one. */
  splitId: number | null;
  key: string;
}

export interface TipSplitContext {
  isGuest: boolean;
  share: SplitShare | undefined;
  error: unknown;
}

export type TipSplitEvent =
  | { type: 'split.open' | 'split.close' | 'share.held' }
  | { type: 'split.confirm'; share: SplitShare }
  | { type: 'split.settled'; isPaid: boolean };

export const tipSplitMachine = setup({
  types: {
    input: {} as { isGuest: boolean },
    context: {} as TipSplitContext,
    events: {} as TipSplitEvent,
    tags: {} as 'asking' | 'busy' | 'joined',
  },
  actors: { hearSplit: unboundActivity(), holdShare: unbound<unknown, SplitShare | undefined>() },
  guards: { isGuest: ({ context }) => context.isGuest },
  actions: {
    askToSignUp: effect(),
    toastSettled: effect<{ isPaid: boolean }>(),
    keepShare: assign(({ context, event }) =>
      event.type === 'split.confirm'
        ? {
            share: { ...event.share, key: context.share?.key ?? event.share.key },
            error: undefined,
          }
        : {},
    ),
    forgetShare: assign({ share: undefined, error: undefined }),
  },
}).createMachine({
  id: 'tipSplit',
  description: 'A viewer proposes a shared tip, or joins one.',
  context: ({ input }) => ({ ...input, share: undefined, error: undefined }),
  invoke: { id: 'hearSplit', src: 'hearSplit' },
  initial: 'outside',
  on: {
    'split.settled': {
      description: 'A split that the viewer was in was paid or returned.',
      target: '.outside',
      actions: { type: 'toastSettled', params: ({ event }) => ({ isPaid: event.isPaid }) },
    },
  },
  states: {
    outside: {
      description: 'The viewer is in no split. A guest who tries is asked to sign up.',
      entry: 'forgetShare',
      on: {
        'split.open': [{ guard: 'isGuest', actions: 'askToSignUp' }, { target: 'confirming' }],
        'share.held': 'joined',
      },
    },
    confirming: {
      description: 'The dialog shows the share, and that it comes back unless the split fills.',
      tags: 'asking',
      on: {
        'split.confirm': { target: 'sending', actions: 'keepShare' },
        'split.close': 'outside',
        'share.held': 'joined',
      },
    },
    sending: {
      description: 'Waiting for the server. Trying again uses the same key.',
      tags: ['asking', 'busy'],
      invoke: {
        id: 'holdShare',
        src: 'holdShare',
        input: ({ context }) => context.share,
        onDone: 'joined',
        onError: { target: 'confirming', actions: assign({ error: ({ event }) => event.error }) },
      },
    },
    joined: { description: 'The share is held until the split fills or lapses.', tags: 'joined' },
  },
});
