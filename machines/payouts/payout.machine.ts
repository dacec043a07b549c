import { assign, setup } from 'xstate';
import { effect } from '../unbound.ts';

/** After this long without approval, a run's figures are stale and it must be prepared again. */
export const APPROVAL_WAIT_MS = 3 * 24 * 60 * 60 * 1000;

export interface PayoutContext {
  payeeId: number;
  run: { id: number; preparedBy: number; deadline: number } | null;
}

export type PayoutEvent = { now: number } & (
  | { type: 'run.prepared'; runId: number; by: number }
  | { type: 'run.approved'; by: number }
  | { type: 'run.discarded' | 'run.overdue' | 'payout.cancel' | 'bank.paid' | 'bank.failed' }
);

export type PayoutNews = 'paid' | 'failed' | 'cancelled';

const tellPayee = (news: PayoutNews) => ({ type: 'tellPayee', params: { news } }) as const;

/** Runs on the server, as pure steps. */
export const payoutMachine = setup({
  types: {
    input: {} as { payeeId: number },
    context: {} as PayoutContext,
    events: {} as PayoutEvent,
  },
  guards: {
    isSecondPerson: ({ context: { payeeId, run }, event }) =>
      event.type === 'run.approved' && event.by !== run?.preparedBy && event.by !== payeeId,
    isPastDeadline: ({ context, event }) => event.now >= (context.run?.deadline ?? Infinity),
  },
  actions: {
    takeEarnings: effect(),
    returnEarnings: effect(),
    stopAutomatic: effect(),
    tellPayee: effect<{ news: PayoutNews }>(),
    joinRun: assign({
      run: ({ event }) =>
        event.type === 'run.prepared'
          ? { id: event.runId, preparedBy: event.by, deadline: event.now + APPROVAL_WAIT_MS }
          : null,
    }),
    leaveRun: assign({ run: null }),
  },
}).createMachine({
  id: 'payout',
  description: "One payment of earnings to a model's or a studio's bank account.",
  context: ({ input }) => ({ payeeId: input.payeeId, run: null }),
  entry: 'takeEarnings',
  initial: 'requested',
  states: {
    requested: {
      description: 'The earnings are set aside, and wait for the next run.',
      on: {
        'run.prepared': { target: 'inRun', actions: 'joinRun' },
        'payout.cancel': 'cancelled',
      },
    },
    inRun: {
      description: 'One member of staff has put it in a run. Another has three days to approve.',
      on: {
        'run.approved': { guard: 'isSecondPerson', target: 'approved' },
        'run.discarded': { target: 'requested', actions: 'leaveRun' },
        'run.overdue': { guard: 'isPastDeadline', target: 'requested', actions: 'leaveRun' },
        'payout.cancel': 'cancelled',
      },
    },
    approved: {
      description: 'It is in the file for the bank, and can no longer be cancelled.',
      on: { 'bank.paid': 'paid', 'bank.failed': 'failed' },
    },
    paid: {
      description: "The bank has sent the money. The payee's bank may still send it back.",
      entry: tellPayee('paid'),
      on: { 'bank.failed': 'failed' },
    },
    failed: {
      description:
        'The money did not arrive. The earnings are back, and nothing is retried unasked.',
      type: 'final',
      entry: ['returnEarnings', 'stopAutomatic', tellPayee('failed')],
    },
    cancelled: {
      description:
        'The payee, staff or a change of bank account stopped it. The earnings are back.',
      type: 'final',
      entry: ['returnEarnings', tellPayee('cancelled')],
    },
  },
});
