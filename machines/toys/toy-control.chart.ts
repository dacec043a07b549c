import { defineChart, SKIP } from '../testing/chart.ts';
import {
  toyControlMachine,
  type Settlement,
  type ToyControlContext,
  type Turn,
} from './toy-control.machine.ts';

type Before = { before: ToyControlContext };

const reaction = {
  name: 'ada',
  strength: 50,
  rotation: 0,
  pattern: 'steady',
  seconds: 10,
} as const;
const steering = { strength: 70, pattern: 'wave' } as const;
const now = { nowMs: 0 };
const STRANGER = { userId: 9, nowMs: 0 };
const IDLE = 'ready.idle';
const REACTING = 'ready.reacting';
const CONTROLLED = 'ready.controlled';
const MANUAL = 'ready.controlled.manual';
const CRUISING = 'ready.controlled.cruising';

const turnsIn = ({ controller, waiting }: ToyControlContext): Turn[] =>
  controller ? [controller, ...waiting] : waiting;
/** Twenty seconds before the end of the running turn. */
const late = ({ untilMs }: ToyControlContext) => ({ nowMs: (untilMs ?? 0) - 20_000 });
const byController = (context: ToyControlContext) =>
  context.controller ? { userId: context.controller.userId, ...late(context) } : SKIP;
const hasTip = ({ before }: Before): boolean => before.reactions.length > 0;
const hasOnlyTurn = (seen: Before): boolean => !hasTip(seen) && seen.before.waiting.length > 0;
const hasNothing = (seen: Before): boolean => !hasTip(seen) && !hasOnlyTurn(seen);

const NEXT = [
  { if: hasTip, then: REACTING },
  { if: hasOnlyTurn, then: MANUAL },
  { if: hasNothing, then: IDLE },
] as const;
const CUTS = [
  { when: 'device.stopped', then: 'stopped', reason: 'stopped' },
  { when: 'device.lost', then: 'unplugged', reason: 'disconnected' },
  { when: 'room.changed', then: IDLE, reason: 'room_changed' },
] as const;

export default defineChart(toyControlMachine, {
  title: 'Toy control, on the server',
  area: 'toys',
  side: 'server',
  talksTo: {
    Ledger: 'Holds, charges and returns a turn’s tokens',
    toyConsole: 'Sends heartbeats, and runs the toy',
    toyTurn: 'Hears how its turn stands',
  },

  events: {
    'device.ready': { now },
    'device.stopped': { late },
    'device.lost': { late },
    'room.changed': { late },
    'deadline.passed': { early: late, due: ({ untilMs }) => ({ nowMs: untilMs ?? 0 }) },
    'tips.reacted': {
      one: ({ reactions }) => (reactions.length > 0 ? SKIP : { reactions: [reaction], ...now }),
    },
    'turn.join': {
      next(context) {
        const userId = [1, 2].find((id) => turnsIn(context).every((turn) => turn.userId !== id));
        if (!userId) return SKIP;
        return {
          turn: { id: `${userId}`, userId, name: 'bo', minutes: 1, pricePerMinute: 60 },
          ...now,
        };
      },
    },
    'turn.leave': {
      controller: byController,
      waiting: ({ waiting: [turn] }) => (turn ? { userId: turn.userId, ...now } : SKIP),
      stranger: STRANGER,
    },
    'turn.steer': {
      controller(context) {
        const who = byController(context);
        return who === SKIP ? SKIP : { ...who, steering };
      },
      stranger: { ...STRANGER, steering },
    },
    'cruise.on': { controller: byController, stranger: STRANGER },
    'cruise.off': { controller: byController, stranger: STRANGER },
  },
  view: ({ reactions, waiting, controller, steering: { strength } }) => [
    ...[reactions.length, waiting.length],
    ...[controller !== null, strength],
  ],
  words: {
    'device.ready': 'A console has a toy',
    'device.stopped': 'The model presses Stop',
    'device.lost': 'The console or its toy is gone',
    'room.changed': 'The viewer mode or a toy app changes',
    'deadline.passed': 'The deadline is checked',
    'tips.reacted': 'An app turns tips into motions',
    'turn.join': 'A viewer buys a turn',
    'turn.leave': 'A viewer gives up a turn',
    'turn.steer': 'A viewer sends a command',
    'cruise.on': 'A viewer switches cruise control on',
    'cruise.off': 'A viewer switches cruise control off',
  },
  guards: {
    hasReaction: 'a tip waits',
    hasWaiting: 'a viewer waits',
    isOverdue: 'its time is up',
    isController: 'it is their turn',
    isWaiting: 'they are in the queue',
  },
  effects: {
    holdTokens: 'Hold the turn’s price',
    settle: 'Charge the time used, and return the rest',
    play: 'Tell the console what the toy does',
    announceTurn: 'Tell the viewer that it is their turn',
  },
  money: ['holdTokens', 'settle'],

  states: {
    unplugged: { check: ({ context }) => turnsIn(context).length === 0 },
    stopped: { check: ({ context }) => turnsIn(context).length === 0 },
    [IDLE]: { check: ({ context }) => context.untilMs === null },
    [REACTING]: { check: ({ all }) => all('play').at(-1)?.seconds === 10 },
    [MANUAL]: { check: ({ context }) => context.controller !== null },
    [CRUISING]: { check: ({ context }) => context.controller !== null },
  },
  rules: {
    'Nothing runs, and nothing is sold, until a console has a toy': [
      { when: 'start', then: 'unplugged' },
      {
        given: ['unplugged', 'stopped'],
        when: ['tips.reacted', 'turn.join'],
        then: 'same',
        does: [],
      },
      { given: ['unplugged', 'stopped'], when: 'device.ready', then: IDLE },
      { given: 'unplugged', when: 'device.stopped', then: 'stopped' },
      { given: 'stopped', when: 'device.lost', then: 'unplugged' },
    ],
    'The toy does one thing at a time': [
      { given: IDLE, when: 'tips.reacted', then: REACTING, does: 'play' },
      { given: IDLE, when: 'turn.join', then: MANUAL, does: ['holdTokens', 'announceTurn'] },
      { given: [REACTING, CONTROLLED], when: 'tips.reacted', then: 'same', does: [] },
      {
        given: [REACTING, CONTROLLED],
        when: 'turn.join',
        then: 'same',
        does: 'holdTokens',
        never: 'play',
      },
      { given: [REACTING, CONTROLLED], when: 'deadline.passed:early', then: 'same', does: [] },
    ],
    'Tips go before turns': NEXT.map((next) => ({
      given: REACTING,
      when: 'deadline.passed:due',
      ...next,
    })),
    'A turn costs the time that it lasted': [
      ...NEXT.flatMap((next) =>
        [
          { when: 'deadline.passed:due', usedMs: 60_000, reason: 'finished' },
          { when: 'turn.leave:controller', usedMs: 40_000, reason: 'left' },
        ].map(({ when, ...settled }) => ({
          ...({ given: CONTROLLED, when, ...next, does: 'settle' } as const),
          check: ({ did }: { did: (name: string, params: unknown) => boolean }) =>
            did('settle', settled),
        })),
      ),
      {
        given: 'ready',
        when: 'turn.leave:waiting',
        then: 'same',
        does: 'settle',
        check: ({ did }) => did('settle', { usedMs: 0 }),
      },
    ],
    'Only the viewer whose turn it is steers': [
      {
        given: 'ready',
        when: ['turn.steer', 'turn.leave', 'cruise.on', 'cruise.off'].map(
          (type) => `${type}:stranger`,
        ),
        then: 'same',
        does: [],
      },
      {
        given: MANUAL,
        when: 'turn.steer:controller',
        then: 'same',
        check: ({ did }) => did('play', { ...steering, seconds: 6 }),
      },
      { given: MANUAL, when: 'cruise.on:controller', then: CRUISING },
      {
        given: CRUISING,
        when: 'turn.steer:controller',
        then: 'same',
        check: ({ did }) => did('play', { ...steering, seconds: 20 }),
      },
      {
        given: CRUISING,
        when: 'cruise.off:controller',
        then: MANUAL,
        check: ({ all }) => all('play').at(-1) === null,
      },
    ],
    'Stop, a lost toy and any change of viewer mode empty the queue, and return unused time':
      CUTS.flatMap(({ reason, ...cut }) => [
        { given: 'ready', ...cut, if: ({ before }) => turnsIn(before).length === 0, does: 'play' },
        {
          ...{ given: 'ready', ...cut, does: ['settle', 'play'] },
          if: ({ before }) => turnsIn(before).length > 0,
          check: ({ before, did, context }) =>
            context.reactions.length === 0 &&
            turnsIn(before).every((turn) =>
              did('settle', { turn, reason, usedMs: turn === before.controller ? 40_000 : 0 }),
            ),
        },
      ]),
  },
  invariants: {
    'Every hold is still queued, or has been settled once': ({ count, context }) =>
      count('holdTokens') === count('settle') + turnsIn(context).length,
    'Nobody pays for more than they bought': ({ all }) =>
      all<Settlement>('settle').every(({ usedMs }) => usedMs <= 60_000),
    'A toy that is not ready is still': ({ is, all }) => is('ready') || !all('play').at(-1),
  },
});
