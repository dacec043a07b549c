import { defineChart, SKIP } from '../testing/chart.ts';
import { meterMachine, type MeterContext } from './meter.machine.ts';

// At 10 tokens a minute, the first ticks come to 1, 3, 5 and 6 tokens in all.
const TOTALS = [0, 1, 3, 5, 6];
const plain = {
  ...{ tariff: { pricePerMinute: 10 }, prepaidTicks: 0 },
  ...{ fee: 0, freeMs: 0, keepsMinimum: false },
};
const into =
  (ms: number) =>
  ({ tickStartMs, ticks }: MeterContext) =>
    ticks < 3 ? { deliveredMs: tickStartMs + ms } : SKIP;
const stop =
  (reason: 'user_ended' | 'user_left' | 'unpublish', ms: number) =>
  ({ tickStartMs }: MeterContext) => ({ reason, deliveredMs: tickStartMs + ms });
const sum = (charges: { tokens: number }[]): number =>
  charges.reduce((total, { tokens }) => total + tokens, 0);
const isInMinimum = ({ before }: { before: MeterContext }): boolean =>
  before.keepsMinimum && before.ticks < before.prepaidTicks;
const isOtherwise = (premise: { before: MeterContext }): boolean => !isInMinimum(premise);
const held = ['running', 'paused'] as const;

export default defineChart(meterMachine, {
  title: 'Billing by the tick',
  area: 'shows',
  side: 'server',
  talksTo: { 'Media server': 'Reports the video delivered', Ledger: 'Holds and charges' },

  inputs: {
    plain,
    withMinimum: { ...plain, prepaidTicks: 2, fee: 20 },
    keptMinimum: { ...plain, prepaidTicks: 2, keepsMinimum: true },
    withPreview: { ...plain, freeMs: 10_000, fee: 20 },
  },
  events: {
    'video.delivered': { nothing: into(0), some: into(9999), tick: into(10_000) },
    'meter.stop': {
      leaves: stop('user_ended', 1),
      leavesAtOnce: stop('user_ended', 0),
      vanishes: stop('user_left', 9000),
      freezes: stop('unpublish', 9000),
    },
  },
  view: ({ ticks, tokens, pauses, prepaidTicks, keepsMinimum, freeMs, reason }) => [
    ...[ticks, tokens, pauses, prepaidTicks, keepsMinimum, freeMs, reason],
  ],
  words: {
    'video.delivered': 'The media server reports video sent',
    'hold.placed': 'The ledger sets the tokens aside',
    'hold.refused': 'The ledger refuses',
    'meter.pause': 'The viewer goes to a checkout',
    'meter.resume': 'The viewer is back, or two minutes have passed',
    'meter.stop': 'The show ends',
  },
  guards: {
    hasNoPreview: 'there is no free preview',
    isPreviewOver: 'the preview has been delivered',
    hasPicture: 'any paid video has been delivered',
    isTickOver: 'ten seconds have been delivered',
    isPrepaidTickOver: 'ten seconds have been delivered, and the next ten are prepaid',
    isFirstHold: 'no tick has been charged yet',
    mayPause: 'it has been paused fewer than three times',
    owesMinimum: 'the viewer leaves within a minimum that models keep',
    leavesStartedTick: 'the viewer ends it within a tick',
  },
  effects: {
    placeHold: 'Set tokens aside',
    chargeFee: 'Charge the starting tip',
    chargeTicks: 'Charge for the video',
    closeHold: 'Return the rest of the hold',
    setDeadline: 'Set the next deadline',
  },
  money: ['placeHold', 'chargeFee', 'chargeTicks', 'closeHold'],

  states: {
    free: { check: ({ count }) => count('placeHold') === 0 },
    funding: { check: ({ count }) => count('placeHold') === count('closeHold') + 1 },
    waiting: { check: ({ context }) => context.tokens === 0 },
    running: { check: ({ context }) => context.hold.lastTick > context.ticks },
    paused: { check: ({ all }) => all('setDeadline').at(-1)?.seconds === 120 },
    short: { check: ({ all }) => all('setDeadline').at(-1)?.seconds === 0 },
    ended: { check: ({ context, event }) => context.reason === event.reason },
  },
  rules: {
    'The starting tip and the minimum, or one tick, are held before any paid video': [
      {
        when: 'start',
        if: ({ input }) => input !== 'withPreview',
        then: 'funding',
        does: 'placeHold',
        check: ({ did, input }) =>
          did('placeHold', { tokens: { plain: 1, withMinimum: 23, keptMinimum: 3 }[input] }),
      },
      {
        given: 'funding',
        when: 'hold.placed',
        if: ({ before }) => before.ticks === 0,
        then: 'waiting',
        does: [],
      },
      { given: 'waiting', when: 'video.delivered:nothing', then: 'same', does: [] },
      {
        given: 'waiting',
        when: ['video.delivered:some', 'video.delivered:tick'],
        then: 'running',
        does: 'chargeFee',
        check: ({ did, context }) => did('chargeFee', { tokens: context.fee }),
      },
    ],
    'A preview is free': [
      { when: 'start', if: ({ input }) => input === 'withPreview', then: 'free', does: [] },
      { given: 'free', when: 'video.delivered:some', then: 'same', does: [] },
      { given: 'free', when: 'video.delivered:tick', then: 'funding', does: 'placeHold' },
      { given: 'free', when: 'meter.stop', then: 'ended', does: [] },
    ],
    'A tick is charged once delivered, and the next is held': [
      { given: 'running', when: 'video.delivered:some', then: 'same', does: [] },
      {
        given: 'running',
        when: 'video.delivered:tick',
        if: ({ before }) => before.ticks + 1 < before.prepaidTicks,
        then: 'running',
        does: 'chargeTicks',
        never: 'placeHold',
      },
      {
        given: 'running',
        when: 'video.delivered:tick',
        if: ({ before }) => before.ticks + 1 >= before.prepaidTicks,
        then: 'funding',
        does: ['chargeTicks', 'closeHold', 'placeHold'],
      },
      {
        given: 'funding',
        when: 'hold.placed',
        if: ({ before }) => before.ticks > 0,
        then: 'running',
        does: [],
      },
    ],
    'A show ends before a tick that the viewer cannot pay': [
      { given: 'funding', when: 'hold.refused', then: 'short' },
      { given: 'short', when: 'meter.stop', then: 'ended', does: [] },
    ],
    'Leaving pays the started tick, and a failure returns it': [
      {
        given: held,
        when: 'meter.stop:leaves',
        if: isOtherwise,
        then: 'ended',
        does: ['chargeTicks', 'closeHold'],
        check: ({ before, context }) => context.ticks === before.ticks + 1,
      },
      {
        given: held,
        when: ['meter.stop:leavesAtOnce', 'meter.stop:vanishes'],
        if: isOtherwise,
        then: 'ended',
        does: 'closeHold',
        never: 'chargeTicks',
      },
      {
        given: held,
        when: 'meter.stop:freezes',
        then: 'ended',
        does: 'closeHold',
        never: 'chargeTicks',
      },
    ],
    'A show that delivers nothing returns the starting tip too': {
      given: 'waiting',
      when: 'meter.stop',
      then: 'ended',
      does: 'closeHold',
      check: ({ context }) => context.tokens === 0,
    },
    'Where models keep the minimum, a viewer who leaves pays all of it': {
      given: held,
      when: ['meter.stop:leaves', 'meter.stop:leavesAtOnce', 'meter.stop:vanishes'],
      if: isInMinimum,
      then: 'ended',
      does: ['chargeTicks', 'closeHold'],
      check: ({ context }) => context.tokens === 3,
    },
    'A checkout pauses billing, three times at most': [
      {
        given: 'running',
        when: 'meter.pause',
        if: ({ before }) => before.pauses < 3,
        then: 'paused',
      },
      {
        given: 'running',
        when: 'meter.pause',
        if: ({ before }) => before.pauses === 3,
        then: 'same',
      },
      { given: 'paused', when: 'video.delivered', then: 'same', does: [] },
      {
        given: 'paused',
        when: 'meter.resume',
        then: 'running',
        check: ({ did }) => did('setDeadline', { seconds: 30 }),
      },
    ],
  },
  invariants: {
    'After n ticks the total is n times the price over six, rounded down': ({ all, context }) =>
      sum(all('chargeTicks')) === TOTALS[context.ticks],
    'Nothing is charged that was not held': ({ all }) =>
      sum([...all<{ tokens: number }>('chargeTicks'), ...all<{ tokens: number }>('chargeFee')]) <=
      sum(all('placeHold')),
    'The starting tip is charged at most once': ({ count }) => count('chargeFee') <= 1,
  },
});
