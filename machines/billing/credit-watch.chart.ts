import { defineChart } from '../testing/chart.ts';
import { creditWatchMachine } from './credit-watch.machine.ts';

export default defineChart(creditWatchMachine, {
  title: 'Credit in a post-pay private',
  area: 'billing',
  side: 'client',
  talksTo: { API: 'Asks what is left for today', modals: 'Opens the low-limit dialog' },

  inputs: { thirtyAMinute: { pricePerMinute: 30 } },
  calls: {
    fetchCredit: { words: 'Ask for the credit left', outputs: { oneMinute: 3, more: 3.1 } },
  },
  guards: { isLow: 'it pays for a minute or less' },
  delays: { tick: { words: 'the length of a tick', ms: 10_000 } },
  effects: { warn: 'Open the low-limit dialog' },

  states: {
    enough: { runs: 'fetchCredit', check: ({ waits }) => waits('tick') },
    low: { runs: 'fetchCredit', check: ({ count }) => count('warn') > 0 },
  },
  rules: {
    'The warning comes once, and again only after the credit has risen': [
      { when: 'start', then: 'enough' },
      { given: 'enough', when: 'fetchCredit.done:oneMinute', then: 'low', does: 'warn' },
      { given: 'low', when: 'fetchCredit.done:oneMinute', then: 'same', does: [] },
      { when: 'fetchCredit.done:more', then: 'enough', never: 'warn' },
    ],
    'Each tick asks again, whatever became of the last call': [
      { when: 'after:tick', then: 'same', does: 'fetchCredit' },
      { when: 'fetchCredit.error', then: 'same', does: [] },
    ],
  },
  invariants: { 'A warning leaves the chart disarmed': ({ did, is }) => !did('warn') || is('low') },
});
