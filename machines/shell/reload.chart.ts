import { defineChart, SKIP } from '../testing/chart.ts';
import { reloadMachine } from './reload.machine.ts';

export default defineChart(reloadMachine, {
  title: 'Reloading the page',
  area: 'shell',
  side: 'client',

  events: {
    'page.hold': { one: ({ holds }) => (holds < 2 ? {} : SKIP) },
    'page.release': { one: ({ holds }) => (holds > 0 ? {} : SKIP) },
  },
  words: {
    'page.hold': 'A broadcast or paid show starts',
    'page.release': 'It ends',
    'page.reload': 'A reload is asked for',
  },
  guards: { isNothingRunning: 'no broadcast or paid show is running' },
  effects: { reloadPage: 'Reload the page' },

  states: {
    current: { check: ({ count }) => count('reloadPage') === 0 },
    waiting: { check: ({ count }) => count('reloadPage') === 0 },
    reloading: { check: ({ count }) => count('reloadPage') === 1 },
  },
  rules: {
    'Nothing reloads unless asked': [
      { when: 'start', then: 'current', does: [] },
      { when: 'page.hold', then: 'same', check: (s) => s.context.holds === s.before.holds + 1 },
      {
        given: 'current',
        when: 'page.release',
        then: 'same',
        check: (s) => s.context.holds === s.before.holds - 1,
      },
    ],
    'A page with nothing to lose reloads at once': {
      when: 'page.reload',
      if: ({ before }) => before.holds === 0,
      then: 'reloading',
      does: 'reloadPage',
    },
    'A reload waits until the last broadcast or show has ended': [
      { when: 'page.reload', if: ({ before }) => before.holds > 0, then: 'waiting', does: [] },
      {
        given: 'waiting',
        when: 'page.release',
        if: ({ before }) => before.holds > 1,
        then: 'same',
        does: [],
      },
      {
        given: 'waiting',
        when: 'page.release',
        if: ({ before }) => before.holds === 1,
        then: 'reloading',
        does: 'reloadPage',
      },
    ],
  },
  invariants: {
    'A broadcast or paid show is never interrupted': ({ did, context }) =>
      !did('reloadPage') || context.holds === 0,
  },
});
