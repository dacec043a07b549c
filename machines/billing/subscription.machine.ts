import { assign, setup } from 'xstate';
import { effect } from '../unbound.ts';

const DAY_MS = 24 * 60 * 60 * 1000;
export const PERIOD_DAYS = 30;
const PERIOD_MS = PERIOD_DAYS * DAY_MS;
const REMINDER_MS = 3 * DAY_MS;
/** Billers retry a failed renewal for a few days. */
const GRACE_MS = 3 * DAY_MS;
const RETRY_MS = 10 * 60 * 1000;

export interface SubscriptionContext {
  paidUntil: number;
  deadline: number | null;
}

export type SubscriptionEvent = { now: number } & (
  | { type: 'renewal.paid' }
  | { type: 'subscription.cancel' }
  | { type: 'subscription.overdue' }
  | { type: 'biller.stopped' }
  | { type: 'payment.reversed' }
);

export const subscriptionMachine = setup({
  types: {
    input: {} as { now: number },
    context: {} as SubscriptionContext,
    events: {} as SubscriptionEvent,
  },
  guards: { isPastDeadline: ({ context, event }) => event.now >= (context.deadline ?? Infinity) },
  actions: {
    remind: effect(),
    confirmCancellation: effect(),
    askBillerToStop: effect(),
    extend: assign({
      paidUntil: ({ context, event }) => Math.max(context.paidUntil, event.now) + PERIOD_MS,
    }),
    cutShort: assign({ paidUntil: ({ event }) => event.now }),
    waitForPeriodEnd: assign(({ context }, { plusMs }: { plusMs: number }) => ({
      deadline: context.paidUntil + plusMs,
    })),
    waitToRetry: assign({ deadline: ({ event }) => event.now + RETRY_MS }),
    stopWaiting: assign({ deadline: null }),
  },
}).createMachine({
  id: 'subscription',
  description: 'A membership that the biller renews every 30 days until it is cancelled.',
  context: ({ input }) => ({ paidUntil: input.now + PERIOD_MS, deadline: null }),
  initial: 'renewing',
  states: {
    renewing: {
      description: 'The member has the perks, and the biller will charge again.',
      initial: 'current',
      on: {
        'renewal.paid': { target: '.current', actions: 'extend' },
        'subscription.cancel': { target: 'cancelled', actions: 'confirmCancellation' },
        'biller.stopped': 'cancelled.runningOut',
        'payment.reversed': { target: 'cancelled', actions: 'cutShort' },
      },
      states: {
        current: {
          description: 'The next charge is more than three days away.',
          entry: { type: 'waitForPeriodEnd', params: { plusMs: -REMINDER_MS } },
          on: {
            'subscription.overdue': {
              guard: 'isPastDeadline',
              target: 'reminded',
              actions: 'remind',
            },
          },
        },
        reminded: {
          description:
            'The member knows of the charge. We wait for it until three days after its date.',
          entry: { type: 'waitForPeriodEnd', params: { plusMs: GRACE_MS } },
          on: {
            'subscription.overdue': { guard: 'isPastDeadline', target: '#subscription.cancelled' },
          },
        },
      },
    },
    cancelled: {
      description:
        'The perks last as long as was paid for, even by a renewal that should not have come.',
      initial: 'stopping',
      on: {
        'renewal.paid': { target: '.stopping', actions: 'extend' },
        'payment.reversed': { target: '.stopping', actions: 'cutShort' },
      },
      states: {
        stopping: {
          description: 'We ask the biller to stop charging, every ten minutes until it confirms.',
          entry: ['waitToRetry', 'askBillerToStop'],
          on: {
            'biller.stopped': 'runningOut',
            'subscription.overdue': { guard: 'isPastDeadline', target: 'stopping', reenter: true },
          },
        },
        runningOut: {
          description: 'The biller will not charge again.',
          entry: { type: 'waitForPeriodEnd', params: { plusMs: 0 } },
          on: { 'subscription.overdue': { guard: 'isPastDeadline', target: 'ended' } },
        },
        ended: { description: 'The perks are gone.', entry: 'stopWaiting' },
      },
    },
  },
});
