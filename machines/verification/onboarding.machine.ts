import { assign, setup } from 'xstate';
import { effect } from '../unbound.ts';

const REMINDER_MS = 30 * 24 * 60 * 60 * 1000;

export interface OnboardingContext {
  /** The instant at which the ID stops being valid. */
  expiresAt: number;
  hasProof: boolean;
  hasSigned: boolean;
  deadline: number | null;
}

export type OnboardingRequest =
  | { type: 'details.changed'; expiresAt: number }
  | { type: 'proof.added' }
  | { type: 'agreement.signed' }
  | { type: 'application.submit' }
  | { type: 'application.recall' }
  | { type: 'review.approve' }
  | { type: 'review.reject' }
  | { type: 'consent.withdraw' }
  | { type: 'renewal.approved' }
  | { type: 'deadline.passed' };

export type News = 'approved' | 'rejected' | 'expiring' | 'expired';

const tell = (news: News) => ({ type: 'tell', params: { news } }) as const;
const report = (status: 'none' | 'pending' | 'rejected') =>
  ({ type: 'report', params: { status } }) as const;

/** Runs on the server, as pure steps. A performer has one of these for each ID that they send. */
export const onboardingMachine = setup({
  types: {
    input: {} as { expiresAt: number },
    context: {} as OnboardingContext,
    events: {} as OnboardingRequest & { now: number },
  },
  guards: {
    isComplete: ({ context, event }) =>
      context.hasProof && context.hasSigned && event.now < context.expiresAt,
    hasExpired: ({ context, event }) => event.now >= context.expiresAt,
    isReminderDue: ({ context, event }) => event.now >= (context.deadline ?? Infinity),
  },
  actions: {
    clear: effect(),
    takeOffCamera: effect(),
    /** Sets `compliance_status`, unless an earlier application still clears the user. */
    report: effect<{ status: 'none' | 'pending' | 'rejected' }>(),
    tell: effect<{ news: News }>(),
    takeDetails: assign(({ event }) =>
      event.type === 'details.changed' ? { expiresAt: event.expiresAt, hasSigned: false } : {},
    ),
    noteProof: assign({ hasProof: true }),
    noteSignature: assign({ hasSigned: true }),
    awaitReminder: assign({ deadline: ({ context }) => context.expiresAt - REMINDER_MS }),
    awaitExpiry: assign({ deadline: ({ context }) => context.expiresAt }),
    stopWaiting: assign({ deadline: null }),
  },
}).createMachine({
  id: 'onboarding',
  description: 'An application to appear on camera, from its first details to the end of the ID.',
  context: ({ input }) => ({ ...input, hasProof: false, hasSigned: false, deadline: null }),
  initial: 'draft',
  states: {
    draft: {
      description:
        'The applicant adds an ID with a live selfie, and signs. New details need a new signature.',
      entry: report('none'),
      on: {
        'details.changed': { actions: 'takeDetails' },
        'proof.added': { actions: 'noteProof' },
        'agreement.signed': { actions: 'noteSignature' },
        'application.submit': { guard: 'isComplete', target: 'pending' },
      },
    },
    pending: {
      description:
        'Staff compare the ID, the face, the age and the agreement. Nothing can be edited.',
      entry: report('pending'),
      on: {
        'application.recall': 'draft',
        'review.approve': { guard: 'isComplete', target: 'approved' },
        'review.reject': 'rejected',
      },
    },
    approved: {
      description: 'They may appear on camera. A reminder goes out 30 days before the ID expires.',
      entry: ['awaitReminder', 'clear', tell('approved')],
      exit: 'stopWaiting',
      on: {
        'deadline.passed': [
          { guard: 'hasExpired', target: 'expired', actions: 'takeOffCamera' },
          { guard: 'isReminderDue', actions: ['awaitExpiry', tell('expiring')] },
        ],
        'review.reject': { target: 'rejected', actions: 'takeOffCamera' },
        'consent.withdraw': { target: 'withdrawn', actions: 'takeOffCamera' },
        'renewal.approved': 'superseded',
      },
    },
    rejected: {
      description: 'Staff refused it or revoked it, and said why. A new application may follow.',
      type: 'final',
      entry: [report('rejected'), tell('rejected')],
    },
    expired: { description: 'The ID ran out.', type: 'final', entry: tell('expired') },
    withdrawn: { description: 'They no longer consent to appear.', type: 'final' },
    superseded: { description: 'A newer application clears them instead.', type: 'final' },
  },
});
