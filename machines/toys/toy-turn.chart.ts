import { toyRefusals } from '#protocol/toys/refusals.ts';
import { isGuest, isMember, VISITORS } from '../shows/samples.ts';
import { defineChart } from '../testing/chart.ts';
import { toyTurnMachine } from './toy-turn.machine.ts';

const terms = { minutes: 2, pricePerMinute: 60 };
const steering = { strength: 70, pattern: 'wave' } as const;
const receipt = { reason: 'stopped', tokens: 30, returned: 90 } as const;
const MANUAL = 'queued.controlling.manual';
const CRUISING = 'queued.controlling.cruising';

export default defineChart(toyTurnMachine, {
  title: 'A viewer’s turn at the toy',
  area: 'toys',
  side: 'client',
  talksTo: {
    toyControl: 'Queues the turn, and takes its commands',
    toasts: 'Says what it cost',
    modals: 'Opens the login',
  },

  inputs: VISITORS,
  events: {
    'turn.open': { onSale: { isPrivateOnly: false }, privateOnly: { isPrivateOnly: true } },
    'turn.confirm': { twoMinutes: { terms } },
    'turn.steer': { wave: { steering } },
    'turn.refused': { full: { error: toyRefusals.toy_queue_full() } },
    'turn.ended': { stopped: { receipt } },
  },
  calls: {
    hearTurn: {
      words: 'Listen to the room’s socket',
      sends: [
        'turn.joined',
        'turn.refused',
        'turn.started',
        'turn.ended',
        'socket.dropped',
        'socket.joined',
      ],
    },
    holdPage: { words: 'Put off any reload of the page' },
  },
  view: ({ isGuest: guest, error }) => [guest, error !== undefined],
  words: {
    'turn.open': 'The visitor presses "Take control"',
    'turn.close': 'The visitor closes the dialog',
    'turn.confirm': 'The member agrees to the price',
    'turn.steer': 'The member sets a strength or a pattern',
    'cruise.toggle': 'The member switches cruise control',
    'turn.leave': 'The member gives up the turn',
    'turn.joined': 'The server has queued the turn',
    'turn.refused': 'The server refuses it',
    'turn.started': 'The turn begins',
    'turn.ended': 'The server has settled a turn',
    'socket.dropped': 'The room’s socket drops',
    'socket.joined': 'The room’s socket is back',
  },
  guards: { isGuest: 'the visitor is a guest', isPrivateOnly: 'it is offered only in a private' },
  delays: { patience: { words: '10 seconds', ms: 10_000 } },
  effects: {
    askToLogIn: 'Ask them to log in',
    join: 'Ask for the turn',
    leave: 'Give the turn up',
    steer: 'Send the command',
    setCruise: 'Set cruise control',
    toastReceipt: 'Say what was charged and returned',
    toastNoAnswer: 'Say that no answer came',
  },
  money: ['join'],

  states: {
    '*': { runs: 'hearTurn' },
    idle: {},
    explaining: { shows: 'explaining' },
    choosing: { shows: 'asking' },
    joining: { shows: ['asking', 'busy'] },
    queued: { runs: 'holdPage' },
    'queued.waiting': { shows: 'waiting' },
    [MANUAL]: { shows: 'controlling' },
    [CRUISING]: { shows: ['controlling', 'cruising'] },
    cutOff: {},
  },
  rules: {
    'A modal tells viewers that control is available in private': [
      { when: 'start', then: 'idle' },
      { given: 'idle', when: 'turn.open:privateOnly', then: 'explaining' },
      { given: ['explaining', 'choosing'], when: 'turn.close', then: 'idle', does: [] },
    ],
    'A member buys a turn at the price shown': [
      { given: 'idle', when: 'turn.open:onSale', if: isGuest, then: 'idle', does: 'askToLogIn' },
      {
        given: 'idle',
        when: 'turn.open:onSale',
        if: isMember,
        then: 'choosing',
        check: ({ context }) => context.error === undefined,
      },
      {
        given: 'choosing',
        when: 'turn.confirm',
        then: 'joining',
        does: 'join',
        check: ({ did }) => did('join', terms),
      },
      {
        given: 'joining',
        when: 'turn.refused',
        then: 'choosing',
        check: ({ context, event }) => context.error === event.error,
      },
      { given: 'joining', when: 'turn.joined', then: 'queued.waiting' },
    ],
    'Only a turn that has begun steers the toy': [
      { given: 'queued.waiting', when: ['turn.steer', 'cruise.toggle'], then: 'same', does: [] },
      { given: 'queued.waiting', when: 'turn.started', then: MANUAL },
      {
        given: 'queued.controlling',
        when: 'turn.steer',
        then: 'same',
        check: ({ did }) => did('steer', steering),
      },
      {
        given: MANUAL,
        when: 'cruise.toggle',
        then: CRUISING,
        check: ({ did }) => did('setCruise', { isOn: true }),
      },
      {
        given: CRUISING,
        when: 'cruise.toggle',
        then: MANUAL,
        check: ({ did }) => did('setCruise', { isOn: false }),
      },
    ],
    'Nobody is left paying for a turn that they cannot use': [
      { when: 'after:patience', then: 'idle', does: ['leave', 'toastNoAnswer'] },
      { given: 'queued', when: 'turn.leave', then: 'idle', does: 'leave' },
      { given: 'queued', when: 'socket.dropped', then: 'cutOff' },
      { given: 'cutOff', when: 'socket.joined', then: 'idle', does: 'leave' },
    ],
    'However it ends, the viewer is told what it cost': [
      {
        given: 'queued',
        when: 'turn.ended',
        then: 'idle',
        check: ({ did }) => did('toastReceipt', receipt),
      },
      {
        given: ['idle', 'explaining', 'choosing', 'joining', 'cutOff'],
        when: 'turn.ended',
        then: 'same',
        does: 'toastReceipt',
      },
    ],
  },
  invariants: { 'A guest buys nothing': (seen) => isMember(seen) || seen.count('join') === 0 },
});
