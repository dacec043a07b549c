import { setup } from 'xstate';
import { effect } from '../unbound.ts';

export type RecordingEvent =
  /** It is wanted if it has any video, and anyone to go to. */
  | { type: 'recording.stop'; isWanted: boolean }
  | { type: 'file.made' | 'file.failed' | 'review.passed' | 'review.failed' };

/** Runs on the server, as pure steps on the recording's row. */
export const recordingMachine = setup({
  types: { events: {} as RecordingEvent },
  guards: { isWanted: ({ event }) => event.type === 'recording.stop' && event.isWanted },
  actions: { tellRoom: effect(), charge: effect(), refund: effect() },
}).createMachine({
  id: 'recording',
  description: 'A recording of a public or a paid show. One that is not delivered is refunded.',
  initial: 'running',
  states: {
    running: {
      description:
        'The model’s picture is being written to disk, and everyone in the room is told.',
      entry: 'tellRoom',
      exit: 'tellRoom',
      on: { 'recording.stop': [{ guard: 'isWanted', target: 'finishing' }, { target: 'dropped' }] },
    },
    finishing: {
      description: 'ffmpeg joins the pieces into one file. A restart takes this up again.',
      on: { 'file.made': 'inReview', 'file.failed': 'dropped' },
    },
    inReview: {
      description: 'It waits for review, like any upload.',
      on: { 'review.passed': 'delivered', 'review.failed': 'dropped' },
    },
    delivered: { description: 'It is in its buyers’ libraries.', type: 'final', entry: 'charge' },
    dropped: { description: 'Nobody gets it, or pays for it.', type: 'final', entry: 'refund' },
  },
});
