import { assign, setup } from 'xstate';
import { unboundActivity } from '../unbound.ts';

export type IncomingEvent = { type: 'link.opened'; stream: MediaStream } | { type: 'link.failed' };

/** The receiving end of a link: one other person's camera. */
export const incomingMachine = setup({
  types: {
    context: {} as { stream: MediaStream | null },
    events: {} as IncomingEvent,
    tags: {} as 'interrupted',
  },
  actors: { receive: unboundActivity() },
  delays: { rest: 2000 },
}).createMachine({
  id: 'incoming',
  description: 'Keeps another person’s camera on screen for as long as they share it.',
  context: { stream: null },
  initial: 'receiving',
  states: {
    receiving: {
      description: 'A connection is open.',
      invoke: { id: 'receive', src: 'receive' },
      on: {
        'link.opened': { actions: assign({ stream: ({ event }) => event.stream }) },
        'link.failed': 'resting',
      },
    },
    resting: {
      description: 'The connection failed. The picture is wiped, and we try again.',
      tags: 'interrupted',
      entry: assign({ stream: null }),
      after: { rest: 'receiving' },
    },
  },
});
