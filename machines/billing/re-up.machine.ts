import { assign, setup } from 'xstate';
import { RE_UPS_PER_DAY } from '#protocol/billing/rules.ts';
import { effect } from '../unbound.ts';

const DAY_MS = 24 * 60 * 60 * 1000;
const dayOf = (now: number): number => Math.floor(now / DAY_MS);

/** What the member agreed to. */
export interface ReUpPlan {
  packId: string;
  tokens: number;
  cents: number;
  cardId: string;
  threshold: number;
}

export interface ReUpContext {
  plan: ReUpPlan | null;
  /** How many charges were made on which UTC day. Switching off and on does not reset it. */
  charges: { day: number; count: number };
  deadline: number | null;
}

export type ReUpEvent = { now: number } & (
  | { type: 'reup.agree'; plan: ReUpPlan }
  | { type: 'reup.stop' }
  | { type: 'balance.changed'; tokens: number }
  /** `obstacle` is the code of whatever forbids the purchase now. */
  | { type: 'reup.overdue'; obstacle?: string }
  | { type: 'charge.paid' }
  | { type: 'charge.failed' }
);

const chargesToday = ({ charges }: ReUpContext, now: number): number =>
  charges.day === dayOf(now) ? charges.count : 0;

const obstacleOf = (event: ReUpEvent): string | undefined =>
  event.type === 'reup.overdue' ? event.obstacle : undefined;

export const reUpMachine = setup({
  types: { context: {} as ReUpContext, events: {} as ReUpEvent },
  guards: {
    isLow: ({ context, event }) =>
      event.type === 'balance.changed' && event.tokens < (context.plan?.threshold ?? 0),
    isDoneForToday: ({ context, event }) =>
      chargesToday(context, event.now) >= RE_UPS_PER_DAY ||
      Boolean(obstacleOf(event)?.endsWith('daily_limit')),
    isObstructed: ({ event }) => obstacleOf(event) !== undefined,
    isPastDeadline: ({ context, event }) => event.now >= (context.deadline ?? Infinity),
  },
  actions: {
    chargeCard: effect(),
    tellMember: effect<{ error: string | undefined }>(),
    keepPlan: assign(({ event }) => (event.type === 'reup.agree' ? { plan: event.plan } : {})),
    forgetPlan: assign({ plan: null }),
    countCharge: assign({
      charges: ({ context, event: { now } }) => ({
        day: dayOf(now),
        count: chargesToday(context, now) + 1,
      }),
    }),
    hurry: assign({ deadline: ({ event }) => event.now }),
    waitForTomorrow: assign({ deadline: ({ event }) => (dayOf(event.now) + 1) * DAY_MS }),
    stopWaiting: assign({ deadline: null }),
  },
}).createMachine({
  id: 'reUp',
  description: 'Buys a pack with a saved card whenever spending leaves the balance low.',
  context: { plan: null, charges: { day: 0, count: 0 }, deadline: null },
  initial: 'off',
  on: {
    'reup.agree': { target: '.armed', actions: 'keepPlan' },
    'reup.stop': { target: '.off', actions: 'forgetPlan' },
  },
  states: {
    off: { description: 'Nothing is bought without a click.' },
    armed: {
      description: 'The balance is watched.',
      on: { 'balance.changed': { guard: 'isLow', target: 'due' } },
    },
    due: {
      description: 'The spend has committed, and the purchase is checked next.',
      entry: 'hurry',
      exit: 'stopWaiting',
      on: {
        'reup.overdue': [
          {
            guard: 'isDoneForToday',
            target: 'resting',
            actions: { type: 'tellMember', params: { error: 'daily_limit' } },
          },
          {
            guard: 'isObstructed',
            target: 'paused',
            actions: { type: 'tellMember', params: ({ event }) => ({ error: event.obstacle }) },
          },
          { target: 'charging', actions: ['countCharge', 'chargeCard'] },
        ],
      },
    },
    charging: {
      description: 'The card is being charged.',
      on: {
        'charge.paid': {
          target: 'armed',
          actions: { type: 'tellMember', params: { error: undefined } },
        },
        'charge.failed': {
          target: 'paused',
          actions: { type: 'tellMember', params: { error: 'card_declined' } },
        },
      },
    },
    resting: {
      description: 'Three re-ups, or a daily limit, are all for this UTC day.',
      entry: 'waitForTomorrow',
      exit: 'stopWaiting',
      on: { 'reup.overdue': { guard: 'isPastDeadline', target: 'armed' } },
    },
    paused: { description: 'One failure stops it until the member agrees again.' },
  },
});
