import { defineChart } from '../testing/chart.ts';
import { heldOrderMachine } from './held-order.machine.ts';

const WEEK = 7 * 86_400_000;
const order = { now: 0, holdMs: WEEK, hasPicture: false, deliversFile: false };
const now = { now: { now: 0 } };
const WITH_MODEL = ['requested', 'accepted'] as const;
const because =
  (reason: string) =>
  ({ did }: { did: (name: string, params: object) => boolean }): boolean =>
    did('returnTokens', { reason });
const isHeld = {
  check: ({ count }: { count: (name: string) => number }) => count('holdTokens') === 1,
};

export default defineChart(heldOrderMachine, {
  title: 'An order with held tokens',
  area: 'content',
  side: 'server',
  talksTo: { Ledger: 'Holds, pays and returns the tokens', upload: 'Reports what staff decided' },

  inputs: {
    snapchat: order,
    customMedia: { ...order, deliversFile: true },
    rating: { ...order, hasPicture: true },
  },
  events: {
    'order.accept': now,
    'order.decline': now,
    'order.cancel': now,
    'order.deliver': { inTime: { now: WEEK - 1 }, late: { now: WEEK } },
    'order.overdue': { early: { now: WEEK - 1 }, due: { now: WEEK }, longAfter: { now: 2 * WEEK } },
    'order.struck': now,
    'picture.approved': now,
    'delivery.approved': now,
    'delivery.rejected': now,
  },
  words: {
    'order.accept': 'The model accepts',
    'order.decline': 'The model declines',
    'order.cancel': 'The buyer cancels',
    'order.deliver': 'The model delivers',
    'order.overdue': 'The deadline is checked',
    'order.struck': 'Staff turn down the picture or the order',
    'picture.approved': "Staff approve the buyer's picture",
    'delivery.approved': 'Staff approve the delivery',
    'delivery.rejected': 'Staff turn down the delivery',
  },
  guards: {
    hasPicture: 'the buyer sent a picture',
    deliversFile: 'what is delivered is a file',
    isPastDeadline: 'seven days have passed',
    isPastGrace: 'seven more days have passed',
  },
  effects: {
    holdTokens: 'Hold the price',
    payModel: 'Pay the model',
    returnTokens: 'Return the tokens',
    tellModel: 'Tell the model',
  },
  money: ['holdTokens', 'payModel', 'returnTokens'],

  states: {
    screening: { check: ({ count }) => count('tellModel') === 0 },
    requested: { check: ({ count }) => count('tellModel') === 1 },
    accepted: isHeld,
    checking: isHeld,
    delivered: { check: ({ count }) => count('payModel') === 1 },
    returned: { check: ({ count }) => count('returnTokens') === 1 },
  },
  rules: {
    'The price is held, and a picture is reviewed before the model hears of it': [
      {
        when: 'start',
        if: ({ input }) => input === 'rating',
        then: 'screening',
        does: 'holdTokens',
      },
      {
        when: 'start',
        if: ({ input }) => input !== 'rating',
        then: 'requested',
        does: 'holdTokens',
      },
      { given: 'screening', when: 'picture.approved', then: 'requested', does: 'tellModel' },
      { given: 'screening', when: ['order.accept', 'order.deliver'], then: 'same', does: [] },
    ],
    'The buyer can cancel until the model accepts': [
      {
        given: ['screening', 'requested'],
        when: 'order.cancel',
        then: 'returned',
        does: 'returnTokens',
        check: because('cancelled'),
      },
      { given: 'requested', when: 'order.accept', then: 'accepted', does: [] },
      { given: ['accepted', 'checking'], when: 'order.cancel', then: 'same', does: [] },
    ],
    'A refusal returns the tokens': [
      {
        given: WITH_MODEL,
        when: 'order.decline',
        then: 'returned',
        does: 'returnTokens',
        check: because('declined'),
      },
      {
        given: ['screening', ...WITH_MODEL, 'checking'],
        when: 'order.struck',
        then: 'returned',
        does: 'returnTokens',
        check: because('unapproved'),
      },
    ],
    'The model is paid on delivery, and for a file only once it is approved': [
      {
        given: WITH_MODEL,
        when: 'order.deliver:inTime',
        if: ({ input }) => input !== 'customMedia',
        then: 'delivered',
        does: 'payModel',
      },
      {
        given: WITH_MODEL,
        when: 'order.deliver:inTime',
        if: ({ input }) => input === 'customMedia',
        then: 'checking',
        does: [],
      },
      { given: 'checking', when: 'delivery.approved', then: 'delivered', does: 'payModel' },
      { given: 'checking', when: 'delivery.rejected', then: 'accepted', does: [] },
    ],
    'The tokens come back after seven days': [
      { when: 'order.overdue:early', then: 'same', does: [] },
      {
        given: ['screening', ...WITH_MODEL],
        when: ['order.overdue:due', 'order.overdue:longAfter'],
        then: 'returned',
        does: 'returnTokens',
        check: because('expired'),
      },
      { given: WITH_MODEL, when: 'order.deliver:late', then: 'returned', does: 'returnTokens' },
    ],
    'A delivery that came in time does not lapse while staff take a few days': [
      { given: 'checking', when: 'order.overdue:due', then: 'same', does: [] },
      {
        given: 'checking',
        when: 'order.overdue:longAfter',
        then: 'returned',
        does: 'returnTokens',
      },
    ],
  },
  invariants: {
    'The tokens are held once, and go one way once': ({ is, count }) =>
      count('holdTokens') === 1 &&
      count('payModel') + count('returnTokens') === (is('delivered') || is('returned') ? 1 : 0),
  },
});
