import { assign, setup } from 'xstate';
import type { TicketTerms } from '#protocol/shows/prices.ts';
import type { TicketOutcome } from '#protocol/shows/records.ts';
import { SILENCE_SECONDS } from '#protocol/shows/ticks.ts';
import { effect } from '../unbound.ts';

const MINUTE = 60_000;
const SALE_MS = 180 * MINUTE;
const RECORDING_MS = 24 * 60 * MINUTE;
const CHECK_MS = 2000;
/** A longer gap between two checks was an outage, and no more than this of it counts as video. */
const LONGEST_GAP_MS = 10_000;

export interface LimitedShowContext {
  terms: TicketTerms;
  /** How long the show's video has flowed. */
  deliveredMs: number;
  checkedAtMs: number;
  flowedAtMs: number;
  deadlineMs: number | null;
}

export type LimitedShowEvent = { nowMs: number; isFlowing: boolean } & (
  | { type: 'ticket.buy' | 'recording.buy' | 'holder.removed'; userId: number }
  | { type: 'show.start' | 'cut.confirmed' | 'show.end' | 'deadline.passed' }
  | { type: 'recording.made' | 'recording.failed' }
);

type Facts = { context: LimitedShowContext; event: LimitedShowEvent };

const holder = <Type extends string>(type: Type) => ({
  type,
  params: ({ event }: Facts) => ({ userId: 'userId' in event ? event.userId : 0 }),
});
const refundAll = (outcome: TicketOutcome) =>
  ({ type: 'refundTickets', params: { outcome } }) as const;
const waitFor = (ms: number | null) => ({ type: 'waitFor', params: { ms } }) as const;

/** Runs on the server, as pure steps. */
export const limitedShowMachine = setup({
  types: {
    input: {} as { terms: TicketTerms; nowMs: number },
    context: {} as LimitedShowContext,
    events: {} as LimitedShowEvent,
  },
  guards: {
    isLive: ({ event }) => event.isFlowing,
    isOverdue: ({ context, event }) => event.nowMs >= (context.deadlineMs ?? Infinity),
    isSilent: ({ context, event }) =>
      !event.isFlowing && event.nowMs - context.flowedAtMs >= SILENCE_SECONDS * 1000,
    isRecorded: ({ context }) => context.terms.recording_price > 0,
    isNotRecorded: ({ context }) => context.terms.recording_price === 0,
    isCutShort: ({ context }) => context.deliveredMs * 2 < context.terms.minutes * MINUTE,
  },
  actions: {
    holdTicket: effect<{ userId: number }>(),
    holdRecording: effect<{ userId: number }>(),
    admit: effect<{ userId: number }>(),
    refundHolder: effect<{ userId: number }>(),
    cutOutsiders: effect(),
    tellStarted: effect(),
    holdPicture: effect(),
    refundTickets: effect<{ outcome: TicketOutcome }>(),
    chargeTickets: effect<{ boughtByMs: number }>(),
    chargeRecordings: effect(),
    refundRecordings: effect(),
    waitFor: assign(({ event }, { ms }: { ms: number | null }) => ({
      deadlineMs: ms === null ? null : event.nowMs + ms,
    })),
    startClock: assign(({ event: { nowMs } }) => ({ checkedAtMs: nowMs, flowedAtMs: nowMs })),
    countVideo: assign(({ context, event: { nowMs, isFlowing } }) => ({
      checkedAtMs: nowMs,
      ...(isFlowing && {
        flowedAtMs: nowMs,
        deliveredMs: context.deliveredMs + Math.min(nowMs - context.checkedAtMs, LONGEST_GAP_MS),
      }),
    })),
  },
}).createMachine({
  id: 'limitedShow',
  description: 'One ticket show. What viewers pay is held until it is known what they got.',
  context: ({ input: { terms, nowMs } }) => ({
    ...{ terms, deliveredMs: 0, checkedAtMs: nowMs, flowedAtMs: nowMs },
    deadlineMs: nowMs + SALE_MS,
  }),
  initial: 'selling',
  states: {
    selling: {
      description: 'Tickets are on sale for up to three hours, and the room takes no privates.',
      on: {
        'ticket.buy': { actions: holder('holdTicket') },
        'holder.removed': { actions: holder('refundHolder') },
        'show.start': { guard: 'isLive', target: 'open' },
        'show.end': 'cancelled',
        'deadline.passed': { guard: 'isOverdue', target: 'cancelled' },
      },
    },
    open: {
      description: 'The picture and the holders’ chat lines are for them. Latecomers may buy in.',
      initial: 'starting',
      entry: ['cutOutsiders', waitFor(null)],
      exit: 'holdPicture',
      on: {
        'ticket.buy': { actions: [holder('holdTicket'), holder('admit')] },
        'holder.removed': { actions: holder('refundHolder') },
      },
      states: {
        starting: {
          description: 'Outsiders may still be getting the picture, so the model is not yet told.',
          on: { 'cut.confirmed': 'running', 'show.end': '#limitedShow.cancelled' },
        },
        running: {
          description: 'Time counts while video flows. After 30 seconds without, the show ends.',
          entry: ['startClock', waitFor(CHECK_MS), 'tellStarted'],
          on: {
            'recording.buy': { guard: 'isRecorded', actions: holder('holdRecording') },
            'deadline.passed': [
              { guard: 'isSilent', target: '#limitedShow.settling' },
              { actions: ['countVideo', waitFor(CHECK_MS)] },
            ],
            'show.end': { target: '#limitedShow.settling', actions: 'countVideo' },
          },
        },
      },
    },
    settling: {
      description: 'Under half the advertised time, all is refunded. So are the last tickets sold.',
      always: [
        { guard: 'isCutShort', target: 'closed', actions: refundAll('cut_short') },
        {
          target: 'delivered',
          actions: {
            type: 'chargeTickets',
            params: ({ context, event }) => ({
              boughtByMs: event.nowMs - context.terms.refund_joined_minute_before_end * MINUTE,
            }),
          },
        },
      ],
    },
    delivered: {
      description: 'A recording is charged once it has been made, and refunded after a day if not.',
      entry: waitFor(RECORDING_MS),
      always: { guard: 'isNotRecorded', target: 'closed' },
      on: {
        'recording.made': { target: 'closed', actions: 'chargeRecordings' },
        'recording.failed': { target: 'closed', actions: 'refundRecordings' },
        'deadline.passed': { guard: 'isOverdue', target: 'closed', actions: 'refundRecordings' },
      },
    },
    cancelled: {
      description: 'The show never started, and every ticket is refunded.',
      type: 'final',
      entry: [waitFor(null), refundAll('never_started')],
    },
    closed: { description: 'Nothing is held any more.', type: 'final', entry: waitFor(null) },
  },
});
