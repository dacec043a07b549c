import { defineChart } from '../testing/chart.ts';
import { splitPoolMachine, type SplitPoolContext } from './split-pool.machine.ts';

const joiners = ({ before }: { before: SplitPoolContext }): number => before.splitterIds.length;

export default defineChart(splitPoolMachine, {
  title: 'A tip split, on the server',
  area: 'shows',
  side: 'server',
  talksTo: { Ledger: 'Holds, pays and returns the shares', tipSplit: 'Hears v3.show.update' },

  inputs: { ofThree: { terms: { split_amount: 10, target_splitters: 3 }, userId: 1, nowMs: 0 } },
  events: {
    'split.join': {
      newcomer: ({ splitterIds }) => ({ userId: splitterIds.length + 1, nowMs: 0 }),
      again: { userId: 1, nowMs: 0 },
    },
    'room.closed': { now: { nowMs: 0 } },
    'deadline.passed': {
      early: ({ deadlineMs }) => ({ nowMs: (deadlineMs ?? 0) - 1 }),
      due: ({ deadlineMs }) => ({ nowMs: deadlineMs ?? 0 }),
    },
  },
  words: {
    'split.join': 'A member chips in',
    'room.closed': 'The room goes private or offline',
    'deadline.passed': 'The deadline is checked',
  },
  guards: {
    isNewcomer: 'they are not in it yet',
    isFull: 'every place is taken',
    isOverdue: 'the deadline has passed',
  },
  effects: {
    holdShare: 'Hold their share',
    payShares: 'Pay every share as a tip',
    returnShares: 'Return every share',
  },
  money: ['holdShare', 'payShares', 'returnShares'],

  states: {
    proposed: { check: ({ context }) => context.deadlineMs === 300_000 },
    success: { check: ({ count }) => count('holdShare') === 3 },
    canceled: { check: ({ count }) => count('payShares') === 0 },
    over: { check: ({ context }) => context.deadlineMs === null },
  },
  rules: {
    'Each member’s share is held, once': [
      {
        when: 'start',
        then: 'proposed',
        does: 'holdShare',
        check: ({ did }) => did('holdShare', { userId: 1 }),
      },
      { given: 'proposed', when: 'split.join:again', then: 'same', does: [] },
      {
        given: 'proposed',
        when: 'split.join:newcomer',
        if: (premise) => joiners(premise) === 1,
        then: 'same',
        does: 'holdShare',
        check: ({ did }) => did('holdShare', { userId: 2 }),
      },
    ],
    'The last share pays the tip': {
      given: 'proposed',
      when: 'split.join:newcomer',
      if: (premise) => joiners(premise) === 2,
      then: 'success',
      does: ['holdShare', 'payShares'],
    },
    'Shares go back after five minutes, or if the room goes private or offline': [
      { given: 'proposed', when: 'deadline.passed:early', then: 'same', does: [] },
      {
        given: 'proposed',
        when: ['deadline.passed:due', 'room.closed'],
        then: 'canceled',
        does: 'returnShares',
      },
    ],
    'The outcome is shown for a moment': {
      given: ['success', 'canceled'],
      when: 'deadline.passed:due',
      then: 'over',
      does: [],
    },
  },
  invariants: {
    'Shares are settled once': ({ is, count }) =>
      count('payShares') + count('returnShares') === (is('proposed') ? 0 : 1),
  },
});
