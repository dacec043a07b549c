import { assign, setup } from 'xstate';
import type { OrderStatus } from '#protocol/billing/events.ts';
import { effect } from '../unbound.ts';

/** How long an order counts as waiting. A payment after that is credited all the same. */
export const ORDER_WAIT_MS = 60 * 60 * 1000;
/** A charge that is still open after this was cut off by a restart. */
export const CHARGE_WAIT_MS = 2 * 60 * 1000;

export interface Price {
  cents: number;
  /** ISO 4217, numeric. */
  currency: string;
}

export interface OrderContext {
  price: Price;
  deadline: number | null;
}

export type OrderEvent = { now: number } & (
  | { type: 'order.reopened' }
  | { type: 'order.overdue' }
  | { type: 'order.dismissed' }
  | { type: 'charge.started' }
  | { type: 'charge.declined' }
  | { type: 'charge.lost' }
  | { type: 'sale.declined' }
  | { type: 'sale.doubtful' }
  | { type: 'sale.approved'; charged: Price }
  | { type: 'sale.refunded' }
  | { type: 'sale.chargedBack' }
);

const tellBuyer = (status: OrderStatus) => ({ type: 'tellBuyer', params: { status } }) as const;

const tryAgain = {
  'order.reopened': { target: 'pending', actions: ['startWaiting', tellBuyer('pending')] },
  'charge.started': 'charging',
} as const;

/** Runs on the server, as pure steps. Only a notice that the biller has signed reaches it. */
export const orderMachine = setup({
  types: {
    input: {} as { price: Price; now: number },
    context: {} as OrderContext,
    events: {} as OrderEvent,
  },
  guards: {
    matchesPrice: ({ context: { price }, event }) =>
      event.type === 'sale.approved' &&
      event.charged.cents === price.cents &&
      event.charged.currency === price.currency,
    isPastDeadline: ({ context, event }) => event.now >= (context.deadline ?? Infinity),
  },
  actions: {
    creditTokens: effect(),
    reclaimTokens: effect(),
    tellBuyer: effect<{ status: OrderStatus }>(),
    startWaiting: assign({ deadline: ({ event }) => event.now + ORDER_WAIT_MS }),
    awaitAnswer: assign({ deadline: ({ event }) => event.now + CHARGE_WAIT_MS }),
    stopWaiting: assign({ deadline: null }),
  },
}).createMachine({
  id: 'order',
  description: 'One payment, from the checkout to the credit, and to a reversal if there is one.',
  context: ({ input }) => ({ price: input.price, deadline: input.now + ORDER_WAIT_MS }),
  initial: 'unpaid',
  states: {
    unpaid: {
      description: 'Whatever happened before, a payment of the right amount is credited.',
      initial: 'pending',
      on: {
        'sale.approved': [
          { guard: 'matchesPrice', target: 'paid', actions: 'creditTokens' },
          { target: '.review' },
        ],
        'sale.doubtful': '.review',
      },
      states: {
        pending: {
          description: 'The buyer was sent to the biller, which has not reported yet.',
          on: {
            'order.overdue': { guard: 'isPastDeadline', target: 'expired' },
            'sale.declined': 'declined',
            'charge.started': 'charging',
          },
        },
        charging: {
          description: 'A saved card is being charged.',
          entry: 'awaitAnswer',
          on: {
            'charge.declined': 'declined',
            'charge.lost': 'unsure',
            'order.overdue': { guard: 'isPastDeadline', target: 'unsure' },
          },
        },
        unsure: {
          description: 'The charge got no answer. It is never retried: a notice or staff decide.',
          entry: ['stopWaiting', tellBuyer('unsure')],
          on: { 'sale.declined': 'declined', 'order.dismissed': 'declined' },
        },
        declined: {
          description: 'The card was refused. The buyer may try another.',
          entry: ['stopWaiting', tellBuyer('declined')],
          on: tryAgain,
        },
        expired: {
          description: 'Nothing was heard for an hour, so the buyer has probably left.',
          entry: ['stopWaiting', tellBuyer('expired')],
          on: tryAgain,
        },
        review: {
          description: 'Another amount was paid, or an invoice was paid late. Staff must decide.',
          entry: ['stopWaiting', tellBuyer('review')],
          on: { 'order.dismissed': 'declined' },
        },
      },
    },
    paid: {
      description: 'The tokens are in the wallet. Nothing can credit this order again.',
      entry: ['stopWaiting', tellBuyer('paid')],
      on: {
        'sale.refunded': { target: 'refunded', actions: 'reclaimTokens' },
        'sale.chargedBack': { target: 'charged_back', actions: 'reclaimTokens' },
      },
    },
    refunded: {
      description: 'The site gave the money back, and took the tokens.',
      type: 'final',
      entry: tellBuyer('refunded'),
    },
    charged_back: {
      description: 'The bank took the money back. Tokens that were already spent are owed.',
      type: 'final',
      entry: tellBuyer('charged_back'),
    },
  },
});
