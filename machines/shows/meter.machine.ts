import { assign, setup } from 'xstate';
import {
  costOfTicks,
  PAUSE,
  SILENCE_SECONDS,
  TICK_SECONDS,
  type ShowEnd,
  type Tariff,
} from '#protocol/shows/ticks.ts';
import { effect } from '../unbound.ts';

const TICK_MS = TICK_SECONDS * 1000;
/** Reports come once a second. Video delivered further past a tick's end than this is free. */
const CARRY_MS = 2000;

export interface MeterTerms {
  tariff: Tariff;
  /** The minimum, which is held at the start. */
  prepaidTicks: number;
  /** A tip that is paid with the first paid picture. */
  fee: number;
  /** A preview before anything is held. */
  freeMs: number;
  /** Whether a viewer who leaves early pays the rest of the minimum. */
  keepsMinimum: boolean;
}

export interface MeterContext extends MeterTerms {
  /** Ticks and tokens charged so far. The tokens include the fee. */
  ticks: number;
  tokens: number;
  /** The last hold, which is named after its first tick. */
  hold: { firstTick: number; lastTick: number; tokens: number };
  /** It stays true once the meter has ended, if the end closed that hold. */
  hasOpenHold: boolean;
  /** How much video had been delivered when the present tick began. */
  tickStartMs: number;
  pauses: number;
  reason: ShowEnd | null;
}

export type MeterEvent =
  | { type: 'video.delivered'; deliveredMs: number }
  | { type: 'hold.placed' }
  | { type: 'hold.refused' }
  | { type: 'meter.pause' }
  | { type: 'meter.resume' }
  | { type: 'meter.stop'; reason: ShowEnd; deliveredMs: number };

/** The total once so many ticks are paid. */
export const owedAfter = ({ fee, tariff }: MeterTerms, ticks: number): number =>
  fee + costOfTicks(tariff, ticks);

/** How much video must have been delivered for the chart to have something to do. */
export function dueMsOf(state: string, { freeMs, tickStartMs }: MeterContext): number | null {
  if (state === 'free') return freeMs;
  if (state === 'waiting') return tickStartMs + 1;
  return state === 'running' ? tickStartMs + TICK_MS : null;
}

type Facts = { context: MeterContext; event: MeterEvent };

const deliveredOf = (event: MeterEvent): number => ('deliveredMs' in event ? event.deliveredMs : 0);
const isDue = (state: string, { context, event }: Facts): boolean =>
  deliveredOf(event) >= (dueMsOf(state, context) ?? Infinity);
const isBecause = ({ event }: Facts, ...reasons: ShowEnd[]): boolean =>
  event.type === 'meter.stop' && reasons.includes(event.reason);

/** Charges everything up to a tick, out of the open hold. */
function chargeThrough<Type extends string>(type: Type, tickOf: (context: MeterContext) => number) {
  const params = ({ context }: Facts) => ({
    firstTick: context.hold.firstTick,
    ticks: tickOf(context),
    tokens: owedAfter(context, tickOf(context)) - context.tokens,
  });
  return [
    { type, params },
    { type: 'count', params },
  ] as const;
}

const chargeTick = chargeThrough('chargeTicks', ({ ticks }) => ticks + 1);
const closeHold = { type: 'closeHold', params: ({ context }: Facts) => context.hold } as const;
const waitFor = (seconds: number) => ({ type: 'setDeadline', params: { seconds } }) as const;
const stopWithHold = [
  {
    guard: 'owesMinimum',
    target: 'ended',
    actions: [...chargeThrough('chargeTicks', ({ prepaidTicks }) => prepaidTicks), closeHold],
  },
  { guard: 'leavesStartedTick', target: 'ended', actions: [...chargeTick, closeHold] },
  { target: 'ended', actions: closeHold },
] as const;

type Charge = { firstTick: number; ticks: number; tokens: number };

/** Runs on the server, as pure steps. Only the media server's reports move it forward. */
export const meterMachine = setup({
  types: { input: {} as MeterTerms, context: {} as MeterContext, events: {} as MeterEvent },
  guards: {
    hasNoPreview: ({ context }) => context.freeMs === 0,
    isPreviewOver: (facts) => isDue('free', facts),
    hasPicture: (facts) => isDue('waiting', facts),
    isTickOver: (facts) => isDue('running', facts),
    isPrepaidTickOver: (facts) =>
      isDue('running', facts) && facts.context.hold.lastTick > facts.context.ticks + 1,
    isFirstHold: ({ context }) => context.ticks === 0,
    mayPause: ({ context }) => context.pauses < PAUSE.times,
    owesMinimum: (facts) =>
      facts.context.keepsMinimum &&
      facts.context.prepaidTicks > facts.context.ticks &&
      isBecause(facts, 'user_ended', 'user_left'),
    leavesStartedTick: (facts) => isBecause(facts, 'user_ended') && isDue('waiting', facts),
  },
  actions: {
    placeHold: effect<MeterContext['hold']>(),
    chargeFee: effect<Charge>(),
    chargeTicks: effect<Charge>(),
    closeHold: effect<MeterContext['hold']>(),
    setDeadline: effect<{ seconds: number }>(),
    count: assign(({ context }, { ticks, tokens }: Charge) => ({
      ticks,
      tokens: context.tokens + tokens,
    })),
    planHold: assign(({ context }) => {
      const lastTick = Math.max(context.ticks + 1, context.prepaidTicks);
      const tokens = owedAfter(context, lastTick) - context.tokens;
      return { hold: { firstTick: context.ticks + 1, lastTick, tokens }, hasOpenHold: false };
    }),
    keepHold: assign({ hasOpenHold: true }),
    startFirstTick: assign({ tickStartMs: ({ event }) => deliveredOf(event) }),
    startNextTick: assign({
      tickStartMs: ({ context, event }) =>
        Math.max(context.tickStartMs + TICK_MS, deliveredOf(event) - CARRY_MS),
    }),
    countPause: assign({ pauses: ({ context }) => context.pauses + 1 }),
    keepReason: assign({ reason: ({ event }) => ('reason' in event ? event.reason : null) }),
  },
}).createMachine({
  id: 'meter',
  description: 'Bills one viewer for video, ten delivered seconds at a time.',
  context: ({ input }) => ({
    ...input,
    ...{ ticks: 0, tokens: 0, tickStartMs: 0, pauses: 0, reason: null },
    hold: { firstTick: 0, lastTick: 0, tokens: 0 },
    hasOpenHold: false,
  }),
  initial: 'free',
  states: {
    free: {
      description: 'A preview. Nothing is held or charged.',
      always: { guard: 'hasNoPreview', target: 'funding' },
      on: {
        'video.delivered': { guard: 'isPreviewOver', target: 'funding', actions: 'startFirstTick' },
        'meter.stop': 'ended',
      },
    },
    funding: {
      description: 'The next tick is set aside, or at first the starting tip and the minimum.',
      entry: ['planHold', { type: 'placeHold', params: ({ context }) => context.hold }],
      on: {
        'hold.placed': [
          { guard: 'isFirstHold', target: 'waiting', actions: 'keepHold' },
          { target: 'running', actions: 'keepHold' },
        ],
        'hold.refused': 'short',
      },
    },
    waiting: {
      description: 'No paid picture has reached the viewer. If none does, everything goes back.',
      on: {
        'video.delivered': {
          guard: 'hasPicture',
          target: 'running',
          actions: chargeThrough('chargeFee', () => 0),
        },
        'meter.stop': { target: 'ended', actions: closeHold },
      },
    },
    running: {
      description:
        'A tick is charged once it has been delivered. Leaving pays the started tick, and any other ending returns it.',
      on: {
        'video.delivered': [
          { guard: 'isPrepaidTickOver', actions: [...chargeTick, 'startNextTick'] },
          {
            guard: 'isTickOver',
            target: 'funding',
            actions: [...chargeTick, 'startNextTick', closeHold],
          },
        ],
        'meter.pause': {
          guard: 'mayPause',
          target: 'paused',
          actions: ['countPause', waitFor(PAUSE.seconds)],
        },
        'meter.stop': stopWithHold,
      },
    },
    paused: {
      description:
        'The viewer is buying tokens. For up to two minutes there is no video or charge.',
      on: {
        'meter.resume': { target: 'running', actions: waitFor(SILENCE_SECONDS) },
        'meter.stop': stopWithHold,
      },
    },
    short: {
      description: 'The viewer cannot pay for the next tick, so the show is ended at once.',
      entry: waitFor(0),
      on: { 'meter.stop': 'ended' },
    },
    ended: { description: 'Nothing is held any more.', type: 'final', entry: 'keepReason' },
  },
});
