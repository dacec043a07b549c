import { defineChart } from '../testing/chart.ts';
import { ageCheckMachine } from './age-check.machine.ts';

const times = { early: { now: 999 }, late: { now: 1000 } };

export default defineChart(ageCheckMachine, {
  title: 'An age check',
  area: 'verification',
  side: 'server',
  talksTo: { Provider: 'Gives the result', Staff: 'Decide a manual review' },

  inputs: { check: { deadline: 1000 } },
  events: {
    'check.passed': times,
    'check.failed': { early: times.early },
    'deadline.passed': times,
  },
  words: {
    'check.passed': 'The provider or a reviewer confirms an adult',
    'check.failed': 'The provider or a reviewer says no',
    'deadline.passed': 'The deadline is checked',
  },
  guards: { isInTime: 'the check is still open', isPastDeadline: 'its time is up' },
  effects: { verifyMember: 'Verify the member', erasePictures: 'Erase any pictures of the ID' },

  states: {
    pending: { check: ({ count }) => count('erasePictures') === 0 },
    failed: { check: ({ can }) => can({ type: 'check.passed', ...times.early }) },
    approved: { check: ({ count }) => count('verifyMember') === 1 },
    rejected: { check: ({ was }) => was('failed') },
    expired: { check: ({ was }) => was('pending') },
  },
  rules: {
    'A pass in time verifies the member, even after a failed attempt': [
      { when: 'start', then: 'pending', does: [] },
      { given: 'pending', when: 'check.failed', then: 'failed' },
      {
        given: ['pending', 'failed'],
        when: 'check.passed:early',
        then: 'approved',
        does: 'verifyMember',
      },
      { when: 'check.passed:late', then: 'same', does: [] },
    ],
    'A check closes at its deadline': [
      { when: 'deadline.passed:early', then: 'same', does: [] },
      { given: 'pending', when: 'deadline.passed:late', then: 'expired' },
      { given: 'failed', when: 'deadline.passed:late', then: 'rejected' },
    ],
  },
  invariants: {
    'Only an approved check has verified anyone': ({ is, count }) =>
      count('verifyMember') === Number(is('approved')),
    'A viewer’s pictures are kept only while they wait': ({ is, count }) =>
      is('pending') || count('erasePictures') === 1,
  },
});
