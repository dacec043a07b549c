import type { Product, Shop } from '#protocol/billing/routes.ts';
import { defineChart } from '../testing/chart.ts';
import { purchaseMachine } from './purchase.machine.ts';

const pack = (tokens: number): Product => ({
  ...{ internal_id: `1_${tokens}`, tokens, amount: tokens / 10, discount: 0, membership: null },
  ...{ is_oneclick: false, biller: 'ccbill', cards: [], perks: [], method: 'credit' },
  ...{ biller_link: `/pay/${tokens}`, order_id: `order${tokens}` },
});
const shop: Shop = {
  status: 1,
  products: { credit: [50, 100, 200].map(pack), paypal: [], cashtocode: [], crypto: [] },
  billers: ['ccbill'],
  promo_products: { default: pack(200) },
  declined_reason: null,
  oneclick_suggestion: null,
  daily_purchase_remaining: 1000,
};
const member = {
  hasPostPay: false,
  needsAgeCheck: false,
  isGuest: false,
  isEarner: false,
  isMobile: false,
  shortfall: 0,
};
const from =
  (...inputs: string[]) =>
  ({ input }: { input: string }): boolean =>
    inputs.includes(input);

export default defineChart(purchaseMachine, {
  title: 'Buying tokens',
  area: 'billing',
  side: 'client',
  talksTo: {
    API: 'Fetches the packs',
    Biller: 'Takes the card, in a tab of its own',
    modals: 'Opens sign-up',
  },
  starts: ['payment'],

  // Each diverted visitor also matches the later branches, so that their order is tested.
  inputs: {
    member,
    shortOnPhone: { ...member, isMobile: true, shortfall: 60 },
    postPay: { ...member, hasPostPay: true, needsAgeCheck: true, isGuest: true, isEarner: true },
    unverified: { ...member, needsAgeCheck: true, isGuest: true, isEarner: true },
    guest: { ...member, isGuest: true, isEarner: true },
    model: { ...member, isEarner: true },
  },
  events: { 'purchase.choose': { small: { id: '1_50' } } },
  calls: {
    fetchShop: {
      words: 'Fetch the packs',
      outputs: {
        packs: shop,
        oneClick: { ...shop, oneclick_suggestion: pack(100) },
        barred: { ...shop, declined_reason: 'Too many refusals', oneclick_suggestion: pack(100) },
        empty: { ...shop, products: { ...shop.products, credit: [] } },
      },
    },
    payment: {
      words: 'Follow the order',
      outputs: { paid: undefined },
      errors: { failed: new Error('A fault') },
    },
  },
  view: ({ isMobile, chosen }) => ({ isMobile, tokens: chosen?.tokens }),
  words: {
    'purchase.choose': 'The member chooses a pack',
    'purchase.checkout': 'The member goes to pay',
    'purchase.restart': 'The member goes back to the packs',
  },
  guards: {
    hasPostPay: 'the member is on post-pay',
    needsAgeCheck: 'their age is not verified',
    isGuest: 'the visitor is a guest',
    isEarner: 'they are a model or an applicant',
    isBarred: 'the shop gives a reason for declining',
    suitsOneClick: 'one-click is suggested, on a phone',
    hasChosen: 'a pack is chosen',
  },
  effects: {
    askToSignUp: 'Ask them to sign up',
    goToTokensPage: 'Go to the tokens page',
    openCheckout: "Open the biller's page in a new tab",
  },
  money: ['openCheckout'],

  states: {
    onPostPay: {
      shows: 'postPay',
      check: ({ did }) => did('purchase.needs', { dialog: 'postPayCard' }),
    },
    unverified: {
      shows: 'ageCheck',
      check: ({ did }) => did('purchase.needs', { dialog: 'ageVerification' }),
    },
    sentToSignUp: { check: ({ did }) => did('askToSignUp') },
    sentToTokensPage: { check: ({ did }) => did('goToTokensPage') },
    loading: { shows: 'busy', runs: 'fetchShop' },
    failed: { shows: 'failed' },
    barred: { shows: 'barred' },
    choosing: { shows: 'choosing' },
    paying: { shows: 'paying', runs: 'payment' },
    paid: { shows: 'paid' },
  },
  rules: {
    'Post-pay, age, sign-up and the tokens page come first, in that order': [
      { when: 'start', if: from('postPay'), then: 'onPostPay' },
      { when: 'start', if: from('unverified'), then: 'unverified' },
      { when: 'start', if: from('guest'), then: 'sentToSignUp' },
      { when: 'start', if: from('model'), then: 'sentToTokensPage' },
      { when: 'start', if: from('member', 'shortOnPhone'), then: 'loading' },
    ],
    'Then a declined reason, then one-click on a phone, and otherwise the packs': [
      { when: 'fetchShop.done:barred', then: 'barred', does: [] },
      {
        when: 'fetchShop.done:oneClick',
        if: from('shortOnPhone'),
        then: 'choosing',
        check: ({ did }) => did('purchase.needs', { dialog: 'mobilePurchase' }),
      },
      { when: 'fetchShop.done:oneClick', if: from('member'), then: 'choosing', does: [] },
      { when: ['fetchShop.done:packs', 'fetchShop.done:empty'], then: 'choosing', does: [] },
    ],
    'The pack offered first covers what is missing, or is the promoted one': {
      when: 'fetchShop.done:packs',
      then: 'choosing',
      check: ({ before, context, input }) =>
        context.chosen?.tokens === (before.chosen?.tokens ?? (input === 'member' ? 200 : 100)),
    },
    'The checkout is for the pack chosen': [
      {
        given: 'choosing',
        when: 'purchase.choose',
        if: ({ before }) => before.chosen !== undefined,
        then: 'same',
        check: ({ context }) => context.chosen?.tokens === 50,
      },
      {
        given: 'choosing',
        when: 'purchase.checkout',
        if: ({ before }) => before.chosen !== undefined,
        then: 'paying',
        does: 'openCheckout',
        check: ({ did, before: { chosen } }) =>
          did('openCheckout', { link: `/pay/${chosen?.tokens}` }) &&
          did('payment', { orderId: `order${chosen?.tokens}`, buyer: 'away' }),
      },
      {
        given: 'choosing',
        when: 'purchase.checkout',
        if: ({ before }) => !before.chosen,
        then: 'same',
        does: [],
      },
    ],
    'A failure is explained, and the member can start again with fresh links': [
      {
        when: ['fetchShop.error', 'payment.error'],
        then: 'failed',
        check: ({ context, event }) => context.error === event.error,
      },
      { given: ['failed', 'paying'], when: 'purchase.restart', then: 'loading', does: 'fetchShop' },
    ],
    'Success waits for the payment': { when: 'payment.done', then: 'paid' },
  },
  invariants: {
    'Whoever may not buy never reaches the shop': ({ input, count }) =>
      from('member', 'shortOnPhone')({ input }) || count('fetchShop') === 0,
  },
});
