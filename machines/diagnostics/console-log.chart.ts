import { defineChart } from '../testing/chart.ts';
import { consoleLogMachine } from './console-log.machine.ts';

export default defineChart(consoleLogMachine, {
  title: 'Remote logging',
  area: 'diagnostics',
  side: 'client',
  talksTo: { API: 'Keeps the entries for 30 days' },

  events: { 'console.wrote': { warning: { entry: { level: 'warn', text: 'The video stalled' } } } },
  view: ({ entries }) => ({ entries: Math.min(entries.length, 2) }),
  words: {
    'console.wrote': 'Something is written to the console',
    'logging.wanted': 'Remote logging is on, or a private starts',
    'logging.unwanted': 'Neither holds any more',
  },
  delays: { batch: { words: 'the time between two calls', ms: 5000 } },
  effects: { send: 'Send the entries' },

  states: { off: {}, quiet: {}, collecting: {} },
  rules: {
    'Nothing is collected unless it is wanted': [
      { when: 'start', then: 'off' },
      { given: 'off', when: 'console.wrote', then: 'same', does: [] },
      { given: 'off', when: 'logging.wanted', then: 'quiet', does: [] },
      { given: 'quiet', when: 'logging.unwanted', then: 'off', does: [] },
    ],
    'Entries go in batches, and the last is not lost': [
      {
        given: ['quiet', 'collecting'],
        when: 'console.wrote',
        then: 'collecting',
        does: [],
        check: ({ context, before }) => context.entries.length === before.entries.length + 1,
      },
      { when: 'after:batch', then: 'quiet', does: 'send' },
      { given: 'collecting', when: 'logging.unwanted', then: 'off', does: 'send' },
    ],
  },
  invariants: {
    'No batch is empty': ({ all }) =>
      all<{ entries: unknown[] }>('send').every(({ entries }) => entries.length > 0),
    'Nothing is sent twice': ({ is, context }) => is('collecting') || context.entries.length === 0,
  },
});
