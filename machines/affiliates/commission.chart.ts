import { defineChart } from '../testing/chart.ts';
import { commissionMachine } from './commission.machine.ts';

const CLEARS_AT = 1000;
const sumOf = (deeds: { cents: number }[]): number =>
  deeds.reduce((sum, { cents }) => sum + cents, 0);

export default defineChart(commissionMachine, {
  title: "An affiliate's commission",
  area: 'affiliates',
  side: 'server',
  talksTo: { order: 'Says that the payment was reversed', Ledger: 'Moves the earnings' },

  inputs: { threeDollars: { cents: 300, clearsAt: CLEARS_AT } },
  events: {
    'commission.checked': {
      earlyAndEmpty: { now: CLEARS_AT - 1, unpaidCents: 0 },
      dueAndShort: ({ owedCents }) => ({
        now: CLEARS_AT,
        unpaidCents: Math.min(200, Math.max(0, owedCents - 100)),
      }),
      dueAndExact: ({ owedCents }) => ({ now: CLEARS_AT, unpaidCents: owedCents }),
      dueAndAmple: { now: CLEARS_AT, unpaidCents: 5000 },
    },
  },
  view: ({ owedCents }) => ({ owedCents }),
  words: {
    'commission.checked': 'The deadline and the earnings are checked',
    'payment.reversed': 'The payment is refunded or charged back',
  },
  guards: {
    hasCleared: 'the clearing days have passed',
    coversAll: 'unpaid earnings cover what is owed',
    coversPart: 'they cover a part',
  },
  effects: { credit: "Add it to the affiliate's earnings", takeBack: 'Take it from the earnings' },
  money: ['credit', 'takeBack'],

  states: {
    clearing: { check: ({ count }) => count('credit') === 0 },
    credited: { check: ({ count }) => count('credit') === 1 && count('takeBack') === 0 },
    owed: { check: ({ context }) => context.owedCents > 0 },
    cancelled: { check: ({ count }) => count('credit') + count('takeBack') === 0 },
    recovered: { check: ({ all }) => sumOf(all('takeBack')) === 300 },
  },
  rules: {
    'It is earned once the payment has cleared': [
      { when: 'start', then: 'clearing', does: [] },
      { when: 'commission.checked:earlyAndEmpty', then: 'same', does: [] },
      {
        given: 'clearing',
        when: 'commission.checked',
        if: ({ step }) => step.includes('due'),
        then: 'credited',
        does: 'credit',
        check: ({ did }) => did('credit', { cents: 300 }),
      },
    ],
    'A reversed payment earns nothing': [
      { given: 'clearing', when: 'payment.reversed', then: 'cancelled', does: [] },
      { given: 'credited', when: 'payment.reversed', then: 'owed', does: [] },
      {
        given: 'owed',
        when: ['commission.checked:dueAndExact', 'commission.checked:dueAndAmple'],
        then: 'recovered',
        does: 'takeBack',
      },
    ],
    'What was already paid out is taken from later earnings': [
      {
        given: 'owed',
        when: 'commission.checked:dueAndShort',
        if: ({ before }) => before.owedCents === 300,
        then: 'owed',
        does: 'takeBack',
        check: ({ context }) => context.owedCents === 100,
      },
    ],
  },
  invariants: {
    'No more is taken back than was given': ({ all, context }) =>
      sumOf(all('takeBack')) + context.owedCents <= sumOf(all('credit')),
  },
});
