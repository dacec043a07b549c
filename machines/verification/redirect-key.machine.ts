import { assign, setup } from 'xstate';
import { effect, unbound } from '../unbound.ts';

export interface Verdict {
  key: string;
  verified: boolean;
  url: string | null;
}

export type RedirectKeyEvent = { type: 'key.changed'; key: string } | { type: 'key.retry' };

export const redirectKeyMachine = setup({
  types: {
    input: {} as { key: string },
    context: {} as { key: string; error: unknown },
    events: {} as RedirectKeyEvent,
    tags: {} as 'loading' | 'verified' | 'unverified' | 'failed',
  },
  actors: { verifyKey: unbound<Verdict, { key: string }>() },
  guards: {
    isAnotherKey: ({ context, event }) => event.type === 'key.changed' && event.key !== context.key,
    isForAnotherKey: ({ context }, { key }: Verdict) => key !== context.key,
    isVerified: (_, { verified }: Verdict) => verified,
  },
  actions: {
    takeKey: assign(({ event }) => (event.type === 'key.changed' ? { key: event.key } : {})),
    keepError: assign((_, { error }: { error: unknown }) => ({ error })),
    follow: effect<Verdict>(),
  },
}).createMachine({
  id: 'redirectKey',
  description:
    'Follows a single-use link, such as the one by which a provider sends a member back.',
  context: ({ input }) => ({ key: input.key, error: undefined }),
  initial: 'loading',
  on: { 'key.changed': { guard: 'isAnotherKey', target: '.loading', actions: 'takeKey' } },
  states: {
    loading: {
      description: 'The key counts as unverified until the server has answered.',
      tags: 'loading',
      invoke: {
        id: 'verifyKey',
        src: 'verifyKey',
        input: ({ context }) => ({ key: context.key }),
        onDone: [
          {
            guard: { type: 'isForAnotherKey', params: ({ event }) => event.output },
            description: 'An answer for a key that no longer matches is ignored.',
            target: 'loading',
            reenter: true,
          },
          {
            guard: { type: 'isVerified', params: ({ event }) => event.output },
            target: 'verified',
            actions: { type: 'follow', params: ({ event }) => event.output },
          },
          { target: 'unverified' },
        ],
        onError: {
          target: 'failed',
          actions: { type: 'keepError', params: ({ event }) => ({ error: event.error }) },
        },
      },
    },
    verified: { description: 'The browser goes where the key leads.', tags: 'verified' },
    unverified: {
      description: 'The key is unknown, used or over ten minutes old.',
      tags: 'unverified',
    },
    failed: {
      description: 'The server could not be asked.',
      tags: 'failed',
      on: { 'key.retry': 'loading' },
    },
  },
});
