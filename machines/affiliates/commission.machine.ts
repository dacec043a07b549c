import { assign, setup } from 'xstate';
import { effect } from '../unbound.ts';

export interface CommissionContext {
  cents: number;
  /** What is still to be taken back. */
  owedCents: number;
  clearsAt: number;
}

export type CommissionEvent =
  | { type: 'payment.reversed' }
  /** `unpaidCents` is what the affiliate's earnings hold now. */
  | { type: 'commission.checked'; now: number; unpaidCents: number };

const unpaidOf = (event: CommissionEvent): number =>
  'unpaidCents' in event ? event.unpaidCents : 0;

interface Situation {
  context: CommissionContext;
  event: CommissionEvent;
}

const coveredOf = ({ context, event }: Situation): number =>
  Math.min(context.owedCents, unpaidOf(event));

const takeBack = {
  type: 'takeBack',
  params: (situation: Situation) => ({ cents: coveredOf(situation) }),
} as const;

/** Runs on the server, as pure steps. */
export const commissionMachine = setup({
  types: {
    input: {} as Pick<CommissionContext, 'cents' | 'clearsAt'>,
    context: {} as CommissionContext,
    events: {} as CommissionEvent,
  },
  guards: {
    hasCleared: ({ context, event }) => 'now' in event && event.now >= context.clearsAt,
    coversAll: ({ context, event }) => unpaidOf(event) >= context.owedCents,
    coversPart: ({ event }) => unpaidOf(event) > 0,
  },
  actions: {
    credit: effect<{ cents: number }>(),
    takeBack: effect<{ cents: number }>(),
    oweAll: assign({ owedCents: ({ context }) => context.cents }),
    oweLess: assign({ owedCents: (now) => now.context.owedCents - coveredOf(now) }),
  },
}).createMachine({
  id: 'commission',
  description: "An affiliate's part of one confirmed payment. It goes back if the payment does.",
  context: ({ input }) => ({ ...input, owedCents: 0 }),
  initial: 'clearing',
  states: {
    clearing: {
      description: 'It shows in the statistics, and waits in case the payment is reversed.',
      on: {
        'commission.checked': {
          guard: 'hasCleared',
          target: 'credited',
          actions: { type: 'credit', params: ({ context }) => ({ cents: context.cents }) },
        },
        'payment.reversed': 'cancelled',
      },
    },
    credited: {
      description: "It is in the affiliate's earnings, and leaves with their next payout.",
      on: { 'payment.reversed': { target: 'owed', actions: 'oweAll' } },
    },
    owed: {
      description: 'It is taken from unpaid earnings, and what they lack from later ones.',
      on: {
        'commission.checked': [
          { guard: 'coversAll', target: 'recovered', actions: [takeBack, 'oweLess'] },
          { guard: 'coversPart', actions: [takeBack, 'oweLess'] },
        ],
      },
    },
    cancelled: { description: 'The payment went back before anything was earned.', type: 'final' },
    recovered: { description: 'All of it has been taken back.', type: 'final' },
  },
});
