import { assign, emit, setup } from 'xstate';
import { spendRefusals } from '#protocol/billing/refusals.ts';
import { Refusal } from '#protocol/refusal.ts';
import { effect, unbound } from '../unbound.ts';

/** One item, or all of a model's. */
export interface Offer {
  of: { id: number } | { username: string };
  price: number;
  /** It is the visitor's own, or they have bought it. */
  isTheirs: boolean;
  isSellerClosed: boolean;
}

export interface Funds {
  tokens: number;
  hasPostPay: boolean;
}

export interface MediaPurchaseContext {
  isGuest: boolean;
  offer: Offer | undefined;
  /** The idempotency key, which is kept for a try whose answer was lost. */
  key: string | undefined;
}

export type MediaPurchaseRequest = Pick<MediaPurchaseContext, 'offer' | 'key'>;

export type MediaPurchaseEvent =
  | { type: 'media.request'; offer: Offer; funds: Funds }
  | { type: 'media.confirm'; key: string }
  | { type: 'media.cancel' };

type Asked = Extract<MediaPurchaseEvent, { type: 'media.request' }>;
const asked = ({ event }: { event: Asked }): Asked => event;
const failure = ({ event }: { event: { error: unknown } }): { error: unknown } => ({
  error: event.error,
});

export const mediaPurchaseMachine = setup({
  types: {
    input: {} as { isGuest: boolean },
    context: {} as MediaPurchaseContext,
    events: {} as MediaPurchaseEvent,
    emitted: {} as { type: 'media.opened' } | { type: 'media.outdated' },
    tags: {} as 'asking' | 'busy',
  },
  actors: { buy: unbound<unknown, MediaPurchaseRequest>() },
  guards: {
    isGuest: ({ context }) => context.isGuest,
    isTheirs: (_, { offer }: Asked) => offer.isTheirs,
    isFree: (_, { offer }: Asked) => offer.price === 0,
    cannotAfford: (_, { offer, funds }: Asked) =>
      !offer.isSellerClosed && !funds.hasPostPay && funds.tokens < offer.price,
    lacksTokens: (_, { error }: { error: unknown }) => spendRefusals.not_enough_tokens.is(error),
    mayHaveArrived: (_, { error }: { error: unknown }) =>
      !(error instanceof Refusal) || error.httpStatus >= 500,
  },
  actions: {
    sendToLogin: effect(),
    noteOpening: effect<{ offer: Offer }>(),
    offerTokens: effect<{ needTokens: number }>(),
    explain: effect<{ error: unknown }>(),
    thank: effect(),
    open: emit({ type: 'media.opened' }),
    askForNewPrice: emit({ type: 'media.outdated' }),
  },
}).createMachine({
  id: 'mediaPurchase',
  description: 'A visitor buys media, at the price that they were shown and only once.',
  context: ({ input }) => ({ ...input, offer: undefined, key: undefined }),
  initial: 'idle',
  states: {
    idle: {
      description: 'The price is in view. What is free or already theirs simply opens.',
      entry: assign({ offer: undefined, key: undefined }),
      on: {
        'media.request': [
          { guard: 'isGuest', actions: 'sendToLogin' },
          { guard: { type: 'isTheirs', params: asked }, actions: 'open' },
          {
            guard: { type: 'isFree', params: asked },
            actions: [
              'open',
              { type: 'noteOpening', params: ({ event }) => ({ offer: event.offer }) },
            ],
          },
          {
            guard: { type: 'cannotAfford', params: asked },
            actions: {
              type: 'offerTokens',
              params: ({ event }) => ({ needTokens: event.offer.price }),
            },
          },
          { target: 'confirming', actions: assign({ offer: ({ event }) => event.offer }) },
        ],
      },
    },
    confirming: {
      description: 'A dialog shows the price and the balance.',
      tags: 'asking',
      on: {
        'media.confirm': {
          target: 'buying',
          actions: assign({ key: ({ context, event }) => context.key ?? event.key }),
        },
        'media.cancel': 'idle',
      },
    },
    buying: {
      description: 'Waiting for the server. A second click does nothing.',
      tags: ['asking', 'busy'],
      invoke: {
        id: 'buy',
        src: 'buy',
        input: ({ context: { offer, key } }) => ({ offer, key }),
        onDone: { target: 'idle', actions: ['thank', 'open'] },
        onError: [
          {
            guard: { type: 'lacksTokens', params: failure },
            target: 'idle',
            actions: {
              type: 'offerTokens',
              params: ({ context }) => ({ needTokens: context.offer?.price ?? 0 }),
            },
          },
          {
            guard: { type: 'mayHaveArrived', params: failure },
            description: 'Confirming again uses the same key, so it cannot pay twice.',
            target: 'confirming',
            actions: { type: 'explain', params: failure },
          },
          { target: 'idle', actions: [{ type: 'explain', params: failure }, 'askForNewPrice'] },
        ],
      },
    },
  },
});
