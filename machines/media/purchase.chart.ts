import { spendRefusals } from '#protocol/billing/refusals.ts';
import { defineChart } from '../testing/chart.ts';
import { mediaPurchaseMachine, type MediaPurchaseRequest } from './purchase.machine.ts';

const offer = { of: { id: 7 }, price: 50, isTheirs: false, isSellerClosed: false };
const funds = { tokens: 50, hasPostPay: false };
const short = { ...funds, tokens: 49 };
const isMember = ({ input }: { input: string }): boolean => input === 'member';

export default defineChart(mediaPurchaseMachine, {
  title: 'Buying media',
  area: 'content',
  side: 'client',
  talksTo: {
    API: 'Sells the media',
    wallet: 'Gives the balance, and hears the new one',
    auth: 'Fetches the purchased ids again',
    modals: 'Opens the shop',
    toasts: 'Says how it went',
  },
  starts: ['purchase'],

  inputs: { member: { isGuest: false }, guest: { isGuest: true } },
  events: {
    'media.request': {
      affordable: { offer, funds },
      tooDear: { offer, funds: short },
      free: { offer: { ...offer, price: 0 }, funds: short },
      theirs: { offer: { ...offer, isTheirs: true }, funds: short },
      onPostPay: { offer, funds: { ...short, hasPostPay: true } },
      fromClosedSeller: { offer: { ...offer, isSellerClosed: true }, funds: short },
    },
    // The view makes a new key for every press.
    'media.confirm': { press: ({ key }) => ({ key: key === 'first' ? 'second' : 'first' }) },
  },
  calls: {
    buy: {
      words: 'Buy it',
      errors: { short: spendRefusals.not_enough_tokens(), dearer: spendRefusals.price_changed() },
    },
  },
  view: ({ isGuest, key }) => ({ isGuest, key }),
  words: {
    'media.request': 'The visitor asks for the media',
    'media.confirm': 'The member confirms',
    'media.cancel': 'The member closes the dialog',
  },
  guards: {
    isGuest: 'the visitor is a guest',
    isTheirs: 'it is their own, or they have bought it',
    isFree: 'it costs nothing',
    cannotAfford: 'they have too few tokens and no post-pay, and the seller is still open',
    lacksTokens: 'the balance is too low',
    mayHaveArrived: 'no clear answer came',
  },
  effects: {
    sendToLogin: 'Send them to log in, and back',
    noteOpening: 'Add it to their library',
    offerTokens: 'Say that they need more, and open the shop',
    explain: 'Toast the reason',
    thank: 'Say that it is in their library',
  },
  money: ['buy'],

  states: {
    idle: { check: ({ context }) => !context.key },
    confirming: { shows: 'asking' },
    buying: { shows: ['asking', 'busy'], runs: 'buy' },
  },
  rules: {
    'A guest is sent to log in': [
      { when: 'start', then: 'idle' },
      {
        when: 'media.request',
        if: ({ input }) => input === 'guest',
        then: 'idle',
        does: 'sendToLogin',
      },
    ],
    'What is theirs or free simply opens': [
      {
        given: 'idle',
        when: 'media.request:theirs',
        if: isMember,
        then: 'idle',
        does: 'media.opened',
        never: 'noteOpening',
      },
      {
        given: 'idle',
        when: 'media.request:free',
        if: isMember,
        then: 'idle',
        does: ['media.opened', 'noteOpening'],
      },
    ],
    'Too few tokens opens the shop': [
      {
        given: 'idle',
        when: 'media.request:tooDear',
        if: isMember,
        then: 'idle',
        check: ({ did }) => did('offerTokens', { needTokens: 50 }),
      },
      {
        when: 'buy.error:short',
        then: 'idle',
        check: ({ did }) => did('offerTokens', { needTokens: 50 }),
      },
    ],
    'Nothing is bought without a confirmation': [
      {
        given: 'idle',
        when: [
          'media.request:affordable',
          'media.request:onPostPay',
          'media.request:fromClosedSeller',
        ],
        if: isMember,
        then: 'confirming',
        does: [],
      },
      { given: 'confirming', when: 'media.cancel', then: 'idle', does: [] },
      { given: 'confirming', when: 'media.confirm', then: 'buying', does: 'buy' },
      { when: 'buy.done', then: 'idle', does: ['thank', 'media.opened'] },
    ],
    'A double click buys once': { given: 'buying', when: 'media.confirm', then: 'same', does: [] },
    'A purchase whose answer was lost is tried again under the same key': [
      { when: 'buy.error:timeout', then: 'confirming', does: 'explain' },
      {
        given: 'confirming',
        when: 'media.confirm',
        if: ({ before }) => !!before.key,
        then: 'buying',
        does: 'buy',
        check: ({ all }) =>
          all<MediaPurchaseRequest>('buy').at(-1)?.key ===
          all<MediaPurchaseRequest>('buy').at(-2)?.key,
      },
    ],
    'A refusal is explained, and the price is fetched again': {
      when: 'buy.error:dearer',
      then: 'idle',
      does: ['explain', 'media.outdated'],
    },
  },
  invariants: {
    'Every purchase has a key and the price that was shown': ({ all }) =>
      all<MediaPurchaseRequest>('buy').every(({ key, offer }) => key && offer?.price === 50),
    'A guest never buys': ({ input, count }) => input !== 'guest' || count('buy') === 0,
  },
});
