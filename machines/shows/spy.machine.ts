import { assign, setup } from 'xstate';
import type { SpyQuote } from '#protocol/shows/routes.ts';
import { TICK_SECONDS, TICKS_PER_MINUTE } from '#protocol/shows/ticks.ts';
import { effect, unbound, unboundActivity } from '../unbound.ts';

export interface SpyContext {
  isGuest: boolean;
  quote: SpyQuote | undefined;
}

export interface SpyFunds {
  balance: number;
  pricePerMinute: number;
  hasPostPay: boolean;
  isPreview: boolean;
}

export type SpyEvent =
  | { type: 'spy.open' | 'spy.confirm' | 'spy.close' | 'spy.stop' }
  /** These come from the server, also when another tab or an earlier page asked. */
  | { type: 'spy.started' | 'spy.ended' }
  | ({ type: 'funds.changed' } & SpyFunds);

const isShort = (event: SpyEvent): boolean =>
  event.type === 'funds.changed' &&
  !event.hasPostPay &&
  !event.isPreview &&
  event.balance * TICKS_PER_MINUTE < event.pricePerMinute;

const failed = {
  target: '#spy.idle',
  actions: {
    type: 'toastFailure',
    params: ({ event }: { event: { error: unknown } }) => ({ error: event.error }),
  },
} as const;
const ended = { target: '#spy.idle', actions: 'toastEnded' } as const;

export const spyMachine = setup({
  types: {
    input: {} as { isGuest: boolean },
    context: {} as SpyContext,
    events: {} as SpyEvent,
    tags: {} as 'asking' | 'busy' | 'watching' | 'low',
  },
  actors: {
    hearSpy: unboundActivity(),
    holdPage: unboundActivity(),
    loadQuote: unbound<SpyQuote>(),
    startSpy: unbound<unknown, SpyQuote | undefined>(),
    endSpy: unbound<unknown>(),
  },
  guards: {
    isGuest: ({ context }) => context.isGuest,
    cannotAfford: ({ event }) => isShort(event),
    canAfford: ({ event }) => !isShort(event),
  },
  delays: { lastTick: TICK_SECONDS * 1000, stopRetry: 3000 },
  actions: {
    askToLogIn: effect(),
    toastEnded: effect(),
    toastFailure: effect<{ error: unknown }>(),
  },
}).createMachine({
  id: 'spy',
  description: 'A viewer watches someone else’s private. The server alone charges and admits.',
  context: ({ input }) => ({ ...input, quote: undefined }),
  invoke: { id: 'hearSpy', src: 'hearSpy' },
  initial: 'idle',
  states: {
    idle: {
      description: 'The viewer is outside the private. A guest who asks is told to log in.',
      on: {
        'spy.open': [{ guard: 'isGuest', actions: 'askToLogIn' }, { target: 'asking' }],
        'spy.started': 'watching',
      },
    },
    asking: {
      description: 'The viewer sees the price, any startup tip and any free preview first.',
      initial: 'quoting',
      on: { 'spy.started': 'watching' },
      states: {
        quoting: {
          description: 'The server says what this viewer would pay.',
          tags: 'busy',
          invoke: {
            id: 'loadQuote',
            src: 'loadQuote',
            onDone: {
              target: 'confirming',
              actions: assign({ quote: ({ event }) => event.output }),
            },
            onError: failed,
          },
        },
        confirming: {
          description: 'The viewer decides.',
          tags: 'asking',
          on: { 'spy.confirm': 'starting', 'spy.close': '#spy.idle' },
        },
        starting: {
          description: 'Waiting for admission. A refusal is toasted.',
          tags: ['asking', 'busy'],
          invoke: {
            id: 'startSpy',
            src: 'startSpy',
            input: ({ context }) => context.quote,
            onDone: '#spy.watching',
            onError: failed,
          },
        },
      },
    },
    watching: {
      description: 'The clock and the cost are in view, and no update reloads the page.',
      tags: 'watching',
      invoke: { id: 'holdPage', src: 'holdPage' },
      initial: 'funded',
      on: { 'spy.ended': ended },
      states: {
        funded: {
          description: 'The next ten seconds are free, or can be paid.',
          on: {
            'funds.changed': { guard: 'cannotAfford', target: 'lastTick' },
            'spy.stop': 'ending',
          },
        },
        lastTick: {
          description: 'The balance is under a sixth of the price. What is already held plays out.',
          tags: 'low',
          on: { 'funds.changed': { guard: 'canAfford', target: 'funded' }, 'spy.stop': 'ending' },
          after: { lastTick: 'ending' },
        },
        ending: {
          description: 'We keep asking until the server confirms that charging has stopped.',
          tags: 'busy',
          invoke: { id: 'endSpy', src: 'endSpy', onDone: ended, onError: 'resting' },
        },
        resting: {
          description: 'The server could not be reached. Ending twice is harmless.',
          tags: 'busy',
          after: { stopRetry: 'ending' },
        },
      },
    },
  },
});
