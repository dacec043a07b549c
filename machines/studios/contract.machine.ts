import { assign, setup } from 'xstate';
import type { Terms } from '#protocol/studios/records.ts';
import { effect } from '../unbound.ts';

export const OFFER_WAIT_MS = 14 * 24 * 60 * 60 * 1000;

export interface ContractContext {
  terms: Terms | null;
  offer: Terms | null;
  deadline: number | null;
}

export type ContractEvent = { now: number } & (
  | { type: 'studio.offer' | 'model.accept'; terms: Terms }
  | { type: 'studio.release' | 'model.decline' | 'model.leave' | 'offer.overdue' }
);

export type ModelNews = 'invited' | 'offered' | 'lowered' | 'released';
export type StudioNews = 'accepted' | 'declined' | 'left';

const tellModel = (news: ModelNews) => ({ type: 'tellModel', params: { news } }) as const;
const tellStudio = (news: StudioNews) => ({ type: 'tellStudio', params: { news } }) as const;
const termsOf = (event: ContractEvent): Terms | null => ('terms' in event ? event.terms : null);

/** Runs on the server, as pure steps. */
export const contractMachine = setup({
  types: {
    input: {} as { terms: Terms; now: number },
    context: {} as ContractContext,
    events: {} as ContractEvent,
  },
  guards: {
    isStandingOffer: ({ context: { offer, deadline }, event }) =>
      event.now < (deadline ?? 0) &&
      termsOf(event)?.cut_percent === offer?.cut_percent &&
      termsOf(event)?.studio_pays === offer?.studio_pays,
    asksNoMore: ({ context: { terms }, event }) =>
      (termsOf(event)?.cut_percent ?? Infinity) <= (terms?.cut_percent ?? 0) &&
      termsOf(event)?.studio_pays === terms?.studio_pays,
    isPastDeadline: ({ context, event }) => event.now >= (context.deadline ?? Infinity),
  },
  actions: {
    applyCut: effect(),
    tellModel: effect<{ news: ModelNews }>(),
    tellStudio: effect<{ news: StudioNews }>(),
    adoptTerms: assign({ terms: ({ event }) => termsOf(event) }),
    keepOffer: assign(({ event }) => ({
      offer: termsOf(event),
      deadline: event.now + OFFER_WAIT_MS,
    })),
    dropOffer: assign({ offer: null, deadline: null }),
  },
}).createMachine({
  id: 'studioContract',
  description: "A model's place in a studio. A studio never takes more than the model agreed to.",
  context: ({ input }) => ({
    terms: null,
    offer: input.terms,
    deadline: input.now + OFFER_WAIT_MS,
  }),
  initial: 'invited',
  states: {
    invited: {
      description: 'The model has 14 days to answer. The studio sees and earns nothing yet.',
      entry: tellModel('invited'),
      on: {
        'model.accept': {
          guard: 'isStandingOffer',
          target: 'active',
          actions: ['adoptTerms', 'applyCut', tellStudio('accepted')],
        },
        'model.decline': { target: 'declined', actions: tellStudio('declined') },
        'studio.release': 'withdrawn',
        'offer.overdue': { guard: 'isPastDeadline', target: 'lapsed' },
      },
    },
    active: {
      description: 'The cut is taken from everything that the model earns. Either side may end it.',
      initial: 'agreed',
      on: {
        'studio.offer': [
          {
            guard: 'asksNoMore',
            target: '.agreed',
            actions: ['adoptTerms', 'applyCut', tellModel('lowered')],
          },
          { target: '.renegotiating', actions: ['keepOffer', tellModel('offered')] },
        ],
        'studio.release': { target: 'ended', actions: tellModel('released') },
        'model.leave': { target: 'ended', actions: tellStudio('left') },
      },
      states: {
        agreed: { description: 'Nothing waits for an answer.', entry: 'dropOffer' },
        renegotiating: {
          description: 'The old terms hold until the model accepts the new ones.',
          on: {
            'model.accept': {
              guard: 'isStandingOffer',
              target: 'agreed',
              actions: ['adoptTerms', 'applyCut', tellStudio('accepted')],
            },
            'model.decline': { target: 'agreed', actions: tellStudio('declined') },
            'offer.overdue': { guard: 'isPastDeadline', target: 'agreed' },
          },
        },
      },
    },
    declined: { description: 'The model said no.', type: 'final', entry: 'dropOffer' },
    lapsed: { description: 'The model did not answer.', type: 'final', entry: 'dropOffer' },
    withdrawn: {
      description: 'The studio took its invitation back.',
      type: 'final',
      entry: 'dropOffer',
    },
    ended: {
      description: 'The cut stops. Each side keeps what it has earned.',
      type: 'final',
      entry: ['dropOffer', 'applyCut'],
    },
  },
});
