import { billingRefusals } from '#protocol/billing/refusals.ts';
import type { Product, Shop } from '#protocol/billing/routes.ts';
import { defineChart } from '../testing/chart.ts';
import { chosenOf } from './choices.ts';
import { purchaseMachine, type PurchaseContext } from './purchase.machine.ts';

const pack = (tokens: number, fields?: Partial<Product>): Product => ({
  ...{ internal_id: `1_${tokens}`, tokens, amount: tokens / 10, discount: 0, membership: null },
  ...{
    is_oneclick: false,
    can_keep_card: true,
    biller: 'ccbill',
    cards: [],
    perks: [],
    method: 'credit',
  },
  ...{ biller_link: `/pay/${tokens}`, order_id: `order${tokens}`, ...fields },
});
const shopOf = (is_oneclick: boolean): Shop => ({
  status: 1,
  products: {
    credit: [
      pack(75, { internal_id: 'membership_vip', membership: 'vip' }),
      ...[50, 100, 200].map((tokens) => pack(tokens, { is_oneclick })),
    ],
    ...{ paypal: [], cashtocode: [], crypto: [] },
  },
  billers: ['ccbill', 'epoch'],
  promo_products: { default: pack(200) },
  declined_reason: null,
  oneclick_suggestion: is_oneclick ? pack(50, { is_oneclick }) : null,
  daily_purchase_remaining: 1000,
});
const member = {
  ...{ hasPostPay: false, needsAgeCheck: false, isGuest: false, isEarner: false },
  ...{ isMobile: false, shortfall: 0, sellsMemberships: false },
};
const from =
  (...inputs: string[]) =>
  ({ input }: { input: string }): boolean =>
    inputs.includes(input);
const SHOPPERS = ['member', 'shortOnPhone', 'upgrading'];
const isReady = ({ before }: { before: PurchaseContext }): boolean =>
  chosenOf(before) !== undefined && (!before.sellsMemberships || before.choices.isAgreed);
const hasCard = ({ before }: { before: PurchaseContext }): boolean =>
  chosenOf(before)?.is_oneclick ?? false;

export default defineChart(purchaseMachine, {
  title: 'Buying tokens',
  area: 'billing',
  side: 'client',
  talksTo: {
    API: 'Fetches the products and charges a saved card',
    Biller: 'Takes the payment, in a tab of its own',
    modals: 'Opens sign-up, the age check or the post-pay card',
  },
  starts: ['payment'],

  // Each diverted visitor also matches the later branches, so that their order is tested.
  inputs: {
    member,
    shortOnPhone: { ...member, isMobile: true, shortfall: 60 },
    upgrading: { ...member, sellsMemberships: true },
    postPay: { ...member, hasPostPay: true, needsAgeCheck: true, isGuest: true, isEarner: true },
    unverified: { ...member, needsAgeCheck: true, isGuest: true, isEarner: true },
    guest: { ...member, isGuest: true, isEarner: true },
    model: { ...member, isEarner: true },
  },
  events: {
    'purchase.choose': {
      small: { choices: { id: '1_50' } },
      consent: { choices: { isAgreed: true } },
    },
  },
  calls: {
    fetchShop: {
      words: 'Fetch the products',
      outputs: {
        packs: shopOf(false),
        oneClick: shopOf(true),
        oneBiller: { ...shopOf(false), billers: ['ccbill'] },
        barred: { ...shopOf(true), declined_reason: 'too_many_declines' },
        empty: { ...shopOf(false), products: { ...shopOf(false).products, credit: [] } },
      },
    },
    chargeCard: {
      words: 'Charge the saved card',
      outputs: { paid: { link: null }, link: { link: '/pay' } },
      errors: {
        declined: billingRefusals.card_declined({ shouldVerify: true }),
        unanswered: billingRefusals.payment_unsure({ order_id: 'order' }),
        refused: billingRefusals.offer_unavailable(),
      },
    },
    payment: {
      words: 'Follow the order',
      outputs: { paid: undefined },
      errors: { failed: new Error('A fault') },
    },
  },
  view: (context) => ({
    ...{ isMobile: context.isMobile, hasFailed: context.error !== undefined },
    ...{ tokens: chosenOf(context)?.tokens, hasCard: chosenOf(context)?.is_oneclick },
    billers: context.shop?.billers.length,
    consent: context.sellsMemberships ? context.choices.isAgreed : null,
  }),
  words: {
    'purchase.choose': 'The member picks a product, or ticks a box',
    'purchase.showAll': 'The member asks for all the packs',
    'purchase.checkout': "The member goes to the biller's page",
    'purchase.oneClick': 'The member pays with a saved card',
    'purchase.switchBiller': 'The member tries another biller',
    'purchase.restart': 'The member goes back to the packs',
  },
  guards: {
    hasPostPay: 'the member is on post-pay',
    needsAgeCheck: 'their age is not verified',
    isGuest: 'the visitor is a guest',
    isEarner: 'they are a model or an applicant',
    isBarred: 'the shop gives a reason for declining',
    suitsOneClick: 'one-click is suggested on a phone, and nothing has failed yet',
    mayCheckOut: 'a product is chosen, and any renewals are agreed to',
    hasSavedCard: 'a saved card can pay for it',
    hasOtherBiller: 'the site has another biller',
    gotLink: 'the server sends them to the biller instead',
    wasDeclined: 'the card was declined',
    isUnconfirmed: 'the biller gave no answer',
  },
  effects: {
    openPostPayCard: 'Open the post-pay card dialog',
    openAgeCheck: 'Open the age check',
    askToSignUp: 'Ask them to sign up',
    goToTokensPage: 'Go to the tokens page',
    openCheckout: "Open the biller's page in a new tab",
    toastFailure: 'Toast the failure',
  },
  money: ['openCheckout', 'chargeCard'],

  states: {
    onPostPay: { check: ({ did }) => did('openPostPayCard') },
    unverified: { check: ({ did }) => did('openAgeCheck') },
    sentToSignUp: { check: ({ did }) => did('askToSignUp') },
    sentToTokensPage: { check: ({ did }) => did('goToTokensPage') },
    loading: { shows: 'busy', runs: 'fetchShop' },
    failed: { shows: 'failed' },
    barred: { shows: 'barred' },
    choosing: { shows: 'choosing' },
    'choosing.all': {},
    'choosing.quick': { shows: 'quick' },
    charging: { shows: 'charging', runs: 'chargeCard' },
    'attempting.declined': { shows: 'declined' },
    'attempting.paying': { shows: 'paying', runs: 'payment' },
    'attempting.paying.inOtherTab': {},
    'attempting.paying.confirming': {},
    paid: { shows: 'paid' },
  },
  rules: {
    'Post-pay, age, sign-up and the tokens page come first, in that order': [
      { when: 'start', if: from('postPay'), then: 'onPostPay' },
      { when: 'start', if: from('unverified'), then: 'unverified' },
      { when: 'start', if: from('guest'), then: 'sentToSignUp' },
      { when: 'start', if: from('model'), then: 'sentToTokensPage' },
      { when: 'start', if: from(...SHOPPERS), then: 'loading' },
    ],
    'Then a declined reason, then one-click on a phone, and otherwise the packs': [
      { when: 'fetchShop.done:barred', then: 'barred', does: [] },
      {
        when: 'fetchShop.done:oneClick',
        if: ({ before }) => before.isMobile && !before.error,
        then: 'choosing.quick',
        check: ({ context }) => chosenOf(context)?.tokens === 100,
      },
      { when: 'fetchShop.done:oneClick', if: from('member', 'upgrading'), then: 'choosing.all' },
      { when: ['fetchShop.done:packs', 'fetchShop.done:empty'], then: 'choosing.all', does: [] },
      { given: 'choosing.quick', when: 'purchase.showAll', then: 'choosing.all' },
    ],
    'The pack offered first covers what is missing, or is the promoted one': {
      when: 'fetchShop.done:packs',
      if: ({ before }) => !before.choices.id && !before.sellsMemberships,
      then: 'choosing.all',
      check: ({ context, input }) => chosenOf(context)?.tokens === (input === 'member' ? 200 : 100),
    },
    'The checkout is for the product chosen, and a membership needs consent': [
      {
        given: 'choosing',
        when: 'purchase.choose:small',
        then: 'same',
        check: ({ context: { choices } }) => choices.id === '1_50' && !choices.isAgreed,
      },
      {
        given: ['choosing', 'attempting'],
        when: 'purchase.checkout',
        if: isReady,
        then: 'attempting.paying',
        does: 'openCheckout',
        check: ({ did, before }) =>
          did('openCheckout', {
            link: `/pay/${chosenOf(before)?.tokens}${before.choices.isAgreed ? '?consent=1' : ''}`,
          }) && did('payment', { orderId: `order${chosenOf(before)?.tokens}` }),
      },
      {
        given: 'choosing',
        when: 'purchase.checkout',
        if: (seen) => !isReady(seen),
        then: 'same',
        does: [],
      },
    ],
    'One click ends in success, a decline, a link, a wait or a toast': [
      {
        given: 'choosing',
        when: 'purchase.oneClick',
        if: hasCard,
        then: 'charging',
        does: 'chargeCard',
      },
      { when: 'chargeCard.done:paid', then: 'paid' },
      { when: 'chargeCard.done:link', then: 'attempting.paying', does: 'openCheckout' },
      { when: 'chargeCard.error:declined', then: 'attempting.declined' },
      { when: 'chargeCard.error:unanswered', then: 'attempting.paying.confirming' },
      {
        when: ['chargeCard.error:refused', 'chargeCard.error:timeout'],
        then: 'choosing.all',
        does: 'toastFailure',
      },
    ],
    'A failure is explained, and the member can start again with fresh links': [
      {
        when: ['fetchShop.error', 'payment.error'],
        then: 'failed',
        check: ({ context, event }) => context.error === event.error,
      },
      {
        given: ['failed', 'attempting'],
        when: 'purchase.restart',
        then: 'loading',
        does: 'fetchShop',
      },
      {
        given: 'attempting',
        when: 'purchase.switchBiller',
        if: ({ before }) => before.shop?.billers.length === 2,
        then: 'loading',
        check: ({ did }) => did('fetchShop', { biller: 'epoch' }),
      },
    ],
    'Success waits for the payment': { when: 'payment.done', then: 'paid' },
  },
  invariants: {
    'Whoever may not buy never reaches the shop': ({ input, count }) =>
      SHOPPERS.includes(input) || count('fetchShop') === 0,
  },
});
