import { defineChart } from '../testing/chart.ts';
import { resourceMachine } from './resource.machine.ts';

const asked = (params: unknown): string => JSON.stringify(params);

export default defineChart(resourceMachine, {
  title: 'Loading a page',
  area: 'shell',
  side: 'client',
  talksTo: { API: 'Fetches what the page shows' },

  events: { 'resource.load': { first: { params: { page: 1 } }, second: { params: { page: 2 } } } },
  calls: { load: { words: 'Fetch the data', outputs: { ok: ({ params }) => ({ for: params }) } } },
  words: { 'resource.load': 'The page asks for data', 'resource.reload': 'The visitor reloads' },
  guards: { hasOtherParams: 'something else is asked for' },

  states: {
    idle: {},
    loading: { shows: 'busy', runs: 'load' },
    loaded: { shows: 'loaded' },
    failed: { shows: 'failed', check: ({ can }) => can({ type: 'resource.reload' }) },
  },
  rules: {
    'Nothing is fetched until the page asks': [
      { when: 'start', then: 'idle', does: [] },
      { given: ['idle', 'failed'], when: 'resource.load', then: 'loading', does: 'load' },
    ],
    'What is held or under way is not fetched again': {
      given: ['loading', 'loaded'],
      when: 'resource.load',
      if: ({ before, event }) => asked(event.params) === asked(before.params),
      then: 'same',
      does: [],
    },
    'A request for something else replaces the last one': {
      given: ['loading', 'loaded'],
      when: 'resource.load',
      if: ({ before, event }) => asked(event.params) !== asked(before.params),
      then: 'loading',
      check: ({ did, event }) => did('load', { params: event.params as unknown }),
    },
    'The page gets the answer or the reason for the failure': [
      { when: 'load.done', then: 'loaded', check: (s) => s.context.data === s.event.output },
      { when: 'load.error', then: 'failed', check: (s) => s.context.error === s.event.error },
    ],
    'Reloading fetches the same thing again': {
      given: ['loading', 'loaded', 'failed'],
      when: 'resource.reload',
      then: 'loading',
      check: ({ did, before }) => did('load', { params: before.params }),
    },
  },
  invariants: {
    'The page never holds the answer to another request': ({ context }) =>
      context.data === undefined || asked(context.data) === asked({ for: context.params }),
    'An old failure is not shown while trying again': ({ shows, context }) =>
      !shows('busy') || context.error === undefined,
  },
});
