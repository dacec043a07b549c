import { spendRefusals } from '#protocol/billing/refusals.ts';
import { defineChart } from '../testing/chart.ts';
import { limitedMachine, type LimitedOrder } from './limited.machine.ts';
import { isGuest, isMember, VISITORS } from './samples.ts';

const ticket: LimitedOrder = { item: 'ticket', showId: 1, price: 50, key: 'k' };
const seated = ['seat.holding', 'seat.watching'] as const;

export default defineChart(limitedMachine, {
  title: 'A ticket show',
  area: 'shows',
  side: 'client',
  talksTo: {
    API: 'Buys the ticket or the recording',
    limitedShow: 'Says how it stands',
    toasts: 'Says how it went',
    modals: 'Opens the login',
  },

  inputs: VISITORS,
  events: {
    'limited.open': {
      ticket: { order: ticket },
      recording: { order: { ...ticket, item: 'recording', price: 20 } },
    },
    'limited.ended': { calledOff: { outcome: 'never_started' }, early: { outcome: 'cut_short' } },
  },
  calls: {
    hearLimited: {
      words: 'Listen to the room',
      sends: ['ticket.held', 'show.started', 'ticket.gone', 'limited.ended'],
    },
    holdPage: { words: 'Put off any reload of the page' },
    buy: { words: 'Buy it', errors: { short: spendRefusals.not_enough_tokens() } },
  },
  view: ({ isGuest: guest, order, error }) => [guest, order?.item, error !== undefined],
  words: {
    'limited.open': 'The visitor presses "Buy ticket" or "Buy recording"',
    'limited.confirm': 'The member agrees to the price',
    'limited.close': 'The member closes the dialog',
    'ticket.held': 'The viewer has a ticket for a coming show',
    'show.started': 'The viewer has a ticket, and the show is on',
    'ticket.gone': 'The viewer has no ticket any more',
    'limited.ended': 'The show ends, or is called off',
  },
  guards: { isGuest: 'the visitor is a guest' },
  effects: {
    askToLogIn: 'Ask them to log in',
    announceInChat: 'Mark the start in the chat',
    toastBought: 'Say that it is bought',
    toastEnded: 'Say how it ended, and whether the ticket is refunded',
  },
  money: ['buy'],

  states: {
    '*': { runs: 'hearLimited' },
    'seat.outside': {},
    'seat.holding': { shows: 'holding' },
    'seat.watching': { shows: 'watching', runs: 'holdPage' },
    'purchase.closed': {},
    'purchase.confirming': { shows: 'asking' },
    'purchase.paying': { shows: ['asking', 'busy'], runs: 'buy' },
  },
  rules: {
    'A guest gets a login prompt': [
      { when: 'start', then: ['seat.outside', 'purchase.closed'] },
      {
        given: 'purchase.closed',
        when: 'limited.open',
        if: isGuest,
        then: 'same',
        does: 'askToLogIn',
      },
    ],
    'A member buys after seeing the price, and a retry is the same order': [
      {
        given: 'purchase.closed',
        when: 'limited.open',
        if: isMember,
        then: 'purchase.confirming',
        does: [],
      },
      {
        given: 'purchase.confirming',
        when: ['limited.close', 'limited.ended'],
        then: 'purchase.closed',
      },
      {
        given: 'purchase.confirming',
        when: 'limited.confirm',
        then: 'purchase.paying',
        does: 'buy',
        check: ({ did, before }) => did('buy', before.order),
      },
      {
        when: 'buy.error',
        then: 'purchase.confirming',
        check: ({ before, context, event }) =>
          context.order === before.order && context.error === event.error,
      },
      {
        when: 'buy.done',
        then: 'purchase.closed',
        check: ({ did, before }) => did('toastBought', { item: before.order?.item }),
      },
    ],
    'A holder is in the show once it is on': [
      { given: 'seat.outside', when: 'ticket.held', then: 'seat.holding' },
      {
        given: ['seat.outside', 'seat.holding'],
        when: 'show.started',
        then: 'seat.watching',
        does: 'announceInChat',
      },
    ],
    'The end returns its viewers to public, and tells only them': [
      {
        given: seated,
        when: 'limited.ended',
        then: 'seat.outside',
        check: ({ did, event }) => did('toastEnded', { outcome: event.outcome as string }),
      },
      { given: 'seat.outside', when: 'limited.ended', then: 'seat.outside', does: [] },
      { given: seated, when: 'ticket.gone', then: 'seat.outside', does: [] },
    ],
  },
  invariants: {
    'A guest never buys': ({ input, count }) => input !== 'guest' || count('buy') === 0,
  },
});
