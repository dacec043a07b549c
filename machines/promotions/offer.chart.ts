import { defineChart } from '../testing/chart.ts';
import { offerMachine } from './offer.machine.ts';

export default defineChart(offerMachine, {
  title: 'The promo dialog',
  area: 'billing',
  side: 'client',
  talksTo: { app: 'Hears of the offer', modals: 'Opens the dialog' },

  inputs: {
    plain: { wasShownThisVisit: false, isRepeated: false },
    specialAdvert: { wasShownThisVisit: false, isRepeated: true },
    reloaded: { wasShownThisVisit: true, isRepeated: false },
  },
  calls: { showOffer: { words: 'Show the offer until it is closed' } },
  words: {
    'offer.found': 'The server names a discount',
    'offer.bought': 'The member buys anything',
  },
  guards: {
    isNew: 'it was not shown in this visit',
    isRepeated: 'the visitor came from a special advert',
  },
  delays: { repeat: { words: 'the pause before it returns', ms: 60_000 } },

  states: { waiting: {}, showing: { runs: 'showOffer' }, resting: {}, over: {} },
  rules: {
    'It shows once in a visit': [
      { when: 'start', then: 'waiting' },
      {
        given: 'waiting',
        when: 'offer.found',
        if: ({ input }) => input !== 'reloaded',
        then: 'showing',
      },
      {
        given: 'waiting',
        when: 'offer.found',
        if: ({ input }) => input === 'reloaded',
        then: 'over',
      },
      { when: 'showOffer.done', if: ({ input }) => input === 'plain', then: 'over' },
      { when: 'showOffer.error', then: 'over' },
    ],
    'For a special advert it returns after a minute, until something is bought': [
      { when: 'showOffer.done', if: ({ input }) => input === 'specialAdvert', then: 'resting' },
      { when: 'after:repeat', then: 'showing' },
      { when: 'offer.bought', then: 'over' },
    ],
  },
  invariants: {
    'Nobody else sees it twice': ({ input, count }) =>
      input === 'specialAdvert' || count('showOffer') <= 1,
  },
});
