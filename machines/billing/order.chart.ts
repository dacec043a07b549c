import { defineChart, type Seen } from '../testing/chart.ts';
import { orderMachine } from './order.machine.ts';

const HOUR = 3_600_000;
const price = { cents: 1099, currency: '840' };
const once = { now: { now: 0 } };
const told = (status: string) => ({
  check: ({ all }: Pick<Seen, 'all'>) => all('tellBuyer').at(-1)?.status === status,
});

export default defineChart(orderMachine, {
  title: 'An order',
  area: 'billing',
  side: 'server',
  talksTo: {
    Biller: 'Reports sales and refusals',
    Ledger: 'Issues the tokens',
    payment: 'Hears v3.payment.update',
  },

  inputs: { pack: { price, now: 0 } },
  events: {
    'sale.approved': {
      exact: { charged: price, now: 0 },
      short: { charged: { ...price, cents: 1098 }, now: 0 },
      inYen: { charged: { ...price, currency: '392' }, now: 0 },
    },
    'sale.declined': once,
    'sale.doubtful': once,
    'sale.refunded': once,
    'sale.chargedBack': once,
    'charge.started': once,
    'charge.declined': once,
    'charge.lost': once,
    'order.dismissed': once,
    'order.reopened': { later: { now: 2 * HOUR } },
    'order.overdue': {
      early: ({ deadline }) => ({ now: (deadline ?? 0) - 1 }),
      due: ({ deadline }) => ({ now: deadline ?? 0 }),
    },
  },
  words: {
    'sale.approved': 'The biller reports a payment',
    'sale.declined': 'The biller reports a refusal',
    'sale.doubtful': 'The biller reports money that came late or short',
    'sale.refunded': 'The payment is refunded',
    'sale.chargedBack': 'The bank takes the payment back',
    'charge.started': 'A saved card is charged',
    'charge.declined': 'The charge is declined',
    'charge.lost': 'The charge gets no answer',
    'order.dismissed': 'Staff find that nothing was paid',
    'order.reopened': 'The buyer opens the checkout again',
    'order.overdue': 'The deadline is checked',
  },
  guards: {
    matchesPrice: "the amount and currency are the order's",
    isPastDeadline: 'its wait is over',
  },
  effects: {
    creditTokens: 'Credit the tokens',
    reclaimTokens: 'Take the tokens back',
    tellBuyer: 'Tell the buyer',
  },
  money: ['creditTokens', 'reclaimTokens'],

  states: {
    'unpaid.pending': { check: ({ context }) => context.deadline !== null },
    'unpaid.declined': told('declined'),
    'unpaid.expired': told('expired'),
    'unpaid.review': told('review'),
    'unpaid.charging': { check: ({ context }) => context.deadline === 120_000 },
    'unpaid.unsure': told('unsure'),
    paid: told('paid'),
    refunded: told('refunded'),
    charged_back: told('charged_back'),
  },
  rules: {
    'An order waits for an hour': [
      {
        when: 'start',
        then: 'unpaid.pending',
        does: [],
        check: (s) => s.context.deadline === HOUR,
      },
      { given: 'unpaid.pending', when: 'order.overdue:early', then: 'same', does: [] },
      { given: 'unpaid.pending', when: 'order.overdue:due', then: 'unpaid.expired' },
      {
        given: ['unpaid.declined', 'unpaid.expired'],
        when: 'order.reopened',
        then: 'unpaid.pending',
        check: ({ context }) => context.deadline === 3 * HOUR,
      },
    ],
    'A payment of the right amount is credited, however late': {
      given: 'unpaid',
      when: 'sale.approved:exact',
      then: 'paid',
      does: 'creditTokens',
    },
    'Any other payment is kept for staff': {
      given: 'unpaid',
      when: ['sale.approved:short', 'sale.approved:inYen', 'sale.doubtful'],
      then: 'unpaid.review',
      never: 'creditTokens',
    },
    'A charge with no answer is reconciled, never sent again': [
      {
        given: ['unpaid.pending', 'unpaid.declined', 'unpaid.expired'],
        when: 'charge.started',
        then: 'unpaid.charging',
      },
      { given: 'unpaid.charging', when: 'charge.declined', then: 'unpaid.declined' },
      {
        given: 'unpaid.charging',
        when: ['charge.lost', 'order.overdue:due'],
        then: 'unpaid.unsure',
      },
      {
        given: ['unpaid.charging', 'unpaid.unsure'],
        when: ['charge.started', 'order.reopened'],
        then: 'same',
        does: [],
      },
      { given: 'unpaid.unsure', when: 'sale.declined', then: 'unpaid.declined' },
      {
        given: ['unpaid.unsure', 'unpaid.review'],
        when: 'order.dismissed',
        then: 'unpaid.declined',
      },
    ],
    'A reversal takes the tokens back': [
      { given: 'paid', when: 'sale.refunded', then: 'refunded', does: 'reclaimTokens' },
      { given: 'paid', when: 'sale.chargedBack', then: 'charged_back', does: 'reclaimTokens' },
    ],
    'A refusal ends the wait, and never hides a payment': [
      { given: 'unpaid.pending', when: 'sale.declined', then: 'unpaid.declined' },
      { given: 'unpaid.review', when: 'sale.declined', then: 'same', does: [] },
    ],
  },
  invariants: {
    'A paid order was credited once, and no other was': ({ is, count }) =>
      count('creditTokens') === (is('unpaid') ? 0 : 1),
    'Only a waiting order has a deadline': ({ is, context }) =>
      is('unpaid.pending') || is('unpaid.charging') || context.deadline === null,
  },
});
