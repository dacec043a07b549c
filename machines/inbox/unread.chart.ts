import { defineChart } from '../testing/chart.ts';
import { unreadMachine } from './unread.machine.ts';

export default defineChart(unreadMachine, {
  title: 'Unread messages',
  area: 'inbox',
  side: 'client',
  talksTo: { lobbySocket: 'Hears the counts' },

  inputs: { none: { messages: 0, notifications: 0 }, some: { messages: 0, notifications: 2 } },
  events: {
    'counts.reported': {
      allRead: { counts: { messages: 0, notifications: 0 } },
      notified: { counts: { notifications: 1 } },
    },
    'message.arrived': {
      loud: { messages: 3, wantsSound: true },
      silent: { messages: 3, wantsSound: false },
    },
  },
  calls: { listen: { words: 'Listen to the lobby socket' } },
  view: (context) => context,
  words: { 'counts.reported': 'The server counts anew', 'message.arrived': 'Someone writes' },
  guards: {
    hasUnread: 'something is unread',
    hasNone: 'nothing is unread',
    wantsSound: 'the sound is on',
  },
  effects: { chime: 'Play a chime' },

  states: { '*': { runs: 'listen' }, clear: {}, waiting: { shows: 'badge' } },
  rules: {
    'The badge starts from what the login says': [
      { when: 'start', if: ({ input }) => input === 'none', then: 'clear' },
      { when: 'start', if: ({ input }) => input === 'some', then: 'waiting' },
    ],
    'Reading in any tab clears it, and one count leaves the other alone': [
      { when: 'counts.reported:allRead', then: 'clear', does: [] },
      {
        when: 'counts.reported:notified',
        then: 'waiting',
        check: (s) => s.context.messages === s.before.messages,
      },
    ],
    'A message chimes only if its reader wants that': [
      { when: 'message.arrived:loud', then: 'waiting', does: 'chime' },
      {
        when: 'message.arrived:silent',
        then: 'waiting',
        does: [],
        check: (s) => s.context.messages === 3,
      },
    ],
  },
  invariants: {
    'The badge shows exactly while something is unread': ({ shows, context }) =>
      shows('badge') === context.messages + context.notifications > 0,
  },
});
