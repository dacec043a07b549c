import { defineChart } from '../testing/chart.ts';
import { recordingMachine } from './recording.machine.ts';

export default defineChart(recordingMachine, {
  title: 'A recording',
  area: 'shows',
  side: 'server',
  talksTo: { ffmpeg: 'Makes the file', Library: 'Reviews it, and gives it to its buyers' },
  starts: ['meter'],
  events: { 'recording.stop': { wanted: { isWanted: true }, empty: { isWanted: false } } },
  words: {
    'recording.stop': 'The show, the time or the tokens end',
    'file.made': 'The file is ready',
    'file.failed': 'The file cannot be made',
    'review.passed': 'A reviewer approves it',
    'review.failed': 'A reviewer rejects it',
  },
  guards: { isWanted: 'it has video and a buyer' },
  effects: {
    tellRoom: 'Show or hide the recording sign',
    charge: 'Take what ticket holders set aside for it',
    refund: 'Return all that it cost',
  },
  money: ['charge', 'refund'],
  states: {
    running: { check: ({ count }) => count('tellRoom') === 1 },
    finishing: { check: ({ count }) => count('tellRoom') === 2 },
    inReview: { check: ({ count }) => count('charge') + count('refund') === 0 },
    delivered: { check: ({ count }) => count('charge') === 1 },
    dropped: { check: ({ count }) => count('refund') === 1 },
  },
  deadEnds: { delivered: 'The library has it.', dropped: 'It is deleted.' },
  rules: {
    'It reaches its buyers only through review': [
      { when: 'start', then: 'running', does: 'tellRoom' },
      { given: 'running', when: 'recording.stop:wanted', then: 'finishing' },
      { given: 'finishing', when: 'file.made', then: 'inReview' },
      { given: 'inReview', when: 'review.passed', then: 'delivered', does: 'charge' },
    ],
    'What is not delivered is refunded': [
      { given: 'running', when: 'recording.stop:empty', then: 'dropped', does: 'refund' },
      { given: 'finishing', when: 'file.failed', then: 'dropped', does: 'refund' },
      { given: 'inReview', when: 'review.failed', then: 'dropped', does: 'refund' },
    ],
  },
  invariants: {
    'It is settled at most once': ({ count }) => count('charge') + count('refund') <= 1,
  },
});
