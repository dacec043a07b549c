import { showRefusals } from '#protocol/shows/refusals.ts';
import { defineChart } from '../testing/chart.ts';
import { isGuest, isMember, VISITORS } from './samples.ts';
import { spyMachine } from './spy.machine.ts';

const quote = { seconds: 0, cost_per_minute: 12, startup_tip: 0 };
const short = { balance: 1, pricePerMinute: 12, hasPostPay: false, isPreview: false };
const covered = ['funds.changed:enough', 'funds.changed:postPay', 'funds.changed:preview'];

export default defineChart(spyMachine, {
  title: 'Spying',
  area: 'shows',
  side: 'client',
  talksTo: {
    API: 'Quotes, starts and ends it',
    spySeat: 'Says how it stands',
    toasts: 'Says how it went',
    modals: 'Opens the login',
  },

  inputs: VISITORS,
  events: {
    'funds.changed': {
      short,
      enough: { ...short, balance: 2 },
      postPay: { ...short, hasPostPay: true },
      preview: { ...short, isPreview: true },
    },
  },
  calls: {
    hearSpy: {
      words: 'Listen to the room and the balance',
      sends: ['spy.started', 'spy.ended', 'funds.changed'],
    },
    holdPage: { words: 'Put off any reload of the page' },
    loadQuote: { words: 'Ask what it would cost', outputs: { quoted: quote } },
    startSpy: { words: 'Start spying', errors: { gone: showRefusals.spy_unavailable() } },
    endSpy: { words: 'Stop spying' },
  },
  view: ({ isGuest: guest }) => guest,
  words: {
    'spy.open': 'The visitor presses "Spy"',
    'spy.confirm': 'The member agrees to the price',
    'spy.close': 'The member closes the dialog',
    'spy.stop': 'The member stops spying',
    'spy.started': 'The server has admitted this viewer',
    'spy.ended': 'The server has ended it',
    'funds.changed': 'The balance or the meter changes',
  },
  guards: {
    isGuest: 'the visitor is a guest',
    cannotAfford: 'without a preview or post-pay, the balance is under a sixth of the price',
    canAfford: 'the next ten seconds are free or can be paid',
  },
  delays: {
    lastTick: { words: 'the ten seconds that are held', ms: 10_000 },
    stopRetry: { words: '3 seconds', ms: 3000 },
  },
  effects: {
    askToLogIn: 'Ask them to log in',
    toastEnded: 'Say "The spy chat has ended"',
    toastFailure: 'Toast the reason',
  },
  money: ['startSpy'],

  states: {
    '*': { runs: 'hearSpy' },
    idle: {},
    'asking.quoting': { shows: 'busy', runs: 'loadQuote' },
    'asking.confirming': { shows: 'asking' },
    'asking.starting': { shows: ['asking', 'busy'], runs: 'startSpy' },
    watching: { shows: 'watching', runs: 'holdPage' },
    'watching.funded': {},
    'watching.lastTick': { shows: 'low' },
    'watching.ending': { shows: 'busy', runs: 'endSpy' },
    'watching.resting': { shows: 'busy' },
  },
  rules: {
    'A guest who asks to spy gets a login prompt': [
      { when: 'start', then: 'idle' },
      { given: 'idle', when: 'spy.open', if: isGuest, then: 'idle', does: 'askToLogIn' },
    ],
    'Spying starts after a confirm dialog, at the price shown': [
      { given: 'idle', when: 'spy.open', if: isMember, then: 'asking.quoting', does: 'loadQuote' },
      { when: 'loadQuote.done', then: 'asking.confirming' },
      { given: 'asking.confirming', when: 'spy.close', then: 'idle', does: [] },
      {
        given: 'asking.confirming',
        when: 'spy.confirm',
        then: 'asking.starting',
        does: 'startSpy',
        check: ({ did }) => did('startSpy', quote),
      },
      { when: 'startSpy.done', then: 'watching.funded' },
      { given: ['idle', 'asking'], when: 'spy.started', then: 'watching.funded' },
    ],
    'A refusal is shown as an error toast': {
      when: ['loadQuote.error', 'startSpy.error'],
      then: 'idle',
      check: ({ did, event }) => did('toastFailure', { error: event.error as unknown }),
    },
    'With no preview and no post-pay, a balance under a sixth of the price ends it': [
      { given: 'watching.funded', when: covered, then: 'same', does: [] },
      { given: 'watching.funded', when: 'funds.changed:short', then: 'watching.lastTick' },
      { given: 'watching.lastTick', when: covered, then: 'watching.funded' },
      { when: 'after:lastTick', then: 'watching.ending', does: 'endSpy' },
    ],
    'However it ends, the viewer is told and returns to public': [
      {
        given: ['watching.funded', 'watching.lastTick'],
        when: 'spy.stop',
        then: 'watching.ending',
        does: 'endSpy',
      },
      { when: 'endSpy.error', then: 'watching.resting' },
      { when: 'after:stopRetry', then: 'watching.ending', does: 'endSpy' },
      { given: 'watching', when: ['endSpy.done', 'spy.ended'], then: 'idle', does: 'toastEnded' },
    ],
  },
  invariants: {
    'Nothing starts without a quote': ({ count }) => count('startSpy') <= count('loadQuote'),
  },
});
