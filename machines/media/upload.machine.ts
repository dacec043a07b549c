import { assign, setup } from 'xstate';
import { effect } from '../unbound.ts';

/** How long a file may stay unfinished, or unused, before it is erased. */
export const UNUSED_UPLOAD_MS = 24 * 60 * 60 * 1000;
/** Each try that a crash cuts short counts, so a file that brings the server down is given up. */
export const PROCESSING_TRIES = 3;

export interface UploadContext {
  /** Its owner has said what it is for, so it goes to review as soon as it is processed. */
  isSubmitted: boolean;
  tries: number;
  /** How long a file that was turned down or removed is kept, for appeals and records. */
  keepMs: number;
  deadline: number | null;
}

export type UploadEvent = { now: number } & (
  | { type: 'upload.received' }
  | { type: 'upload.submitted' }
  | { type: 'upload.withdrawn' }
  | { type: 'upload.overdue'; isHeld: boolean }
  | { type: 'processing.started' }
  | { type: 'processing.interrupted' }
  | { type: 'processing.finished' }
  | { type: 'processing.failed' }
  | { type: 'hash.matched' }
  | { type: 'review.approve' }
  | { type: 'review.reject' }
  | { type: 'review.remove' }
  | { type: 'review.reopen' }
);

const eraseWhenDue = { 'upload.overdue': { guard: 'isDueAndNotHeld', target: 'erased' } } as const;
const takeDown = { 'review.remove': 'removed', 'hash.matched': 'quarantined' } as const;

/** Runs on the server, as pure steps. */
export const uploadMachine = setup({
  types: {
    input: {} as { now: number; keepMs: number },
    context: {} as UploadContext,
    events: {} as UploadEvent,
  },
  guards: {
    isSubmitted: ({ context }) => context.isSubmitted,
    isUnused: ({ context }) => !context.isSubmitted,
    hasTriesLeft: ({ context }) => context.tries < PROCESSING_TRIES,
    isDueAndNotHeld: ({ context, event }) =>
      event.type === 'upload.overdue' &&
      !event.isHeld &&
      event.now >= (context.deadline ?? Infinity),
  },
  actions: {
    eraseFiles: effect(),
    takeDownCopies: effect(),
    alertStaff: effect(),
    noteSubmitted: assign({ isSubmitted: true }),
    countTry: assign({ tries: ({ context }) => context.tries + 1 }),
    forgetTries: assign({ tries: 0 }),
    waitADay: assign({ deadline: ({ event }) => event.now + UNUSED_UPLOAD_MS }),
    keepForRecords: assign({ deadline: ({ context, event }) => event.now + context.keepMs }),
    keep: assign({ deadline: null }),
  },
}).createMachine({
  id: 'upload',
  description: 'One file, from its first byte to its publication or erasure.',
  context: ({ input: { now, keepMs } }) => ({
    isSubmitted: false,
    tries: 0,
    keepMs,
    deadline: now + UNUSED_UPLOAD_MS,
  }),
  initial: 'receiving',
  states: {
    receiving: {
      description: 'Bytes are arriving. A dropped connection can resume for a day.',
      on: {
        ...eraseWhenDue,
        'upload.received': { target: 'processing', actions: 'keep' },
        'upload.withdrawn': 'erased',
        'processing.failed': 'failed',
      },
    },
    processing: {
      description: 'A job turns it upright, strips its metadata, and makes previews and hashes.',
      on: {
        'processing.started': [
          { guard: 'hasTriesLeft', actions: 'countTry' },
          { target: 'failed' },
        ],
        'processing.interrupted': { actions: 'forgetTries' },
        'processing.finished': [{ guard: 'isSubmitted', target: 'inReview' }, { target: 'ready' }],
        'processing.failed': 'failed',
        'hash.matched': 'quarantined',
        'upload.submitted': { guard: 'isUnused', actions: 'noteSubmitted' },
        'upload.withdrawn': 'erased',
      },
    },
    ready: {
      description: 'Only its owner can see it, until they say what it is for.',
      entry: 'waitADay',
      on: {
        ...eraseWhenDue,
        ...takeDown,
        'upload.submitted': { target: 'inReview', actions: 'noteSubmitted' },
        'upload.withdrawn': 'erased',
      },
    },
    inReview: {
      description: 'It waits for staff, and nobody else but its owner can see it.',
      entry: 'keep',
      on: {
        ...takeDown,
        'review.approve': 'approved',
        'review.reject': 'rejected',
        'upload.withdrawn': 'rejected',
      },
    },
    approved: {
      description: 'It is shown to whoever it is meant for.',
      on: { ...takeDown, 'review.reject': 'rejected', 'upload.withdrawn': 'rejected' },
    },
    rejected: {
      description: 'Staff turned it down, or its owner took it back. It may be sent again.',
      entry: 'keepForRecords',
      on: { ...eraseWhenDue, ...takeDown },
    },
    removed: {
      description: 'Staff removed it. It cannot be uploaded again, even resized or re-encoded.',
      entry: ['keepForRecords', 'takeDownCopies'],
      on: {
        ...eraseWhenDue,
        'hash.matched': 'quarantined',
        'review.reopen': [{ guard: 'isSubmitted', target: 'inReview' }, { target: 'ready' }],
      },
    },
    quarantined: {
      description: "It matches the operator's list. It is kept as evidence until staff decide.",
      entry: ['keep', 'alertStaff'],
      on: {
        'upload.submitted': { guard: 'isUnused', actions: 'noteSubmitted' },
        'review.remove': 'removed',
        'review.reopen': [{ guard: 'isSubmitted', target: 'inReview' }, { target: 'ready' }],
      },
    },
    failed: {
      description: 'It could not be used. Its owner is told why, and nothing is left on disk.',
      type: 'final',
      entry: ['keep', 'eraseFiles'],
    },
    erased: {
      description: 'Its files are gone.',
      type: 'final',
      entry: ['keep', 'eraseFiles'],
    },
  },
});
