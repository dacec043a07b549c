import { defineChart } from '../testing/chart.ts';
import { incomingMachine } from './incoming.machine.ts';

export default defineChart(incomingMachine, {
  title: 'Receiving a camera',
  area: 'stream',
  side: 'client',
  talksTo: { API: 'Opens the connection' },
  starts: [],
  events: { 'link.opened': { camera: { stream: {} as MediaStream } } },
  calls: { receive: { words: 'Receive the camera', sends: ['link.opened', 'link.failed'] } },
  view: ({ stream }) => stream === null,
  words: { 'link.opened': 'Its tracks arrive', 'link.failed': 'The connection fails' },
  delays: { rest: { words: '2 seconds', ms: 2000 } },
  states: { receiving: { runs: 'receive' }, resting: { shows: 'interrupted' } },
  rules: {
    'The camera is shown': {
      when: 'link.opened',
      then: 'same',
      check: ({ context }) => context.stream !== null,
    },
    'A lost connection is opened again': [
      { when: 'link.failed', then: 'resting' },
      { when: 'after:rest', then: 'receiving', does: 'receive' },
    ],
  },
  invariants: {
    'No picture outlasts its connection': ({ context, runs }) => runs('receive') || !context.stream,
  },
});
