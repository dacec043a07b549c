import { defineChart } from '../testing/chart.ts';
import { onboardingMachine } from './onboarding.machine.ts';

const DAY = 86_400_000;
const expiresAt = 100 * DAY;
const today = { today: { now: 0 } };
const tooLate = { tooLate: { now: expiresAt } };

export default defineChart(onboardingMachine, {
  title: 'Onboarding a performer',
  area: 'verification',
  side: 'server',
  talksTo: { Staff: 'Review the ID', legalSigning: 'Signs the agreement' },

  inputs: { application: { expiresAt } },
  events: {
    'details.changed': { today: { expiresAt, now: 0 } },
    'proof.added': today,
    'agreement.signed': today,
    'application.submit': { ...today, ...tooLate },
    'application.recall': today,
    'review.approve': { ...today, ...tooLate },
    'review.reject': today,
    'consent.withdraw': today,
    'renewal.approved': today,
    'deadline.passed': { early: { now: 70 * DAY - 1 }, monthLeft: { now: 70 * DAY }, ...tooLate },
  },
  words: {
    'details.changed': 'The applicant changes their details',
    'proof.added': 'The ID and a live selfie arrive',
    'agreement.signed': 'The applicant signs',
    'application.submit': 'The applicant sends it for review',
    'application.recall': 'The applicant takes it back',
    'review.approve': 'Staff approve',
    'review.reject': 'Staff reject or revoke',
    'consent.withdraw': 'The performer withdraws consent',
    'renewal.approved': 'A newer application is approved',
    'deadline.passed': 'The ID’s date is checked',
  },
  guards: {
    isComplete: 'it has a valid ID, a selfie and a signature',
    hasExpired: 'the ID has expired',
    isReminderDue: '30 days are left, and they were not yet reminded',
  },
  effects: {
    clear: 'Clear them for camera',
    takeOffCamera: 'End their clearance, and whatever shows them live',
    report: 'Show the status on their account',
    tell: 'Notify them',
  },

  states: {
    draft: { check: ({ all }) => all('report').at(-1)?.status === 'none' },
    pending: { check: ({ all }) => all('report').at(-1)?.status === 'pending' },
    approved: { check: ({ context }) => context.deadline !== null },
    rejected: {
      check: ({ did }) =>
        did('report', { status: 'rejected' }) && did('tell', { news: 'rejected' }),
    },
    expired: { check: ({ did }) => did('tell', { news: 'expired' }) },
    withdrawn: { check: ({ context }) => context.deadline === null },
    superseded: { check: ({ context }) => context.deadline === null },
  },
  rules: {
    'A draft collects the ID and a signature for its latest details': [
      { when: 'start', then: 'draft' },
      {
        given: 'draft',
        when: 'proof.added',
        then: 'same',
        check: ({ context }) => context.hasProof,
      },
      {
        given: 'draft',
        when: 'agreement.signed',
        then: 'same',
        check: ({ context }) => context.hasSigned,
      },
      {
        given: 'draft',
        when: 'details.changed',
        then: 'same',
        check: ({ context }) => !context.hasSigned,
      },
    ],
    'Only a complete application with a valid ID goes to review': [
      {
        given: 'draft',
        when: 'application.submit:today',
        if: ({ before }) => before.hasProof && before.hasSigned,
        then: 'pending',
      },
      {
        given: 'draft',
        when: 'application.submit:today',
        if: ({ before }) => !before.hasProof || !before.hasSigned,
        then: 'same',
        does: [],
      },
      { when: ['application.submit:tooLate', 'review.approve:tooLate'], then: 'same', does: [] },
    ],
    'Staff decide what they were sent, unchanged': [
      { given: 'pending', when: ['details.changed', 'proof.added'], then: 'same', does: [] },
      { given: 'pending', when: 'application.recall', then: 'draft' },
      { given: 'draft', when: 'review.approve', then: 'same', does: [] },
      { given: 'pending', when: 'review.approve:today', then: 'approved', does: 'clear' },
      { given: 'pending', when: 'review.reject', then: 'rejected', never: 'takeOffCamera' },
    ],
    'A reminder comes a month before the ID expires': [
      { when: 'deadline.passed:early', then: 'same', does: [] },
      {
        given: 'approved',
        when: 'deadline.passed:monthLeft',
        then: 'same',
        check: ({ all }) => all('tell').filter(({ news }) => news === 'expiring').length === 1,
      },
    ],
    'Expiry, withdrawal and revocation take them off camera, and a renewal does not': [
      {
        given: 'approved',
        when: 'deadline.passed:tooLate',
        then: 'expired',
        does: 'takeOffCamera',
      },
      { given: 'approved', when: 'consent.withdraw', then: 'withdrawn', does: 'takeOffCamera' },
      { given: 'approved', when: 'review.reject', then: 'rejected', does: 'takeOffCamera' },
      { given: 'approved', when: 'renewal.approved', then: 'superseded', does: [] },
    ],
  },
  invariants: {
    'Nobody is cleared without an ID and a signature': ({ count, context }) =>
      count('clear') === 0 || (context.hasProof && context.hasSigned),
  },
});
