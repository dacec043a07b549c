import { defineChart } from '../testing/chart.ts';
import { exchangeMachine } from './exchange.machine.ts';

const MINUTE = 60_000;
const waiting = ['generating', 'inReview'] as const;

export default defineChart(exchangeMachine, {
  title: 'A message to an AI persona',
  area: 'ai',
  side: 'server',
  talksTo: {
    'AI provider': 'Writes the reply, or makes the picture',
    Staff: 'Review each picture',
    Ledger: 'Holds the price',
  },

  inputs: { ordinary: { isCrisis: false, nowMs: 0 }, crisis: { isCrisis: true, nowMs: 0 } },
  events: {
    'picture.arrived': { soon: { nowMs: MINUTE } },
    'provider.failed': { filtered: { failure: 'filtered' } },
    'deadline.checked': {
      early: ({ deadlineMs }) => ({ nowMs: (deadlineMs ?? 0) - 1 }),
      due: ({ deadlineMs }) => ({ nowMs: deadlineMs ?? 0 }),
    },
  },
  view: ({ failure }) => failure,
  words: {
    'reply.arrived': 'A reply passes the filter',
    'picture.arrived': 'The picture is made',
    'provider.failed': 'The provider fails, or its answer is filtered',
    'review.approved': 'Staff approve the picture',
    'review.rejected': 'Staff reject the picture',
    'deadline.checked': 'The deadline is checked',
  },
  guards: { isCrisis: 'they speak of self-harm', isOverdue: 'the time is up' },
  effects: {
    holdTokens: 'Hold the price',
    askProvider: 'Ask the provider',
    captureTokens: 'Take the price',
    returnTokens: 'Return the price',
  },
  money: ['holdTokens', 'captureTokens', 'returnTokens'],

  states: {
    referred: { check: ({ count }) => count('askProvider') === 0 },
    generating: { check: ({ context }) => context.deadlineMs === 3 * MINUTE },
    inReview: { check: ({ context }) => context.deadlineMs === MINUTE + 72 * 60 * MINUTE },
    delivered: { check: ({ context }) => context.failure === null },
    refunded: { check: ({ context }) => context.failure !== null },
  },
  rules: {
    'Someone in crisis gets help, and neither a bill nor a character’s answer': [
      { when: 'start', if: ({ input }) => input === 'crisis', then: 'referred', does: [] },
      {
        when: 'start',
        if: ({ input }) => input === 'ordinary',
        then: 'generating',
        does: ['holdTokens', 'askProvider'],
      },
    ],
    'A reply is paid for when it arrives, and a picture when it is approved': [
      { given: 'generating', when: 'reply.arrived', then: 'delivered', does: 'captureTokens' },
      { given: 'generating', when: 'picture.arrived', then: 'inReview', does: [] },
      { given: 'inReview', when: 'review.approved', then: 'delivered', does: 'captureTokens' },
    ],
    'Whatever is not delivered is refunded, with the cause': [
      {
        given: 'generating',
        when: 'provider.failed',
        then: 'refunded',
        does: 'returnTokens',
        check: ({ context }) => context.failure === 'filtered',
      },
      {
        given: 'inReview',
        when: 'review.rejected',
        then: 'refunded',
        does: 'returnTokens',
        check: ({ context }) => context.failure === 'rejected',
      },
      { given: waiting, when: 'deadline.checked:early', then: 'same', does: [] },
      { given: waiting, when: 'deadline.checked:due', then: 'refunded', does: 'returnTokens' },
    ],
  },
  invariants: {
    'Held tokens always have a deadline, and are settled once': ({ count, context }) =>
      count('holdTokens') - count('captureTokens') - count('returnTokens') ===
      (context.deadlineMs === null ? 0 : 1),
  },
});
