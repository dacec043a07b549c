import { assign, setup } from 'xstate';
import type { AgeMethod, AgeStatus, HostedMethod } from '#protocol/verification/age-routes.ts';
import type { Pictures } from '#protocol/verification/fields.ts';
import { effect, unbound } from '../unbound.ts';

export interface AgeInput {
  isGuest: boolean;
  /** A room asks for a card, whether or not the member's age is verified. */
  needsCard: boolean;
  /** Chosen at first instead of the card, where it is offered. */
  method?: AgeMethod;
}

interface Context extends AgeInput {
  status: AgeStatus | undefined;
  error: unknown;
}

export type AgeEvent =
  | { type: 'method.pick'; method: AgeMethod }
  | { type: 'method.continue' }
  | { type: 'method.back' }
  /** `values` has no card number or security code: the biller's widget reads those itself. */
  | { type: 'card.submit'; values: Record<string, string> }
  | { type: 'pictures.submit'; pictures: Pictures }
  | { type: 'status.retry' };

const POLL_MS = 4000;

const isSatisfied = ({ needsCard }: Context, status: AgeStatus | undefined): boolean =>
  Boolean(status && (needsCard ? status.has_card : !status.required));

const wantsOnlyCard = ({ needsCard, status }: Context): boolean =>
  needsCard || Boolean(status?.card_required);

export const ageVerificationMachine = setup({
  types: {
    input: {} as AgeInput,
    context: {} as Context,
    events: {} as AgeEvent,
    tags: {} as
      | 'loading'
      | 'failed'
      | 'unavailable'
      | 'picking'
      | 'card'
      | 'pictures'
      | 'pending'
      | 'busy'
      | 'verified',
  },
  actors: {
    fetchStatus: unbound<AgeStatus>(),
    fetchProviderPage: unbound<{ url: string }, { method: HostedMethod }>(),
    checkCard: unbound<void, Record<string, string>>(),
    sendPictures: unbound<void, Pictures | undefined>(),
  },
  guards: {
    isGuest: ({ context }) => context.isGuest,
    isVerified: ({ context }) => isSatisfied(context, context.status),
    hasNoWay: ({ context }) =>
      wantsOnlyCard(context)
        ? context.status?.card_mode === 'off'
        : !context.status?.methods.length,
    wantsOnlyCard: ({ context }) => wantsOnlyCard(context),
    hasOtherMethods: ({ context }) => !wantsOnlyCard(context),
    isPending: ({ context }) => Boolean(context.status?.pending),
    choseCard: ({ context }) => context.method === 'card',
    choseReview: ({ context }) => context.method === 'manual',
  },
  delays: { poll: POLL_MS },
  actions: {
    keepStatus: assign(({ context: { method } }, status: AgeStatus) => ({
      status,
      method: method && status.methods.includes(method) ? method : status.methods[0],
    })),
    keepMethod: assign(({ event }) =>
      event.type === 'method.pick' ? { method: event.method } : {},
    ),
    keepError: assign((_, { error }: { error: unknown }) => ({ error })),
    clearError: assign({ error: undefined }),
    askToSignUp: effect(),
    goToProvider: effect<{ url: string }>(),
    reloadPage: effect(),
    reportFailure: effect<{ error: unknown }>(),
  },
}).createMachine({
  id: 'ageVerification',
  description: 'Lets a member prove their age, in a dialog or on its own page.',
  context: ({ input }) => ({ ...input, status: undefined, error: undefined }),
  initial: 'arriving',
  states: {
    arriving: {
      description: 'A check belongs to an account.',
      always: [{ guard: 'isGuest', target: 'sentToSignUp' }, { target: 'loading' }],
    },
    sentToSignUp: { description: 'A guest signs up first.', type: 'final', entry: 'askToSignUp' },
    loading: {
      description: 'Asks what the member’s region allows, and where earlier checks stand.',
      tags: 'loading',
      invoke: {
        id: 'fetchStatus',
        src: 'fetchStatus',
        onDone: {
          target: 'routing',
          actions: { type: 'keepStatus', params: ({ event }) => event.output },
        },
        onError: {
          target: 'unreachable',
          actions: { type: 'keepError', params: ({ event }) => ({ error: event.error }) },
        },
      },
    },
    unreachable: {
      description: 'The site could not be asked.',
      tags: 'failed',
      on: { 'status.retry': { target: 'loading', actions: 'clearError' } },
    },
    routing: {
      description: 'Chooses between the card form, the pending notice and the picker.',
      always: [
        { guard: 'isVerified', target: 'verified' },
        { guard: 'hasNoWay', target: 'unavailable' },
        { guard: 'wantsOnlyCard', target: 'card' },
        { guard: 'isPending', target: 'pending' },
        { target: 'picking' },
      ],
    },
    unavailable: {
      description: 'The region is blocked, or no provider meets its rule.',
      tags: 'unavailable',
      type: 'final',
    },
    picking: {
      description: 'The card is chosen at first. The heading changes once a check has failed.',
      tags: 'picking',
      exit: 'clearError',
      on: {
        'method.pick': { actions: 'keepMethod' },
        'method.continue': [
          { guard: 'choseCard', target: 'card' },
          { guard: 'choseReview', target: 'pictures' },
          { target: 'opening' },
        ],
      },
    },
    opening: {
      description: 'Starts a session at the provider. If that is down, the picker says so.',
      tags: ['picking', 'busy'],
      invoke: {
        id: 'fetchProviderPage',
        src: 'fetchProviderPage',
        input: ({ context }) => ({ method: context.method as HostedMethod }),
        onDone: {
          target: 'pending',
          actions: { type: 'goToProvider', params: ({ event }) => event.output },
        },
        onError: {
          target: 'picking',
          actions: { type: 'keepError', params: ({ event }) => ({ error: event.error }) },
        },
      },
    },
    card: {
      description: 'The card form. Its number goes to the biller alone.',
      tags: 'card',
      on: {
        'card.submit': 'checkingCard',
        'method.back': { guard: 'hasOtherMethods', target: 'picking' },
      },
    },
    checkingCard: {
      description: 'The biller makes a token, and the server confirms it.',
      tags: ['card', 'busy'],
      invoke: {
        id: 'checkCard',
        src: 'checkCard',
        input: ({ event }) => (event.type === 'card.submit' ? event.values : {}),
        onDone: 'verified',
        onError: {
          target: 'refused',
          actions: { type: 'reportFailure', params: ({ event }) => ({ error: event.error }) },
        },
      },
    },
    refused: {
      description: 'The account is read again, a toast says why, and the dialog closes.',
      type: 'final',
    },
    pictures: {
      description: 'The member adds pictures of an ID for staff to look at.',
      tags: 'pictures',
      exit: 'clearError',
      on: { 'pictures.submit': 'sendingPictures', 'method.back': 'picking' },
    },
    sendingPictures: {
      description: 'The pictures are on their way.',
      tags: ['pictures', 'busy'],
      invoke: {
        id: 'sendPictures',
        src: 'sendPictures',
        input: ({ event }) => (event.type === 'pictures.submit' ? event.pictures : undefined),
        onDone: 'loading',
        onError: {
          target: 'pictures',
          actions: { type: 'keepError', params: ({ event }) => ({ error: event.error }) },
        },
      },
    },
    pending: {
      description: 'A provider or a reviewer has yet to answer. The member may choose another way.',
      tags: 'pending',
      initial: 'waiting',
      on: { 'method.back': 'picking' },
      states: {
        waiting: { description: 'Between two questions.', after: { poll: 'asking' } },
        asking: {
          description: 'Asks the server for news.',
          invoke: {
            id: 'pollStatus',
            src: 'fetchStatus',
            onDone: {
              target: '#ageVerification.routing',
              actions: { type: 'keepStatus', params: ({ event }) => event.output },
            },
            onError: 'waiting',
          },
        },
      },
    },
    verified: {
      description: 'The page reloads, with everything that was withheld.',
      tags: 'verified',
      type: 'final',
      entry: 'reloadPage',
    },
  },
});
