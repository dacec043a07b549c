import { assign, setup } from 'xstate';
import { effect } from '../unbound.ts';

export type ReloadEvent =
  { type: 'page.hold' } | { type: 'page.release' } | { type: 'page.reload' };

export const reloadMachine = setup({
  types: { context: {} as { holds: number }, events: {} as ReloadEvent },
  guards: { isNothingRunning: ({ context }) => context.holds === 0 },
  actions: {
    addHold: assign({ holds: ({ context }) => context.holds + 1 }),
    dropHold: assign({ holds: ({ context }) => Math.max(0, context.holds - 1) }),
    reloadPage: effect(),
  },
}).createMachine({
  id: 'reload',
  description: 'Reloads the page when the site asks, but never in a broadcast or a paid show.',
  context: { holds: 0 },
  on: { 'page.hold': { actions: 'addHold' }, 'page.release': { actions: 'dropHold' } },
  initial: 'current',
  states: {
    current: { description: 'No reload is wanted.', on: { 'page.reload': 'waiting' } },
    waiting: {
      description: 'A reload is wanted, and waits for the broadcast or show to end.',
      always: { guard: 'isNothingRunning', target: 'reloading' },
    },
    reloading: { description: 'The page reloads.', type: 'final', entry: 'reloadPage' },
  },
});
