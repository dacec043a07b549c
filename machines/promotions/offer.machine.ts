import { setup } from 'xstate';
import { unbound } from '../unbound.ts';

export interface OfferInput {
  wasShownThisVisit: boolean;
  /** The visitor came from an advert whose offer is repeated. */
  isRepeated: boolean;
}

export const offerMachine = setup({
  types: {
    input: {} as OfferInput,
    context: {} as OfferInput,
    events: {} as { type: 'offer.found' } | { type: 'offer.bought' },
  },
  actors: { showOffer: unbound<void>() },
  guards: {
    isNew: ({ context }) => !context.wasShownThisVisit,
    isRepeated: ({ context }) => context.isRepeated,
  },
  delays: { repeat: 60_000 },
}).createMachine({
  id: 'offer',
  description: 'Shows a discount to a member who has never bought, once in a visit.',
  context: ({ input }) => input,
  initial: 'waiting',
  on: { 'offer.bought': '.over' },
  states: {
    waiting: {
      description: 'The server has named no offer yet.',
      on: { 'offer.found': [{ guard: 'isNew', target: 'showing' }, { target: 'over' }] },
    },
    showing: {
      description: 'The dialog opens as soon as no other is open.',
      invoke: {
        id: 'showOffer',
        src: 'showOffer',
        onDone: [{ guard: 'isRepeated', target: 'resting' }, { target: 'over' }],
        onError: 'over',
      },
    },
    resting: {
      description: 'It comes back in a minute, unless the member buys.',
      after: { repeat: 'showing' },
    },
    over: { description: 'Nothing more is shown in this visit.', type: 'final' },
  },
});
