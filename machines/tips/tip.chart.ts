import { accessRefusals } from '#protocol/access/refusals.ts';
import { spendRefusals } from '#protocol/billing/refusals.ts';
import { Refusal } from '#protocol/refusal.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { defineChart } from '../testing/chart.ts';
import { tipMachine, type TipRequest } from './tip.machine.ts';

const member = { recipient: 'mia', isGuest: false, toastsFailures: false };
const from =
  (...inputs: string[]) =>
  ({ input }: { input: string }): boolean =>
    inputs.includes(input);
const REMEDIES = [
  ['cardFailed', 'postPayCard'],
  ['cardShort', 'postPayCard'],
  ['siteLimit', 'postPayVerify'],
  ['ownLimit', 'dailyLowLimit'],
];

export default defineChart(tipMachine, {
  title: 'Tipping',
  area: 'tips',
  side: 'client',
  talksTo: {
    API: 'Sends the tip',
    wallet: 'Reports the new balance',
    modals: 'Opens sign-up and the shop',
    toasts: 'Says how it went',
  },
  starts: ['purchase'],

  inputs: {
    member,
    memberWithToasts: { ...member, toastsFailures: true },
    guest: { ...member, isGuest: true },
    noRecipient: { ...member, recipient: undefined },
  },
  events: {
    'tip.edit': {
      fifty: { draft: { amount: 50, comment: 'Bravo' } },
      fraction: { draft: { amount: 0.5 } },
    },
    // The view makes a new key for every press.
    'tip.confirm': { press: ({ key }) => ({ key: key === 'first' ? 'second' : 'first' }) },
  },
  calls: {
    sendTip: {
      words: 'Send the tip',
      errors: {
        short: spendRefusals.not_enough_tokens(),
        banned: accessRefusals.banned(),
        serverFault: shellRefusals.server_error({ reference: 'r1' }),
        cardFailed: spendRefusals.postpay_card_fail(),
        cardShort: new Refusal('postpay_card_fail', 402, 'Not enough tokens'),
        siteLimit: spendRefusals.over_daily_limit(),
        ownLimit: spendRefusals.user_daily_limit(),
      },
    },
    buyTokens: { words: 'Open the shop, and wait until it closes' },
  },
  view: ({ error, ...rest }) => ({ ...rest, hasError: error !== undefined }),
  words: {
    'tip.open': 'The visitor presses the tip button',
    'tip.edit': 'The member changes the amount or comment',
    'tip.confirm': 'The member sends the tip',
    'tip.close': 'The member closes the dialog',
  },
  guards: {
    isGuest: 'the visitor is a guest',
    hasNoRecipient: 'there is nobody to tip',
    isWholeAmount: 'the amount is at least one whole token',
    lacksTokens: 'the balance is too low',
    mayHaveArrived: 'no clear answer came',
    hasRemedy: 'a post-pay card or a daily limit refused it',
    shouldToast: 'the page asked for toasts, and this is not a post-pay shortfall',
  },
  effects: {
    askToSignUp: 'Ask them to sign up',
    toastNoRecipient: 'Say "Something went wrong"',
    toastSent: 'Say that the tip was sent',
    toastFailure: 'Toast the reason',
  },
  money: ['sendTip'],

  states: {
    closed: {},
    composing: { shows: 'open' },
    sending: { shows: ['open', 'busy'], runs: 'sendTip' },
    unsure: { shows: ['open', 'unsure'] },
    buying: { runs: 'buyTokens' },
  },
  rules: {
    'A member gets the dialog, set to 25 tokens at first': [
      { when: 'start', then: 'closed', check: ({ context }) => context.amount === 25 },
      {
        given: 'closed',
        when: 'tip.open',
        if: from('member', 'memberWithToasts'),
        then: 'composing',
        does: [],
      },
      { given: ['composing', 'unsure'], when: 'tip.close', then: 'closed', does: [] },
    ],
    'A guest who tries to tip is asked to sign up': {
      when: 'tip.open',
      if: from('guest'),
      then: 'closed',
      does: 'askToSignUp',
    },
    'A tip with no recipient shows "Something went wrong"': {
      when: 'tip.open',
      if: from('noRecipient'),
      then: 'closed',
      does: 'toastNoRecipient',
    },
    'A changed tip is a new tip': {
      given: 'composing',
      when: 'tip.edit:fifty',
      then: 'same',
      check: ({ context: { amount, comment, key, error } }) =>
        amount === 50 && comment === 'Bravo' && !key && !error,
    },
    'A tip is at least one whole token': [
      {
        given: 'composing',
        when: 'tip.confirm',
        if: ({ before }) => before.amount < 1,
        then: 'same',
        does: [],
      },
      {
        given: 'composing',
        when: 'tip.confirm',
        if: ({ before }) => before.amount >= 1,
        then: 'sending',
        does: 'sendTip',
        check: ({ did, before: { amount, comment } }) =>
          did('sendTip', { recipient: 'mia', amount, comment }),
      },
    ],
    'After a tip, the next has a new key and no comment': {
      when: 'sendTip.done',
      then: 'closed',
      check: ({ did, before, context }) =>
        did('toastSent', { amount: before.amount }) && !context.key && context.comment === '',
    },
    'Too few tokens opens the shop, and the tip waits intact': [
      {
        when: 'sendTip.error:short',
        then: 'buying',
        check: ({ did, before }) => did('buyTokens', { needTokens: before.amount }),
      },
      {
        when: ['buyTokens.done', 'buyTokens.error'],
        then: 'composing',
        does: [],
        check: ({ before, context }) =>
          context.amount === before.amount && context.comment === before.comment,
      },
    ],
    'A tip whose answer was lost is tried again under the same key': [
      { when: ['sendTip.error:timeout', 'sendTip.error:serverFault'], then: 'unsure', does: [] },
      {
        given: 'unsure',
        when: 'tip.confirm',
        then: 'sending',
        does: 'sendTip',
        check: ({ all }) =>
          all<TipRequest>('sendTip').at(-1)?.key === all<TipRequest>('sendTip').at(-2)?.key,
      },
    ],
    'Post-pay and daily-limit refusals each ask for their dialog': REMEDIES.map(
      ([error, dialog]) => ({
        when: `sendTip.error:${error}`,
        then: 'composing',
        check: ({ did }) => did('tip.needs', { dialog }),
      }),
    ),
    'A refusal is shown, and toasted when the page asks': [
      {
        when: ['sendTip.error:banned', 'sendTip.error:cardFailed', 'sendTip.error:ownLimit'],
        then: 'composing',
        check: ({ did, input, context, event }) =>
          context.error === event.error && did('toastFailure') === (input === 'memberWithToasts'),
      },
      { when: 'sendTip.error:banned', then: 'composing', never: 'tip.needs' },
      { when: 'sendTip.error:cardShort', then: 'composing', never: 'toastFailure' },
    ],
  },
  invariants: {
    'Every tip has a key and a whole amount': ({ all }) =>
      all<TipRequest>('sendTip').every(({ key, amount }) => key && Number.isInteger(amount)),
    'A guest never sends a tip': ({ input, count }) => input !== 'guest' || count('sendTip') === 0,
  },
});
