import type { OrderStatus } from '#protocol/billing/events.ts';
import type { Order } from '#protocol/billing/routes.ts';
import { defineChart } from '../testing/chart.ts';
import { paymentMachine } from './payment.machine.ts';

const order = (status: OrderStatus): Order => ({
  order_id: 'o1',
  status,
  tokens: 100,
  amount: 10.99,
  membership: null,
  decline_code: null,
  created_at: '2027-01-01T00:00:00.000Z',
});
const from =
  (...inputs: string[]) =>
  ({ input }: { input: string }): boolean =>
    inputs.includes(input);

export default defineChart(paymentMachine, {
  title: 'Waiting for a payment',
  area: 'billing',
  side: 'client',
  talksTo: {
    API: 'Asks about the order',
    lobbySocket: 'Hears v3.payment.update',
    wallet: 'Has it fetch the balance',
  },

  inputs: {
    atBiller: { orderId: 'o1', buyer: 'away' },
    returned: { orderId: 'o1', buyer: 'back' },
    returnedDeclined: { orderId: 'o1', buyer: 'backDeclined' },
  },
  calls: {
    listen: { words: 'Hear of changes to the order' },
    fetchOrder: {
      words: 'Ask about the order',
      outputs: {
        none: null,
        pending: order('pending'),
        paid: order('paid'),
        declined: order('declined'),
        expired: order('expired'),
        review: order('review'),
      },
    },
  },
  view: ({ buyer }) => buyer,
  words: { 'payment.check': 'The order changed, or the buyer asks again' },
  guards: {
    isPaid: 'the server says that it is paid',
    isInReview: 'another amount was charged',
    isDeclined: 'the server, or the return address, says that the card was refused',
    isExpired: 'the order has expired, or was paid and reversed',
    isUnknown: 'the buyer is back with an order that is not theirs',
  },
  delays: {
    pollPause: { words: 'the pause between polls', ms: 3000 },
    patience: { words: 'how long we keep asking', ms: 900_000 },
  },
  effects: { refreshBalance: 'Fetch the new balance' },

  states: {
    unpaid: { runs: 'listen' },
    'unpaid.pending': { shows: 'pending' },
    'unpaid.pending.checking': { runs: 'fetchOrder' },
    'unpaid.pending.resting': { check: ({ waits }) => waits('pollPause') },
    'unpaid.declined': { shows: 'declined' },
    'unpaid.abandoned': { shows: 'abandoned' },
    'unpaid.review': { shows: 'review' },
    'unpaid.unknown': { shows: 'unknown' },
    paid: { shows: 'paid' },
  },
  rules: {
    'The server is asked at once, on each update, and now and then': {
      when: ['start', 'payment.check', 'after:pollPause'],
      then: 'unpaid.pending.checking',
      check: ({ did }) => did('fetchOrder', { orderId: 'o1' }),
    },
    'A payment is pending until the server confirms it': [
      { when: 'fetchOrder.done:paid', then: 'paid', does: 'refreshBalance' },
      {
        when: 'fetchOrder.done:pending',
        if: from('atBiller', 'returned'),
        then: 'unpaid.pending.resting',
      },
      { when: 'fetchOrder.error', then: 'unpaid.pending.resting' },
    ],
    'A refusal is shown, even before the biller has reported it': [
      { when: 'fetchOrder.done:declined', then: 'unpaid.declined' },
      { when: 'fetchOrder.done:pending', if: from('returnedDeclined'), then: 'unpaid.declined' },
    ],
    'A payment that does not match is not called a refusal': {
      when: 'fetchOrder.done:review',
      then: 'unpaid.review',
    },
    'An order does not exist until the checkout has opened': [
      { when: 'fetchOrder.done:none', if: from('atBiller'), then: 'unpaid.pending.resting' },
      { when: 'fetchOrder.done:none', if: from('returned'), then: 'unpaid.unknown' },
    ],
    'We do not ask for ever': [
      { when: 'after:patience', then: 'unpaid.abandoned' },
      {
        when: 'fetchOrder.done:expired',
        if: from('atBiller', 'returned'),
        then: 'unpaid.abandoned',
      },
    ],
  },
  invariants: {
    'Return parameters never show success': ({ shows, step }) =>
      !shows('paid') || step === 'fetchOrder.done:paid',
  },
});
