import { assign, setup } from 'xstate';
import { MAX_ENTRIES, type LogEntry } from '#protocol/diagnostics/routes.ts';
import { effect } from '../unbound.ts';

export type ConsoleLogEvent =
  | { type: 'console.wrote'; entry: LogEntry }
  | { type: 'logging.wanted' }
  | { type: 'logging.unwanted' };

interface ConsoleLogContext {
  entries: LogEntry[];
}

const flush = [
  { type: 'send', params: ({ context }: { context: ConsoleLogContext }) => context },
  'empty',
] as const;

export const consoleLogMachine = setup({
  types: { context: {} as ConsoleLogContext, events: {} as ConsoleLogEvent },
  delays: { batch: 5000 },
  actions: {
    add: assign(({ context, event }) =>
      'entry' in event ? { entries: [...context.entries, event.entry].slice(-MAX_ENTRIES) } : {},
    ),
    empty: assign({ entries: [] }),
    send: effect<ConsoleLogContext>(),
  },
}).createMachine({
  id: 'consoleLog',
  description: 'Sends the console to our server, with remote logging on or in a private.',
  context: { entries: [] },
  initial: 'off',
  states: {
    off: { description: 'Nothing is collected.', on: { 'logging.wanted': 'quiet' } },
    quiet: {
      description: 'There is nothing to send.',
      on: { 'console.wrote': { target: 'collecting', actions: 'add' }, 'logging.unwanted': 'off' },
    },
    collecting: {
      description: 'The last 50 entries of five seconds go in one call.',
      after: { batch: { target: 'quiet', actions: flush } },
      on: {
        'console.wrote': { actions: 'add' },
        'logging.unwanted': { target: 'off', actions: flush },
      },
    },
  },
});
