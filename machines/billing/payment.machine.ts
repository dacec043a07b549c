import { assign, setup } from 'xstate';
import type { Order } from '#protocol/billing/routes.ts';
import { LATEST_ORDER } from '#protocol/billing/rules.ts';
import { effect, unbound, unboundActivity } from '../unbound.ts';

export interface PaymentInput {
  orderId: string;
  /** Where the buyer is: still at the biller, or back with its `ans`. That proves nothing. */
  buyer: 'away' | 'back' | 'backDeclined';
}

export interface PaymentContext extends PaymentInput {
  /** Null until the server knows of it. */
  order: Order | null;
}

/** From the buyer, or because the server said that the order changed. */
export type PaymentEvent = { type: 'payment.check' };

export const paymentMachine = setup({
  types: {
    input: {} as PaymentInput,
    context: {} as PaymentContext,
    events: {} as PaymentEvent,
    tags: {} as 'pending' | 'paid' | 'declined' | 'abandoned' | 'review' | 'unknown',
  },
  actors: {
    listen: unboundActivity<{ orderId: string }>(),
    fetchOrder: unbound<Order | null, { orderId: string }>(),
  },
  guards: {
    isPaid: ({ context }) => context.order?.status === 'paid',
    isInReview: ({ context }) => context.order?.status === 'review',
    isDeclined: ({ context }) =>
      context.order?.status === 'declined' || context.buyer === 'backDeclined',
    isExpired: ({ context }) =>
      ['expired', 'refunded', 'charged_back'].includes(context.order?.status ?? ''),
    isUnknown: ({ context }) =>
      context.order === null && context.buyer !== 'away' && context.orderId !== LATEST_ORDER,
  },
  delays: { pollPause: 3000, patience: 15 * 60 * 1000 },
  actions: { refreshBalance: effect() },
}).createMachine({
  id: 'payment',
  description: "Follows one order. Only the server's word makes it paid.",
  context: ({ input }) => ({ ...input, order: null }),
  initial: 'unpaid',
  states: {
    unpaid: {
      description: 'We go on listening, as a declined or forgotten order can still be paid.',
      invoke: {
        id: 'listen',
        src: 'listen',
        input: ({ context }) => ({ orderId: context.orderId }),
      },
      on: { 'payment.check': '.pending' },
      initial: 'pending',
      states: {
        pending: {
          description: 'The biller has not reported yet.',
          tags: 'pending',
          after: { patience: 'abandoned' },
          initial: 'checking',
          states: {
            checking: {
              description: 'Asking the server about the order.',
              invoke: {
                id: 'fetchOrder',
                src: 'fetchOrder',
                input: ({ context }) => ({ orderId: context.orderId }),
                onDone: {
                  target: 'answered',
                  actions: assign({ order: ({ event }) => event.output }),
                },
                onError: 'resting',
              },
            },
            answered: {
              description: "The order's status decides what the buyer sees.",
              always: [
                { guard: 'isPaid', target: '#payment.paid' },
                { guard: 'isInReview', target: '#payment.unpaid.review' },
                { guard: 'isDeclined', target: '#payment.unpaid.declined' },
                { guard: 'isExpired', target: '#payment.unpaid.abandoned' },
                { guard: 'isUnknown', target: '#payment.unpaid.unknown' },
                { target: 'resting' },
              ],
            },
            resting: {
              description: 'We will ask again shortly, in case the socket is down.',
              after: { pollPause: 'checking' },
            },
          },
        },
        declined: {
          description: 'The card was refused, and nothing was charged.',
          tags: 'declined',
        },
        abandoned: {
          description: 'No payment came, and we have stopped asking.',
          tags: 'abandoned',
        },
        review: {
          description: 'The payment did not match the order. Staff must look.',
          tags: 'review',
        },
        unknown: { description: 'This member has no such order.', tags: 'unknown' },
      },
    },
    paid: {
      description: 'The tokens are in the wallet.',
      tags: 'paid',
      type: 'final',
      entry: 'refreshBalance',
    },
  },
});
