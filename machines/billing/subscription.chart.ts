import { defineChart } from '../testing/chart.ts';
import { subscriptionMachine } from './subscription.machine.ts';

const DAY = 86_400_000;

export default defineChart(subscriptionMachine, {
  title: 'A membership',
  area: 'billing',
  side: 'server',
  talksTo: {
    Biller: 'Renews and cancels',
    order: 'Reports each payment',
    Mail: 'Reminds the member',
  },

  inputs: { bought: { now: 0 } },
  events: {
    'renewal.paid': { onTime: ({ paidUntil }) => ({ now: paidUntil }) },
    'subscription.cancel': { soon: { now: DAY } },
    'biller.stopped': { soon: { now: DAY } },
    'payment.reversed': { soon: { now: DAY } },
    'subscription.overdue': {
      early: ({ deadline }) => ({ now: (deadline ?? 0) - 1 }),
      due: ({ deadline }) => ({ now: deadline ?? 0 }),
    },
  },
  view: ({ paidUntil }) => Math.min(paidUntil, 31 * DAY),
  words: {
    'renewal.paid': 'The biller reports a renewal',
    'subscription.cancel': 'The member cancels',
    'biller.stopped': 'The biller confirms that it has stopped',
    'payment.reversed': 'A payment is refunded or charged back',
    'subscription.overdue': 'The deadline is checked',
  },
  guards: { isPastDeadline: 'its time has come' },
  effects: {
    remind: 'Mail a reminder of the next charge',
    confirmCancellation: 'Confirm the cancellation by mail',
    askBillerToStop: 'Ask the biller to stop charging',
  },

  states: {
    'renewing.current': {
      check: ({ context }) => context.deadline === context.paidUntil - 3 * DAY,
    },
    'renewing.reminded': {
      check: ({ context }) => context.deadline === context.paidUntil + 3 * DAY,
    },
    'cancelled.stopping': { check: ({ count }) => count('askBillerToStop') > 0 },
    'cancelled.runningOut': { check: ({ context }) => context.deadline === context.paidUntil },
    'cancelled.ended': { check: ({ context }) => context.deadline === null },
  },
  rules: {
    'Each payment buys 30 days': [
      {
        when: 'start',
        then: 'renewing.current',
        check: ({ context }) => context.paidUntil === 30 * DAY,
      },
      {
        given: 'renewing',
        when: 'renewal.paid',
        then: 'renewing.current',
        check: ({ context, before }) => context.paidUntil === before.paidUntil + 30 * DAY,
      },
    ],
    'The member is reminded before a charge': [
      {
        given: 'renewing.current',
        when: 'subscription.overdue:due',
        then: 'renewing.reminded',
        does: 'remind',
      },
      { when: 'subscription.overdue:early', then: 'same', does: [] },
    ],
    'Cancelling takes one step, and keeps what was paid for': {
      given: 'renewing',
      when: 'subscription.cancel',
      then: 'cancelled.stopping',
      does: ['confirmCancellation', 'askBillerToStop'],
      check: ({ context, before }) => context.paidUntil === before.paidUntil,
    },
    'The biller is asked until it confirms': [
      {
        given: ['renewing.reminded', 'cancelled.stopping'],
        when: 'subscription.overdue:due',
        then: 'cancelled.stopping',
        does: 'askBillerToStop',
      },
      {
        given: ['renewing', 'cancelled.stopping'],
        when: 'biller.stopped',
        then: 'cancelled.runningOut',
      },
      { given: 'cancelled.runningOut', when: 'subscription.overdue:due', then: 'cancelled.ended' },
    ],
    'A renewal after cancelling is honoured, and the biller is asked again': {
      given: 'cancelled',
      when: 'renewal.paid',
      then: 'cancelled.stopping',
      does: 'askBillerToStop',
      check: ({ context, before }) => context.paidUntil === before.paidUntil + 30 * DAY,
    },
    'A reversal ends the perks at once': {
      when: 'payment.reversed',
      then: 'cancelled.stopping',
      check: ({ context }) => context.paidUntil === DAY,
    },
  },
  invariants: {
    'Only an ended membership has no deadline': ({ is, context }) =>
      is('cancelled.ended') === (context.deadline === null),
  },
});
