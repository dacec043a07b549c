import { assign, setup } from 'xstate';
import type { ExchangeFailure } from '#protocol/ai/records.ts';
import { effect } from '../unbound.ts';

/** How long the provider may take, and how long staff may take over a picture. */
export const GENERATION_MS = 3 * 60_000;
export const REVIEW_MS = 3 * 24 * 3_600_000;

export interface ExchangeContext {
  isCrisis: boolean;
  deadlineMs: number | null;
  failure: ExchangeFailure | null;
}

export type ExchangeEvent =
  | { type: 'reply.arrived' }
  | { type: 'picture.arrived'; nowMs: number }
  | { type: 'provider.failed'; failure: ExchangeFailure }
  | { type: 'review.approved' }
  | { type: 'review.rejected' }
  | { type: 'deadline.checked'; nowMs: number };

const overdue = { 'deadline.checked': { guard: 'isOverdue', target: 'refunded' } } as const;

/** Runs on the server, as pure steps. */
export const exchangeMachine = setup({
  types: {
    input: {} as { isCrisis: boolean; nowMs: number },
    context: {} as ExchangeContext,
    events: {} as ExchangeEvent,
  },
  guards: {
    isCrisis: ({ context }) => context.isCrisis,
    isOverdue: ({ context, event }) =>
      event.type === 'deadline.checked' && event.nowMs >= (context.deadlineMs ?? Infinity),
  },
  actions: {
    holdTokens: effect(),
    askProvider: effect(),
    captureTokens: effect(),
    returnTokens: effect(),
    stopClock: assign({ deadlineMs: null }),
    keepFailure: assign({
      failure: ({ event }) => {
        if (event.type === 'provider.failed') return event.failure;
        return event.type === 'review.rejected' ? 'rejected' : 'unavailable';
      },
    }),
  },
}).createMachine({
  id: 'aiExchange',
  description: 'One message to an AI persona, or one request for a picture, and its price.',
  context: ({ input }) => ({
    isCrisis: input.isCrisis,
    deadlineMs: input.nowMs + GENERATION_MS,
    failure: null,
  }),
  initial: 'received',
  states: {
    received: {
      description: 'The words have passed the filter.',
      always: [
        { guard: 'isCrisis', target: 'referred' },
        { target: 'generating', actions: ['holdTokens', 'askProvider'] },
      ],
    },
    referred: {
      description: 'They speak of self-harm, so the member is told where to get help, for free.',
      type: 'final',
      entry: 'stopClock',
    },
    generating: {
      description: 'The price is held while the provider works.',
      on: {
        ...overdue,
        'reply.arrived': 'delivered',
        'picture.arrived': {
          target: 'inReview',
          actions: assign({ deadlineMs: ({ event }) => event.nowMs + REVIEW_MS }),
        },
        'provider.failed': 'refunded',
      },
    },
    inReview: {
      description: 'Staff see each picture before the member does.',
      on: { ...overdue, 'review.approved': 'delivered', 'review.rejected': 'refunded' },
    },
    delivered: {
      description: 'The member has the answer, and has paid.',
      type: 'final',
      entry: ['stopClock', 'captureTokens'],
    },
    refunded: {
      description: 'Nothing came that may be shown, so nothing is paid.',
      type: 'final',
      entry: ['stopClock', 'keepFailure', 'returnTokens'],
    },
  },
});
