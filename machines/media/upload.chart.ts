import { defineChart } from '../testing/chart.ts';
import { uploadMachine } from './upload.machine.ts';

const DAY = 86_400_000;
const now = { now: { now: 0 } };
const UNPUBLISHED = ['receiving', 'processing', 'ready'] as const;
const STORED = ['ready', 'inReview', 'approved', 'rejected'] as const;

export default defineChart(uploadMachine, {
  title: 'An uploaded file',
  area: 'content',
  side: 'server',
  talksTo: {
    Staff: 'Approve, reject and remove',
    'File store': 'Keeps and erases the files',
    'Hash lists': 'Recognise known and removed files',
  },

  inputs: { fresh: { now: 0, keepMs: 365 * DAY } },
  events: {
    'upload.received': now,
    'upload.submitted': now,
    'upload.withdrawn': now,
    'upload.overdue': {
      early: ({ deadline }) => ({ now: (deadline ?? 0) - 1, isHeld: false }),
      due: ({ deadline }) => ({ now: deadline ?? 0, isHeld: false }),
      held: ({ deadline }) => ({ now: deadline ?? 0, isHeld: true }),
    },
    'processing.started': now,
    'processing.interrupted': now,
    'processing.finished': now,
    'processing.failed': now,
    'hash.matched': now,
    'review.approve': now,
    'review.reject': now,
    'review.remove': now,
    'review.reopen': now,
  },
  view: ({ isSubmitted, tries }) => ({ isSubmitted, tries }),
  words: {
    'upload.received': 'The last byte arrives',
    'upload.submitted': 'Its owner says what it is for',
    'upload.withdrawn': 'Its owner takes it back',
    'upload.overdue': 'The deadline is checked',
    'processing.started': 'A job takes it up',
    'processing.interrupted': 'The server stops cleanly',
    'processing.finished': 'The job finishes',
    'processing.failed': 'It turns out to be unusable',
    'hash.matched': "It matches the operator's list",
    'review.approve': 'Staff approve',
    'review.reject': 'Staff reject',
    'review.remove': 'Staff remove it',
    'review.reopen': 'Staff undo that',
  },
  guards: {
    isSubmitted: 'its owner has said what it is for',
    isUnused: 'its owner has not said what it is for',
    hasTriesLeft: 'fewer than three tries have crashed',
    isDueAndNotHeld: 'its time is up and no case holds it',
  },
  effects: {
    eraseFiles: 'Erase its files',
    takeDownCopies: 'Remove its copies too',
    alertStaff: 'Open an urgent case for staff',
  },

  states: {
    receiving: { check: ({ context }) => context.deadline === DAY },
    processing: { check: ({ context }) => context.deadline === null },
    ready: { check: ({ context }) => context.deadline === DAY && !context.isSubmitted },
    inReview: { check: ({ context }) => context.deadline === null && context.isSubmitted },
    approved: { check: ({ context }) => context.deadline === null },
    rejected: { check: ({ context }) => context.deadline === 365 * DAY },
    removed: {
      check: ({ context, count }) => context.deadline === 365 * DAY && count('takeDownCopies') > 0,
    },
    quarantined: {
      check: ({ context, count }) => context.deadline === null && count('alertStaff') > 0,
    },
    failed: { check: ({ count }) => count('eraseFiles') === 1 },
    erased: { check: ({ count }) => count('eraseFiles') === 1 },
  },
  rules: {
    'A whole file is processed, and an unusable one leaves nothing behind': [
      { when: 'start', then: 'receiving' },
      { given: 'receiving', when: 'upload.received', then: 'processing' },
      { given: ['receiving', 'processing'], when: 'processing.failed', then: 'failed' },
    ],
    'A file that keeps crashing the server is given up, but a clean stop does not count': [
      {
        given: 'processing',
        when: 'processing.started',
        if: ({ before }) => before.tries < 3,
        then: 'same',
        check: ({ context, before }) => context.tries === before.tries + 1,
      },
      {
        given: 'processing',
        when: 'processing.started',
        if: ({ before }) => before.tries === 3,
        then: 'failed',
      },
      {
        given: 'processing',
        when: 'processing.interrupted',
        then: 'same',
        check: ({ context }) => context.tries === 0,
      },
    ],
    'It goes to review once it is both processed and submitted': [
      {
        given: ['processing', 'quarantined'],
        when: 'upload.submitted',
        then: 'same',
        check: ({ context }) => context.isSubmitted,
      },
      {
        given: 'processing',
        when: 'processing.finished',
        if: ({ before }) => before.isSubmitted,
        then: 'inReview',
      },
      {
        given: 'processing',
        when: 'processing.finished',
        if: ({ before }) => !before.isSubmitted,
        then: 'ready',
      },
      { given: 'ready', when: 'upload.submitted', then: 'inReview' },
    ],
    'Only staff publish, and only what is in review': [
      { given: 'inReview', when: 'review.approve', then: 'approved' },
      {
        given: [...UNPUBLISHED, 'rejected', 'removed', 'quarantined'],
        when: 'review.approve',
        then: 'same',
      },
      { given: ['inReview', 'approved'], when: 'review.reject', then: 'rejected' },
    ],
    'Removal reaches copies, and undoing it never publishes': [
      {
        given: [...STORED, 'quarantined'],
        when: 'review.remove',
        then: 'removed',
        does: 'takeDownCopies',
      },
      {
        given: ['removed', 'quarantined'],
        when: 'review.reopen',
        if: ({ before }) => before.isSubmitted,
        then: 'inReview',
      },
      {
        given: ['removed', 'quarantined'],
        when: 'review.reopen',
        if: ({ before }) => !before.isSubmitted,
        then: 'ready',
      },
    ],
    'Known material is kept as evidence, whatever its owner does': [
      {
        given: ['processing', ...STORED, 'removed'],
        when: 'hash.matched',
        then: 'quarantined',
        does: 'alertStaff',
      },
      {
        given: 'quarantined',
        when: ['upload.withdrawn', 'upload.overdue'],
        then: 'same',
        does: [],
      },
    ],
    'Its owner can take it back, though what staff have seen stays on record': [
      { given: UNPUBLISHED, when: 'upload.withdrawn', then: 'erased' },
      { given: ['inReview', 'approved'], when: 'upload.withdrawn', then: 'rejected' },
    ],
    'It is erased when its time is up, unless a case holds it': [
      {
        given: ['receiving', 'ready', 'rejected', 'removed'],
        when: 'upload.overdue:due',
        then: 'erased',
      },
      { when: ['upload.overdue:early', 'upload.overdue:held'], then: 'same', does: [] },
    ],
  },
  invariants: {
    'Files are erased only at the end': ({ is, count }) =>
      count('eraseFiles') === (is('failed') || is('erased') ? 1 : 0),
  },
});
