import { spendRefusals } from '#protocol/billing/refusals.ts';
import { defineChart } from '../testing/chart.ts';
import { privateMachine } from './private.machine.ts';
import { isGuest, isMember, SAMPLE_TERMS as terms, VISITORS } from './samples.ts';

const ending = ['running.ending', 'running.resting'] as const;

export default defineChart(privateMachine, {
  title: 'A private',
  area: 'shows',
  side: 'client',
  talksTo: {
    API: 'Asks for the private, and ends it',
    privateShow: 'Says how it stands',
    toasts: 'Says how it went',
    modals: 'Opens the login',
  },

  inputs: VISITORS,
  events: {
    // The view makes a new key for every press.
    'private.confirm': { press: ({ request }) => ({ terms, key: request ? 'second' : 'first' }) },
    'private.refused': {
      declined: { outcome: 'declined' },
      expired: { outcome: 'expired' },
      failed: { outcome: 'failed' },
    },
    'time.changed': { minute: { secondsLeft: 60 }, more: { secondsLeft: 61 } },
  },
  calls: {
    hearPrivate: {
      words: 'Listen to the room and the balance',
      sends: [
        'private.pending',
        'private.started',
        'private.over',
        'private.refused',
        'time.changed',
      ],
    },
    holdPage: { words: 'Put off any reload of the page' },
    requestPrivate: {
      words: 'Ask for the private',
      errors: { priceChanged: spendRefusals.price_changed({ price: 60 }) },
    },
    endPrivate: { words: 'End the private, or withdraw the request' },
  },
  view: ({ isGuest: guest, request, error }) => [guest, request?.key, error !== undefined],
  words: {
    'private.open': 'The visitor presses "Go private"',
    'private.confirm': 'The member agrees to the terms',
    'private.close': 'The member closes the dialog',
    'private.stop': 'The member cancels or ends it',
    'private.pending': 'The server has the request',
    'private.started': 'The private starts',
    'private.refused': 'The request is declined, expires or fails',
    'private.over': 'The server has no private for this viewer any more',
    'time.changed': 'The time that the balance covers changes',
  },
  guards: {
    isGuest: 'the visitor is a guest',
    isTimeLow: '60 seconds or less remain',
    isTimeAmple: 'more than 60 seconds remain',
  },
  delays: {
    answerLimit: { words: '45 seconds', ms: 45_000 },
    stopRetry: { words: '3 seconds', ms: 3000 },
  },
  effects: {
    askToLogIn: 'Ask them to log in',
    clearToasts: 'Clear every toast',
    announceInChat: 'Show "YOU ARE NOW IN A PRIVATE"',
    warnOfLowTime: 'Warn that time is low',
    toastRefused: 'Say why it did not start',
    toastEnded: 'Say "You ended the private chat"',
    toastFailure: 'Toast the reason',
  },
  money: ['requestPrivate'],

  states: {
    '*': { runs: 'hearPrivate' },
    idle: {},
    'asking.confirming': { shows: 'asking' },
    'asking.requesting': { shows: ['asking', 'busy'], runs: 'requestPrivate' },
    waiting: { shows: 'waiting' },
    withdrawing: { shows: ['waiting', 'busy'], runs: 'endPrivate' },
    running: { shows: 'running', runs: 'holdPage' },
    'running.ample': {},
    'running.low': { shows: 'low' },
    'running.ending': { shows: 'busy', runs: 'endPrivate' },
    'running.resting': { shows: 'busy' },
  },
  rules: {
    'A guest who asks for a private gets a login prompt': [
      { when: 'start', then: 'idle' },
      { given: 'idle', when: 'private.open', if: isGuest, then: 'idle', does: 'askToLogIn' },
    ],
    'A member asks only after seeing the terms': [
      { given: 'idle', when: 'private.open', if: isMember, then: 'asking.confirming', does: [] },
      { given: 'asking.confirming', when: 'private.close', then: 'idle', does: [] },
      {
        given: 'asking.confirming',
        when: 'private.confirm',
        then: 'asking.requesting',
        does: 'requestPrivate',
        check: ({ did }) => did('requestPrivate', { terms, key: 'first' }),
      },
      { when: 'requestPrivate.done', then: 'waiting' },
      {
        when: 'requestPrivate.error',
        then: 'asking.confirming',
        check: ({ context, event }) => context.error === event.error,
      },
    ],
    'A request from another tab, or from before a reload, is taken up': {
      given: ['idle', 'asking'],
      when: 'private.pending',
      then: 'waiting',
    },
    'A request that comes to nothing is explained': [
      {
        given: 'waiting',
        when: 'private.refused',
        then: 'idle',
        check: ({ did, event }) => did('toastRefused', { outcome: event.outcome as string }),
      },
      { when: 'after:answerLimit', then: 'idle', does: 'toastRefused' },
      { given: ['waiting', 'withdrawing'], when: 'private.over', then: 'idle', does: [] },
    ],
    'A request can be withdrawn': [
      { given: 'waiting', when: 'private.stop', then: 'withdrawing', does: 'endPrivate' },
      { given: 'withdrawing', when: 'endPrivate.done', then: 'idle', does: [] },
      { given: 'withdrawing', when: 'endPrivate.error', then: 'waiting', does: 'toastFailure' },
    ],
    'When a private starts, toasts are cleared and the chat says so': {
      given: ['idle', 'asking', 'waiting', 'withdrawing'],
      when: 'private.started',
      then: 'running.ample',
      does: ['clearToasts', 'announceInChat'],
    },
    'The low-time warning fires once at 60 seconds, and again only after more remained': [
      { given: 'running.ample', when: 'time.changed:more', then: 'same', does: [] },
      {
        given: 'running.ample',
        when: 'time.changed:minute',
        then: 'running.low',
        does: 'warnOfLowTime',
      },
      { given: 'running.low', when: 'time.changed:minute', then: 'same', does: [] },
      { given: 'running.low', when: 'time.changed:more', then: 'running.ample', does: [] },
    ],
    'Ending it is repeated until the server confirms, and then toasted': [
      {
        given: ['running.ample', 'running.low'],
        when: 'private.stop',
        then: 'running.ending',
        does: 'endPrivate',
      },
      { given: 'running.ending', when: 'endPrivate.error', then: 'running.resting' },
      { when: 'after:stopRetry', then: 'running.ending', does: 'endPrivate' },
      { given: 'running.ending', when: 'endPrivate.done', then: 'idle', does: 'toastEnded' },
      { given: ending, when: 'private.over', then: 'idle', does: 'toastEnded' },
    ],
    'Any other ending returns the viewer to public': {
      given: ['running.ample', 'running.low'],
      when: 'private.over',
      then: 'idle',
      does: [],
    },
  },
  invariants: {
    'A guest never asks the server': ({ input, count }) =>
      input !== 'guest' || count('requestPrivate') === 0,
  },
});
