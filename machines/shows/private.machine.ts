import { assign, setup } from 'xstate';
import type { PrivateTerms } from '#protocol/shows/records.ts';
import { LOW_TIME_SECONDS, REQUEST_SECONDS } from '#protocol/shows/rules.ts';
import { effect, unbound, unboundActivity } from '../unbound.ts';

export type Refused = 'declined' | 'expired' | 'failed';

export interface PrivateContext {
  isGuest: boolean;
  /** What the viewer last agreed to. Its idempotency key lasts while the dialog is open. */
  request: { terms: PrivateTerms; key: string } | undefined;
  error: unknown;
}

export type PrivateEvent =
  | { type: 'private.open' | 'private.close' | 'private.stop' }
  | { type: 'private.confirm'; terms: PrivateTerms; key: string }
  /** These come from the server, also when another tab or an earlier page asked. */
  | { type: 'private.pending' | 'private.started' | 'private.over' }
  | { type: 'private.refused'; outcome: Refused }
  /** With post-pay there is no end to the time. */
  | { type: 'time.changed'; secondsLeft: number };

const refused = {
  target: 'idle',
  actions: {
    type: 'toastRefused',
    params: ({ event }: { event: { outcome: Refused } }) => ({ outcome: event.outcome }),
  },
} as const;
const ended = { target: '#private.idle', actions: 'toastEnded' } as const;

export const privateMachine = setup({
  types: {
    input: {} as { isGuest: boolean },
    context: {} as PrivateContext,
    events: {} as PrivateEvent,
    tags: {} as 'asking' | 'busy' | 'waiting' | 'running' | 'low',
  },
  actors: {
    hearPrivate: unboundActivity(),
    holdPage: unboundActivity(),
    requestPrivate: unbound<unknown, PrivateContext['request']>(),
    endPrivate: unbound<unknown>(),
  },
  guards: {
    isGuest: ({ context }) => context.isGuest,
    isTimeLow: ({ event }) => 'secondsLeft' in event && event.secondsLeft <= LOW_TIME_SECONDS,
    isTimeAmple: ({ event }) => 'secondsLeft' in event && event.secondsLeft > LOW_TIME_SECONDS,
  },
  delays: { answerLimit: (REQUEST_SECONDS + 15) * 1000, stopRetry: 3000 },
  actions: {
    askToLogIn: effect(),
    clearToasts: effect(),
    announceInChat: effect(),
    warnOfLowTime: effect(),
    toastRefused: effect<{ outcome: Refused }>(),
    toastEnded: effect(),
    toastFailure: effect<{ error: unknown }>(),
    keepRequest: assign(({ context, event }) =>
      event.type === 'private.confirm'
        ? {
            request: { terms: event.terms, key: context.request?.key ?? event.key },
            error: undefined,
          }
        : {},
    ),
    forgetRequest: assign({ request: undefined, error: undefined }),
  },
}).createMachine({
  id: 'private',
  description: 'A viewer asks for a private and sits in it. The server alone charges and admits.',
  context: ({ input }) => ({ ...input, request: undefined, error: undefined }),
  invoke: { id: 'hearPrivate', src: 'hearPrivate' },
  initial: 'idle',
  states: {
    idle: {
      description: 'The viewer is in the public room. A guest who asks is told to log in.',
      entry: 'forgetRequest',
      on: {
        'private.open': [{ guard: 'isGuest', actions: 'askToLogIn' }, { target: 'asking' }],
        'private.pending': 'waiting',
        'private.started': 'running',
      },
    },
    asking: {
      description: 'The dialog shows every price before anything is asked.',
      tags: 'asking',
      initial: 'confirming',
      on: { 'private.pending': 'waiting', 'private.started': 'running' },
      states: {
        confirming: {
          description: 'The viewer decides. A refusal, such as a changed price, is shown here.',
          on: {
            'private.confirm': { target: 'requesting', actions: 'keepRequest' },
            'private.close': '#private.idle',
          },
        },
        requesting: {
          description: 'The request is on its way, with the terms that were shown.',
          tags: 'busy',
          invoke: {
            id: 'requestPrivate',
            src: 'requestPrivate',
            input: ({ context }) => context.request,
            onDone: '#private.waiting',
            onError: {
              target: 'confirming',
              actions: assign({ error: ({ event }) => event.error }),
            },
          },
        },
      },
    },
    waiting: {
      description: 'The model has 30 seconds to answer. Nothing has been charged.',
      tags: 'waiting',
      on: {
        'private.started': 'running',
        'private.refused': refused,
        'private.over': 'idle',
        'private.stop': 'withdrawing',
      },
      after: {
        answerLimit: {
          target: 'idle',
          description: 'No word came, as the socket is down. The request is long over.',
          actions: { type: 'toastRefused', params: { outcome: 'expired' } },
        },
      },
    },
    withdrawing: {
      description:
        'The request is being taken back. If the model has just accepted, that ends too.',
      tags: ['waiting', 'busy'],
      on: { 'private.over': 'idle', 'private.started': 'running' },
      invoke: {
        id: 'withdraw',
        src: 'endPrivate',
        onDone: 'idle',
        onError: {
          target: 'waiting',
          actions: { type: 'toastFailure', params: ({ event }) => ({ error: event.error }) },
        },
      },
    },
    running: {
      description: 'The clock and the cost are in view, and no update reloads the page.',
      tags: 'running',
      entry: ['clearToasts', 'announceInChat'],
      invoke: { id: 'holdPage', src: 'holdPage' },
      initial: 'ample',
      on: { 'private.over': 'idle' },
      states: {
        ample: {
          description: 'The balance lasts more than a minute.',
          on: {
            'time.changed': { guard: 'isTimeLow', target: 'low', actions: 'warnOfLowTime' },
            'private.stop': 'ending',
          },
        },
        low: {
          description: 'A minute or less is left. The viewer has been warned, once.',
          tags: 'low',
          on: {
            'time.changed': { guard: 'isTimeAmple', target: 'ample' },
            'private.stop': 'ending',
          },
        },
        ending: {
          description: 'We keep asking until the server confirms that charging has stopped.',
          tags: 'busy',
          on: { 'private.over': ended },
          invoke: { id: 'endPrivate', src: 'endPrivate', onDone: ended, onError: 'resting' },
        },
        resting: {
          description: 'The server could not be reached. Ending twice is harmless.',
          tags: 'busy',
          on: { 'private.over': ended },
          after: { stopRetry: 'ending' },
        },
      },
    },
  },
});
