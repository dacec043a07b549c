import { assign, setup } from 'xstate';
import { effect } from '../unbound.ts';

const DAY_MS = 24 * 60 * 60 * 1000;
/** Charging a little before the cap lets a running show go on while the bank answers. */
const NEAR_CAP = 0.8;

export interface PostPayContext {
  /** The member's consent stands. Credit is given only while it does. */
  isAgreed: boolean;
  deadline: number | null;
}

/** `owed` and `cap` are tokens, as the ledger has them now. */
export type PostPayEvent = { now: number; owed: number; cap: number } & (
  | { type: 'postpay.agree' }
  | { type: 'postpay.stop' }
  | { type: 'postpay.settle' }
  | { type: 'postpay.overdue' }
  | { type: 'credit.drawn' }
  | { type: 'charge.paid' }
  | { type: 'charge.failed' }
);

export const postPayMachine = setup({
  types: { context: {} as PostPayContext, events: {} as PostPayEvent },
  guards: {
    owes: ({ event }) => event.owed > 0,
    isDue: ({ context, event }) => event.owed > 0 && event.now >= (context.deadline ?? Infinity),
    isAgreed: ({ context }) => context.isAgreed,
  },
  actions: {
    chargeCard: effect(),
    tellOfFailure: effect(),
    agree: assign({ isAgreed: true }),
    withdraw: assign({ isAgreed: false }),
    schedule: assign({
      deadline: ({ context, event: { now, owed, cap } }) => {
        if (owed === 0) return null;
        return owed >= cap * NEAR_CAP ? now : (context.deadline ?? now + DAY_MS);
      },
    }),
    unschedule: assign({ deadline: null }),
  },
}).createMachine({
  id: 'postPay',
  description: 'A member spends first, and their card is charged afterwards.',
  context: { isAgreed: false, deadline: null },
  initial: 'off',
  states: {
    off: {
      description: 'The member spends only what they have bought.',
      on: { 'postpay.agree': { target: 'open', actions: ['agree', 'schedule'] } },
    },
    open: {
      description: 'What the wallet lacks is lent. It is charged after a day, or near the cap.',
      exit: 'unschedule',
      on: {
        'credit.drawn': { actions: 'schedule' },
        'postpay.overdue': [{ guard: 'isDue', target: 'charging' }, { actions: 'schedule' }],
        'postpay.settle': { guard: 'owes', target: 'charging' },
        'postpay.stop': [
          { guard: 'owes', target: 'charging', actions: 'withdraw' },
          { target: 'off', actions: 'withdraw' },
        ],
      },
    },
    charging: {
      description:
        'The card is being charged. A charge with no answer waits here until it has one.',
      entry: 'chargeCard',
      on: {
        'postpay.stop': { actions: 'withdraw' },
        'charge.failed': { target: 'failed', actions: 'tellOfFailure' },
        'charge.paid': 'settled',
      },
    },
    failed: {
      description: 'Nothing more is lent until the member pays, with this card or another.',
      on: {
        'postpay.stop': { actions: 'withdraw' },
        'postpay.settle': [{ guard: 'owes', target: 'charging' }, { target: 'settled' }],
        'charge.paid': 'settled',
      },
    },
    settled: {
      description: 'A payment has come. More may have been lent meanwhile.',
      always: [
        { guard: 'isAgreed', target: 'open', actions: 'schedule' },
        { guard: 'owes', target: 'charging' },
        { target: 'off' },
      ],
    },
  },
});
