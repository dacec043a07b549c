import { defineChart } from '../testing/chart.ts';
import { orderMachine } from './order.machine.ts';

const HOUR = 3_600_000;
const price = { cents: 1099, currency: '840' };

export default defineChart(orderMachine, {
  title: 'An order of tokens',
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
    'sale.declined': { card: { now: 0 } },
    'order.reopened': { later: { now: 2 * HOUR } },
    'order.overdue': {
      early: ({ deadline }) => ({ now: (deadline ?? 0) - 1 }),
      due: ({ deadline }) => ({ now: deadline ?? 0 }),
    },
  },
  words: {
    'sale.approved': 'The biller reports a payment',
    'sale.declined': 'The biller reports a refusal',
    'order.reopened': 'The buyer opens the checkout again',
    'order.overdue': 'The deadline is checked',
  },
  guards: {
    matchesPrice: "the amount and currency are the order's",
    isPastDeadline: 'an hour has passed',
  },
  effects: { creditTokens: 'Credit the tokens', tellBuyer: 'Tell the buyer' },
  money: ['creditTokens'],

  states: {
    'unpaid.pending': { check: ({ context }) => context.deadline !== null },
    'unpaid.declined': { check: ({ all }) => all('tellBuyer').at(-1)?.status === 'declined' },
    'unpaid.expired': { check: ({ all }) => all('tellBuyer').at(-1)?.status === 'expired' },
    'unpaid.review': { check: ({ all }) => all('tellBuyer').at(-1)?.status === 'review' },
    paid: { check: ({ all }) => all('tellBuyer').at(-1)?.status === 'paid' },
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
      given: ['unpaid.pending', 'unpaid.declined', 'unpaid.expired', 'unpaid.review'],
      when: 'sale.approved:exact',
      then: 'paid',
      does: 'creditTokens',
    },
    'Any other payment is kept for staff': {
      given: 'unpaid',
      when: ['sale.approved:short', 'sale.approved:inYen'],
      then: 'unpaid.review',
      never: 'creditTokens',
    },
    'A refusal ends the wait, and never hides a payment': [
      { given: 'unpaid.pending', when: 'sale.declined', then: 'unpaid.declined' },
      { given: 'unpaid.review', when: 'sale.declined', then: 'same', does: [] },
    ],
  },
  invariants: {
    'A paid order was credited once, and no other was': ({ is, count }) =>
      count('creditTokens') === (is('paid') ? 1 : 0),
    'Only a waiting order has a deadline': ({ is, context }) =>
      is('unpaid.pending') || context.deadline === null,
  },
});
