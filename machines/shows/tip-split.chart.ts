import { showRefusals } from '#protocol/shows/refusals.ts';
import { defineChart } from '../testing/chart.ts';
import { isGuest, isMember, VISITORS } from './samples.ts';
import { tipSplitMachine } from './tip-split.machine.ts';

const terms = { split_amount: 10, target_splitters: 3 };

export default defineChart(tipSplitMachine, {
  title: 'Splitting a tip',
  area: 'shows',
  side: 'client',
  talksTo: {
    API: 'Proposes or joins',
    splitPool: 'Says how it stands',
    toasts: 'Says how it went',
    modals: 'Opens sign-up',
  },

  inputs: VISITORS,
  events: {
    // The view makes a new key for every press.
    'split.confirm': {
      press: ({ share }) => ({ share: { terms, splitId: null, key: share ? 'second' : 'first' } }),
    },
    'split.settled': { paid: { isPaid: true }, returned: { isPaid: false } },
  },
  calls: {
    hearSplit: { words: 'Listen to the room', sends: ['share.held', 'split.settled'] },
    holdShare: { words: 'Set the share aside', errors: { over: showRefusals.split_closed() } },
  },
  view: ({ isGuest: guest, share, error }) => [guest, share?.key, error !== undefined],
  words: {
    'split.open': 'The visitor presses "Split a tip" or "Chip in"',
    'split.confirm': 'The member agrees to the share',
    'split.close': 'The member closes the dialog',
    'share.held': 'The server holds this viewer’s share',
    'split.settled': 'The split is paid or returned',
  },
  guards: { isGuest: 'the visitor is a guest' },
  effects: { askToSignUp: 'Ask them to sign up', toastSettled: 'Say what became of the share' },
  money: ['holdShare'],

  states: {
    '*': { runs: 'hearSplit' },
    outside: {},
    confirming: { shows: 'asking' },
    sending: { shows: ['asking', 'busy'], runs: 'holdShare' },
    joined: { shows: 'joined' },
  },
  rules: {
    'A guest is asked to sign up': [
      { when: 'start', then: 'outside' },
      { given: 'outside', when: 'split.open', if: isGuest, then: 'same', does: 'askToSignUp' },
    ],
    'A member’s share is held after they have seen it, under one key': [
      { given: 'outside', when: 'split.open', if: isMember, then: 'confirming', does: [] },
      { given: 'confirming', when: 'split.close', then: 'outside', does: [] },
      {
        given: 'confirming',
        when: 'split.confirm',
        then: 'sending',
        does: 'holdShare',
        check: ({ did }) => did('holdShare', { terms, key: 'first' }),
      },
      {
        when: 'holdShare.error',
        then: 'confirming',
        check: ({ context, event }) => context.error === event.error,
      },
      { when: 'holdShare.done', then: 'joined' },
      { given: ['outside', 'confirming'], when: 'share.held', then: 'joined' },
    ],
    'A splitter cannot join twice': { given: 'joined', when: 'split.open', then: 'same', does: [] },
    'A splitter is told what became of the share': {
      when: 'split.settled',
      then: 'outside',
      check: ({ did, event }) => did('toastSettled', { isPaid: event.isPaid as boolean }),
    },
  },
  invariants: {
    'A guest never pays': ({ input, count }) => input !== 'guest' || count('holdShare') === 0,
  },
});
