import { setup } from 'xstate';
import { effect } from '../unbound.ts';

export type AgeCheckStatus = 'pending' | 'failed' | 'approved' | 'rejected' | 'expired';

export interface AgeCheckEvent {
  type: 'check.passed' | 'check.failed' | 'deadline.passed';
  now: number;
}

/** Runs on the server, as pure steps. Only what a provider or a reviewer has said reaches it. */
export const ageCheckMachine = setup({
  types: {
    input: {} as { deadline: number },
    context: {} as { deadline: number },
    events: {} as AgeCheckEvent,
  },
  guards: {
    isInTime: ({ context, event }) => event.now < context.deadline,
    isPastDeadline: ({ context, event }) => event.now >= context.deadline,
  },
  actions: { verifyMember: effect(), erasePictures: effect() },
}).createMachine({
  id: 'ageCheck',
  description: 'One try at proving a viewer’s age, by a provider, a card or staff.',
  context: ({ input }) => input,
  initial: 'pending',
  states: {
    pending: {
      description: 'No result yet. The member stays unverified.',
      exit: 'erasePictures',
      on: {
        'check.passed': { guard: 'isInTime', target: 'approved' },
        'check.failed': 'failed',
        'deadline.passed': { guard: 'isPastDeadline', target: 'expired' },
      },
    },
    failed: {
      description: 'It failed, but a provider lets the member try again within the same session.',
      on: {
        'check.passed': { guard: 'isInTime', target: 'approved' },
        'deadline.passed': { guard: 'isPastDeadline', target: 'rejected' },
      },
    },
    approved: {
      description: 'The member is verified. A repeated callback changes nothing.',
      type: 'final',
      entry: 'verifyMember',
    },
    rejected: { description: 'It failed for good.', type: 'final' },
    expired: { description: 'No result came in time.', type: 'final' },
  },
});
