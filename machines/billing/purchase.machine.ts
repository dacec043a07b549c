import { assign, emit, setup } from 'xstate';
import type { Product, Shop } from '#protocol/billing/routes.ts';
import { effect, unbound } from '../unbound.ts';
import { paymentMachine } from './payment.machine.ts';

export interface PurchaseInput {
  hasPostPay: boolean;
  needsAgeCheck: boolean;
  isGuest: boolean;
  isEarner: boolean;
  isMobile: boolean;
  /** How many tokens are missing for whatever the member was about to do. */
  shortfall: number;
}

export interface PurchaseContext extends PurchaseInput {
  shop: Shop | undefined;
  chosen: Product | undefined;
  error: unknown;
}

export type PurchaseEvent =
  | { type: 'purchase.choose'; id: string }
  | { type: 'purchase.checkout' }
  | { type: 'purchase.restart' };

type Needed = 'postPayCard' | 'ageVerification' | 'mobilePurchase';

/** The pack chosen before, else the smallest that covers the shortfall, else the promoted one. */
function suggest(
  { products, promo_products }: Shop,
  { chosen, shortfall }: PurchaseContext,
): Product | undefined {
  const packs = products.credit;
  const byId = (id?: string): Product | undefined => packs.find((pack) => pack.internal_id === id);
  const covering = packs.find((pack) => pack.tokens >= shortfall) ?? packs.at(-1);
  const promoted = shortfall > 0 ? undefined : byId(promo_products.default?.internal_id);
  return byId(chosen?.internal_id) ?? promoted ?? covering;
}

export const purchaseMachine = setup({
  types: {
    input: {} as PurchaseInput,
    context: {} as PurchaseContext,
    events: {} as PurchaseEvent,
    children: {} as { payment: 'payment'; fetchShop: 'fetchShop' },
    emitted: {} as { type: 'purchase.needs'; dialog: Needed },
    tags: {} as
      'postPay' | 'ageCheck' | 'busy' | 'failed' | 'barred' | 'choosing' | 'paying' | 'paid',
  },
  actors: { fetchShop: unbound<Shop>(), payment: paymentMachine },
  guards: {
    hasPostPay: ({ context }) => context.hasPostPay,
    needsAgeCheck: ({ context }) => context.needsAgeCheck,
    isGuest: ({ context }) => context.isGuest,
    isEarner: ({ context }) => context.isEarner,
    isBarred: ({ context }) => Boolean(context.shop?.declined_reason),
    suitsOneClick: ({ context }) => context.isMobile && Boolean(context.shop?.oneclick_suggestion),
    hasChosen: ({ context }) => context.chosen !== undefined,
  },
  actions: {
    askToSignUp: effect(),
    goToTokensPage: effect(),
    openCheckout: effect<{ link: string | undefined }>(),
    askFor: emit((_, dialog: Needed) => ({ type: 'purchase.needs' as const, dialog })),
    keepFailure: assign((_, { error }: { error: unknown }) => ({ error })),
  },
}).createMachine({
  id: 'purchase',
  description: 'A member buys tokens without leaving the room that they are watching.',
  context: ({ input }) => ({ ...input, shop: undefined, chosen: undefined, error: undefined }),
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
      tags: 'postPay',
      entry: { type: 'askFor', params: 'postPayCard' },
    },
    unverified: {
      description: 'The visitor is told that their age must be verified first.',
      type: 'final',
      tags: 'ageCheck',
      entry: { type: 'askFor', params: 'ageVerification' },
    },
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
      description: 'Fetching the packs. This orders nothing.',
      tags: 'busy',
      invoke: {
        id: 'fetchShop',
        src: 'fetchShop',
        onDone: {
          target: 'loaded',
          actions: assign(({ context, event }) => ({
            shop: event.output,
            chosen: suggest(event.output, context),
          })),
        },
        onError: {
          target: 'failed',
          actions: { type: 'keepFailure', params: ({ event }) => ({ error: event.error }) },
        },
      },
    },
    loaded: {
      description: "The shop's answer decides what opens.",
      always: [
        { guard: 'isBarred', target: 'barred' },
        {
          guard: 'suitsOneClick',
          target: 'choosing',
          actions: { type: 'askFor', params: 'mobilePurchase' },
        },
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
      description: 'The member sees each pack and its price, and chooses one.',
      tags: 'choosing',
      on: {
        'purchase.choose': {
          actions: assign({
            chosen: ({ context, event }) =>
              context.shop?.products.credit.find((pack) => pack.internal_id === event.id),
          }),
        },
        'purchase.checkout': {
          guard: 'hasChosen',
          target: 'paying',
          actions: {
            type: 'openCheckout',
            params: ({ context }) => ({ link: context.chosen?.biller_link }),
          },
        },
      },
    },
    paying: {
      description: "The biller's page is in a new tab, so the video plays on. We follow the order.",
      tags: 'paying',
      invoke: {
        id: 'payment',
        src: 'payment',
        input: ({ context }) => ({ orderId: context.chosen?.order_id ?? '', buyer: 'away' }),
        onDone: 'paid',
        onError: {
          target: 'failed',
          actions: { type: 'keepFailure', params: ({ event }) => ({ error: event.error }) },
        },
      },
      on: { 'purchase.restart': 'loading' },
    },
    paid: { description: 'The member sees their new balance.', type: 'final', tags: 'paid' },
  },
});
