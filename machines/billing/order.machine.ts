import { assign, setup } from 'xstate';
import type { OrderStatus } from '#protocol/billing/events.ts';
import { effect } from '../unbound.ts';

/** How long an order counts as waiting. A payment after that is credited all the same. */
export const ORDER_WAIT_MS = 60 * 60 * 1000;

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
  | { type: 'sale.declined' }
  | { type: 'sale.approved'; charged: Price }
);

const tellBuyer = (status: OrderStatus) => ({ type: 'tellBuyer', params: { status } }) as const;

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
    tellBuyer: effect<{ status: OrderStatus }>(),
    startWaiting: assign({ deadline: ({ event }) => event.now + ORDER_WAIT_MS }),
    stopWaiting: assign({ deadline: null }),
  },
}).createMachine({
  id: 'order',
  description: 'One pack of tokens, from the checkout to the credit.',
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
      },
      states: {
        pending: {
          description: 'The buyer was sent to the biller, which has not reported yet.',
          on: {
            'order.overdue': { guard: 'isPastDeadline', target: 'expired' },
            'sale.declined': 'declined',
          },
        },
        declined: {
          description: 'The card was refused. The buyer may try another.',
          entry: ['stopWaiting', tellBuyer('declined')],
          on: { 'order.reopened': { target: 'pending', actions: 'startWaiting' } },
        },
        expired: {
          description: 'Nothing was heard for an hour, so the buyer has probably left.',
          entry: ['stopWaiting', tellBuyer('expired')],
          on: { 'order.reopened': { target: 'pending', actions: 'startWaiting' } },
        },
        review: {
          description: 'Another amount or currency was charged. Staff must look at it.',
          entry: ['stopWaiting', tellBuyer('review')],
        },
      },
    },
    paid: {
      description: 'The tokens are in the wallet. Nothing can credit this order again.',
      type: 'final',
      entry: ['stopWaiting', tellBuyer('paid')],
    },
  },
});
