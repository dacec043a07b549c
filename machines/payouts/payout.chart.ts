import { defineChart } from '../testing/chart.ts';
import { payoutMachine } from './payout.machine.ts';

const THREE_DAYS = 3 * 86_400_000;
const [PAYEE, PREPARER, COLLEAGUE] = [1, 2, 3];

export default defineChart(payoutMachine, {
  title: 'A payout',
  area: 'payouts',
  side: 'server',
  talksTo: { Ledger: 'Takes and returns the earnings', Bank: 'Gets the file of an approved run' },

  inputs: { model: { payeeId: PAYEE } },
  events: {
    'run.prepared': { first: { runId: 7, by: PREPARER, now: 0 } },
    'run.approved': {
      colleague: { by: COLLEAGUE, now: 1 },
      preparer: { by: PREPARER, now: 1 },
      payee: { by: PAYEE, now: 1 },
    },
    'run.discarded': { now: { now: 1 } },
    'run.overdue': { early: { now: THREE_DAYS - 1 }, due: { now: THREE_DAYS } },
    'payout.cancel': { now: { now: 1 } },
    'bank.paid': { now: { now: 1 } },
    'bank.failed': { now: { now: 1 } },
  },
  words: {
    'run.prepared': 'Staff prepare a run',
    'run.approved': 'Staff approve the run',
    'run.discarded': 'Staff discard the run',
    'run.overdue': 'The deadline is checked',
    'payout.cancel': 'It is cancelled or rejected',
    'bank.paid': 'The bank has paid',
    'bank.failed': 'The bank refuses or returns it',
  },
  guards: {
    isSecondPerson: 'they neither prepared the run nor are the payee',
    isPastDeadline: 'three days have passed',
  },
  effects: {
    takeEarnings: 'Take the earnings',
    returnEarnings: 'Return the earnings',
    stopAutomatic: 'Switch automatic payouts off',
    tellPayee: 'Tell the payee',
  },
  money: ['takeEarnings', 'returnEarnings'],

  states: {
    requested: { check: ({ context }) => context.run === null },
    inRun: { check: ({ context }) => context.run?.id === 7 },
    approved: { check: ({ context }) => context.run?.id === 7 },
    paid: { check: ({ all }) => all('tellPayee').at(-1)?.news === 'paid' },
    failed: { check: ({ all }) => all('tellPayee').at(-1)?.news === 'failed' },
    cancelled: { check: ({ all }) => all('tellPayee').at(-1)?.news === 'cancelled' },
  },
  rules: {
    'A request sets the earnings aside at once': {
      when: 'start',
      then: 'requested',
      does: 'takeEarnings',
    },
    'It takes two people to pay': [
      { given: 'requested', when: 'run.prepared', then: 'inRun', does: [] },
      { given: 'inRun', when: 'run.approved:colleague', then: 'approved', does: [] },
      { when: ['run.approved:preparer', 'run.approved:payee'], then: 'same', does: [] },
      { given: ['requested', 'inRun'], when: 'bank.paid', then: 'same', does: [] },
      { given: 'approved', when: 'bank.paid', then: 'paid', does: 'tellPayee' },
    ],
    'A run that is discarded or forgotten leaves the request waiting': [
      { given: 'inRun', when: ['run.discarded', 'run.overdue:due'], then: 'requested', does: [] },
      { when: 'run.overdue:early', then: 'same', does: [] },
    ],
    'It can be cancelled until the bank may have it': [
      {
        given: ['requested', 'inRun'],
        when: 'payout.cancel',
        then: 'cancelled',
        does: 'returnEarnings',
      },
      {
        given: ['approved', 'paid'],
        when: ['payout.cancel', 'run.discarded', 'run.overdue'],
        then: 'same',
        does: [],
      },
    ],
    'A failure returns the earnings, however late': {
      given: ['approved', 'paid'],
      when: 'bank.failed',
      then: 'failed',
      does: ['returnEarnings', 'stopAutomatic'],
    },
  },
  invariants: {
    'The earnings are taken once, and come back only if nothing was paid': ({ is, count }) =>
      count('takeEarnings') === 1 &&
      count('returnEarnings') === (is('failed') || is('cancelled') ? 1 : 0),
  },
});
