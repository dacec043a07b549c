import { defineChart } from '../testing/chart.ts';
import { consentMachine } from './consent.machine.ts';

export default defineChart(consentMachine, {
  title: 'Consent to tracking',
  area: 'tracking',
  side: 'client',
  talksTo: { Storage: 'Keeps the answer for six months' },

  inputs: {
    newcomer: { allowed: undefined },
    agreed: { allowed: ['statistics'] },
    declined: { allowed: [] },
  },
  events: {
    'consent.choose': { some: { allowed: ['advertising'] }, none: { allowed: [] } },
    'consent.changed': { some: { allowed: ['device'] }, none: { allowed: [] } },
  },
  calls: { track: { words: 'Run the allowed trackers' } },
  view: ({ allowed }) => ({ allowed }),
  words: {
    'consent.choose': 'The visitor answers',
    'consent.changed': 'They answer in another tab',
    'consent.review': 'They open their privacy choices',
  },
  guards: { isUnanswered: 'they have not answered', allowsAny: 'they allow a purpose' },
  effects: { keep: 'Keep the answer, and erase what refused trackers stored' },

  states: { asking: { shows: 'asking' }, tracking: { runs: 'track' }, refused: {} },
  rules: {
    'Nobody is asked twice': [
      { when: 'start', if: ({ input }) => input === 'newcomer', then: 'asking', does: [] },
      { when: 'start', if: ({ input }) => input === 'agreed', then: 'tracking' },
      { when: 'start', if: ({ input }) => input === 'declined', then: 'refused', does: [] },
    ],
    'An answer is kept and obeyed': [
      { given: 'asking', when: 'consent.choose:some', then: 'tracking', does: ['keep', 'track'] },
      { given: 'asking', when: 'consent.choose:none', then: 'refused', does: 'keep' },
    ],
    'It can be taken back at any time, in any tab': [
      { given: ['tracking', 'refused'], when: 'consent.review', then: 'asking' },
      { when: 'consent.changed:none', then: 'refused', does: [] },
      { when: 'consent.changed:some', then: 'tracking', does: 'track', never: 'keep' },
    ],
  },
  invariants: {
    'Trackers run only for what was last allowed': ({ runs, all, context }) =>
      !runs('track') || JSON.stringify(all('track').at(-1)) === JSON.stringify(context.allowed),
  },
});
