import { assign, setup } from 'xstate';
import { billingRefusals } from '#protocol/billing/refusals.ts';
import type { Product, Shop } from '#protocol/billing/routes.ts';
import { isQuickOneClick } from '#protocol/billing/rules.ts';
import { effect, unbound } from '../unbound.ts';
import {
  chosenOf,
  linkOf,
  otherBillerOf,
  shelfOf,
  methodAt,
  type Basket,
  type Choices,
} from './choices.ts';
import { paymentMachine } from './payment.machine.ts';

export interface PurchaseInput extends Pick<Basket, 'shortfall' | 'sellsMemberships'> {
  hasPostPay: boolean;
  needsAgeCheck: boolean;
  isGuest: boolean;
  isEarner: boolean;
  isMobile: boolean;
  /** A product to begin with, such as an offer. */
  productId?: string;
}

export interface PurchaseContext extends PurchaseInput, Basket {
  biller: string | undefined;
  error: unknown;
}

export type PurchaseEvent =
  | { type: 'purchase.choose'; choices: Partial<Choices> }
  | { type: 'purchase.showAll' }
  | { type: 'purchase.checkout' }
  | { type: 'purchase.oneClick' }
  | { type: 'purchase.switchBiller' }
  | { type: 'purchase.restart' };

export interface OneClick {
  product: Product | undefined;
  cardId: string | undefined;
}

const failure = ({ event }: { event: { error: unknown } }): { error: unknown } => ({
  error: event.error,
});
const keepFailure = { type: 'keepFailure', params: failure } as const;
const openCheckout = {
  type: 'openCheckout',
  params: ({ context }: { context: PurchaseContext }) => ({ link: linkOf(context) }),
} as const;

export const purchaseMachine = setup({
  types: {
    input: {} as PurchaseInput,
    context: {} as PurchaseContext,
    events: {} as PurchaseEvent,
    children: {} as { payment: 'payment' },
    tags: {} as
      | 'busy'
      | 'failed'
      | 'barred'
      | 'choosing'
      | 'quick'
      | 'charging'
      | 'declined'
      | 'paying'
      | 'paid',
  },
  actors: {
    fetchShop: unbound<Shop, { biller: string | undefined }>(),
    chargeCard: unbound<{ link: string | null }, OneClick>(),
    payment: paymentMachine,
  },
  guards: {
    hasPostPay: ({ context }) => context.hasPostPay,
    needsAgeCheck: ({ context }) => context.needsAgeCheck,
    isGuest: ({ context }) => context.isGuest,
    isEarner: ({ context }) => context.isEarner,
    isBarred: ({ context }) => Boolean(context.shop?.declined_reason),
    suitsOneClick: ({ context: { isMobile, shop, sellsMemberships, productId, error } }) =>
      isMobile && Boolean(shop?.oneclick_suggestion) && !sellsMemberships && !productId && !error,
    mayCheckOut: ({ context }) =>
      chosenOf(context) !== undefined && (!context.sellsMemberships || context.choices.isAgreed),
    hasSavedCard: ({ context }) => chosenOf(context)?.is_oneclick ?? false,
    hasOtherBiller: ({ context }) => otherBillerOf(context) !== undefined,
    gotLink: (_, { link }: { link: string | null }) => link !== null,
    wasDeclined: (_, { error }: { error: unknown }) => billingRefusals.card_declined.is(error),
    isUnconfirmed: (_, { error }: { error: unknown }) =>
      billingRefusals.payment_unsure.is(error) && 'order_id' in error.details,
  },
  actions: {
    openPostPayCard: effect(),
    openAgeCheck: effect(),
    askToSignUp: effect(),
    goToTokensPage: effect(),
    openCheckout: effect<{ link: string }>(),
    toastFailure: effect<{ error: unknown }>(),
    keepFailure: assign((_, { error }: { error: unknown }) => ({ error })),
    pickQuickPack: assign(({ context }) => {
      const { shop, shortfall, choices } = context;
      const enough = shelfOf(context).filter(
        (one) => isQuickOneClick(one) && one.tokens >= shortfall,
      );
      const usual = shop?.oneclick_suggestion;
      return {
        choices: {
          ...choices,
          id: (usual && usual.tokens >= shortfall ? usual : (enough[0] ?? usual))?.internal_id,
        },
      };
    }),
  },
}).createMachine({
  id: 'purchase',
  description:
    'A member buys tokens or a membership without leaving the room that they are watching.',
  context: ({ input }) => ({
    ...input,
    ...{ shop: undefined, biller: undefined, error: undefined },
    choices: { id: input.productId, method: 'credit', keepsCard: true, isAgreed: false },
  }),
  initial: 'arriving',
  states: {
    arriving: {
      description: 'Some visitors must do something else instead. The first match decides.',
      always: [
        { guard: 'hasPostPay', target: 'onPostPay' },
        { guard: 'needsAgeCheck', target: 'unverified' },
        { guard: 'isGuest', target: 'sentToSignUp' },
        { guard: 'isEarner', target: 'sentToTokensPage' },
        { target: 'loading' },
      ],
    },
    onPostPay: {
      description: 'A post-pay member needs a card on file, not a pack.',
      type: 'final',
      entry: 'openPostPayCard',
    },
    unverified: { description: 'The age check comes first.', type: 'final', entry: 'openAgeCheck' },
    sentToSignUp: {
      description: 'A guest is asked to sign up.',
      type: 'final',
      entry: 'askToSignUp',
    },
    sentToTokensPage: {
      description: 'Models and applicants cannot buy, and are shown their tokens page.',
      type: 'final',
      entry: 'goToTokensPage',
    },
    loading: {
      description: 'Fetching the products. This orders nothing.',
      tags: 'busy',
      invoke: {
        id: 'fetchShop',
        src: 'fetchShop',
        input: ({ context }) => ({ biller: context.biller }),
        onDone: {
          target: 'loaded',
          actions: assign(({ context: { choices }, event: { output: shop } }) => ({
            shop,
            choices: { ...choices, method: methodAt(shop, choices.method) },
          })),
        },
        onError: { target: 'failed', actions: keepFailure },
      },
    },
    loaded: {
      description: "The shop's answer decides what opens.",
      always: [
        { guard: 'isBarred', target: 'barred' },
        { guard: 'suitsOneClick', target: 'choosing.quick', actions: 'pickQuickPack' },
        { target: 'choosing' },
      ],
    },
    failed: {
      description: 'The dialog says why the shop cannot open, and offers to try again.',
      tags: 'failed',
      on: { 'purchase.restart': 'loading' },
    },
    barred: {
      description: 'The site will not sell to this member, and the dialog gives its reason.',
      type: 'final',
      tags: 'barred',
    },
    choosing: {
      description: 'Every button that pays shows its price.',
      tags: 'choosing',
      initial: 'all',
      on: {
        'purchase.choose': {
          actions: assign({
            // A consent is to one price, so it does not carry over to another product.
            choices: ({ context, event }) => ({
              ...context.choices,
              isAgreed: false,
              ...event.choices,
            }),
          }),
        },
        'purchase.checkout': {
          guard: 'mayCheckOut',
          target: 'attempting.paying',
          actions: openCheckout,
        },
        'purchase.oneClick': { guard: 'hasSavedCard', target: 'charging' },
      },
      states: {
        all: { description: 'Every product and way to pay is in view.' },
        quick: {
          description: 'On a phone, a saved card and three packs fit under the video.',
          tags: 'quick',
          on: { 'purchase.showAll': 'all' },
        },
      },
    },
    charging: {
      description: 'The saved card is charged. One link buys once, so pressing again is safe.',
      tags: 'charging',
      invoke: {
        id: 'chargeCard',
        src: 'chargeCard',
        input: ({ context }) => ({ product: chosenOf(context), cardId: context.choices.cardId }),
        onDone: [
          {
            guard: { type: 'gotLink', params: ({ event }) => event.output },
            target: 'attempting.paying',
            actions: openCheckout,
          },
          { target: 'paid' },
        ],
        onError: [
          {
            guard: { type: 'wasDeclined', params: failure },
            target: 'attempting.declined',
            actions: keepFailure,
          },
          {
            guard: { type: 'isUnconfirmed', params: failure },
            target: 'attempting.paying.confirming',
            actions: keepFailure,
          },
          { target: 'choosing', actions: { type: 'toastFailure', params: failure } },
        ],
      },
    },
    attempting: {
      description: 'The member can still turn to another card, biller or amount.',
      initial: 'paying',
      on: {
        'purchase.restart': 'loading',
        'purchase.checkout': { target: '.paying', actions: openCheckout },
        'purchase.switchBiller': {
          guard: 'hasOtherBiller',
          target: 'loading',
          actions: assign({ biller: ({ context }) => otherBillerOf(context) }),
        },
      },
      states: {
        declined: { description: 'The bank refused the saved card.', tags: 'declined' },
        paying: {
          description: 'We follow the order until the server says that it is paid.',
          tags: 'paying',
          invoke: {
            id: 'payment',
            src: 'payment',
            input: ({ context }) => ({ orderId: chosenOf(context)?.order_id ?? '', buyer: 'away' }),
            onDone: '#purchase.paid',
            onError: { target: '#purchase.failed', actions: keepFailure },
          },
          initial: 'inOtherTab',
          states: {
            inOtherTab: {
              description: "The biller's page is in a new tab, so the video plays on.",
            },
            confirming: {
              description: 'The charge got no answer, and the biller has yet to report.',
            },
          },
        },
      },
    },
    paid: { description: 'The member sees their new balance.', type: 'final', tags: 'paid' },
  },
});
