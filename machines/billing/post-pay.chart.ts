import { defineChart } from '../testing/chart.ts';
import { postPayMachine, type PostPayContext } from './post-pay.machine.ts';

const DAY = 86_400_000;
const owing = (owed: number, now = 0) => ({ now, owed, cap: 500 });
const either = { clear: owing(0), owing: owing(100) };
const agreed = ({ before }: { before: PostPayContext }): boolean => before.isAgreed;
const withdrawn = ({ before }: { before: PostPayContext }): boolean => !before.isAgreed;

export default defineChart(postPayMachine, {
  title: 'Post-pay',
  area: 'billing',
  side: 'server',
  talksTo: { Ledger: 'Lends what a wallet lacks', order: 'Charges the card' },

  inputs: { member: undefined },
  events: {
    'postpay.agree': { clear: owing(0) },
    'postpay.stop': either,
    'postpay.settle': either,
    'postpay.overdue': { dayLater: owing(100, DAY), returned: owing(0, DAY) },
    'credit.drawn': { little: owing(399), nearCap: owing(400) },
    'charge.paid': either,
    'charge.failed': { owing: owing(100) },
  },
  view: (context) => context,
  words: {
    'postpay.agree': 'A member with a verified card opts in',
    'postpay.stop': 'Post-pay is switched off',
    'postpay.settle': 'The member asks to pay now',
    'postpay.overdue': 'The deadline is checked',
    'credit.drawn': 'The member spends',
    'charge.paid': 'The payment arrives',
    'charge.failed': 'The card is declined',
  },
  guards: {
    owes: 'something is owed',
    isDue: 'something is owed, and its time has come',
    isAgreed: "the member's consent stands",
  },
  effects: { chargeCard: 'Charge what is owed', tellOfFailure: 'Ask the member for another card' },
  money: ['chargeCard'],

  states: {
    off: { check: ({ context }) => !context.isAgreed },
    open: { check: ({ context }) => context.isAgreed },
    charging: { check: ({ count }) => count('chargeCard') > 0 },
    failed: { check: ({ count }) => count('tellOfFailure') > 0 },
  },
  rules: {
    'It is off until the member opts in': [
      { when: 'start', then: 'off' },
      { given: 'off', when: 'postpay.agree', then: 'open', does: [] },
    ],
    'Credit is charged a day after it is first drawn, or near the cap': [
      {
        given: 'open',
        when: 'credit.drawn:little',
        then: 'same',
        check: ({ context, before }) => context.deadline === (before.deadline ?? DAY),
      },
      {
        given: 'open',
        when: 'credit.drawn:nearCap',
        then: 'same',
        check: ({ context }) => context.deadline === 0,
      },
      {
        given: 'open',
        when: 'postpay.overdue:dayLater',
        if: ({ before }) => before.deadline !== null && before.deadline <= DAY,
        then: 'charging',
        does: 'chargeCard',
      },
      {
        given: 'open',
        when: 'postpay.overdue:returned',
        then: 'same',
        check: ({ context }) => context.deadline === null,
      },
      {
        given: ['open', 'failed'],
        when: 'postpay.settle:owing',
        then: 'charging',
        does: 'chargeCard',
      },
    ],
    'A failed charge stops credit until it is paid': [
      { given: 'charging', when: 'charge.failed', then: 'failed', does: 'tellOfFailure' },
      { given: ['charging', 'failed'], when: 'charge.paid', if: agreed, then: 'open', does: [] },
      { given: 'failed', when: 'postpay.settle:clear', if: agreed, then: 'open', does: [] },
    ],
    'Switching off settles what is owed': [
      { given: 'open', when: 'postpay.stop:clear', then: 'off', does: [] },
      {
        given: 'open',
        when: 'postpay.stop:owing',
        then: 'charging',
        does: 'chargeCard',
        check: ({ context }) => !context.isAgreed,
      },
      {
        given: ['charging', 'failed'],
        when: 'postpay.stop',
        then: 'same',
        check: ({ context }) => !context.isAgreed,
      },
      { given: ['charging', 'failed'], when: 'charge.paid:clear', if: withdrawn, then: 'off' },
      {
        given: ['charging', 'failed'],
        when: 'charge.paid:owing',
        if: withdrawn,
        then: 'charging',
        does: 'chargeCard',
      },
    ],
  },
  invariants: {
    'Nothing is scheduled while a charge is open or has failed': ({ is, context }) =>
      is('open') || context.deadline === null,
  },
});
