import { assign, setup } from 'xstate';
import { DECIDING_SECONDS, FREE_SECONDS } from '#protocol/match/speed-date.ts';
import { effect } from '../unbound.ts';

export const CONNECT_WITHIN_MS = 20_000;

export interface MatchContext {
  /** A speed date is timed, and a Tikichat is not. */
  isTimed: boolean;
  /** Whose pictures have reached the server. */
  arrivedIds: number[];
  deadline: number | null;
  /** It ended by turning into a private. */
  isAccepted: boolean;
}

export type MatchEvent =
  | { type: 'camera.arrived'; userId: number; nowMs: number }
  | { type: 'camera.lost' }
  | { type: 'private.accepted' }
  | { type: 'match.ended' }
  | { type: 'deadline.passed'; nowMs: number };

/** Runs on the server, as pure steps. */
export const matchMachine = setup({
  types: {
    input: {} as { nowMs: number; isTimed: boolean },
    context: {} as MatchContext,
    events: {} as MatchEvent,
  },
  guards: {
    isNewPicture: ({ context, event }) =>
      event.type === 'camera.arrived' && !context.arrivedIds.includes(event.userId),
    seeEachOther: ({ context }) => context.arrivedIds.length === 2,
    isTimed: ({ context }) => context.isTimed,
  },
  actions: {
    introduce: effect(),
    showPictures: effect(),
    hidePictures: effect(),
    separate: effect(),
    startTimer: assign(({ context, event }, { seconds }: { seconds: number }) => ({
      deadline: context.isTimed && 'nowMs' in event ? event.nowMs + seconds * 1000 : null,
    })),
    noteAccepted: assign({ isAccepted: true }),
  },
}).createMachine({
  id: 'match',
  description: 'Two strangers on camera, from being paired until either leaves.',
  context: ({ input: { nowMs, isTimed } }) => ({
    ...{ isTimed, isAccepted: false },
    ...{ arrivedIds: [], deadline: nowMs + CONNECT_WITHIN_MS },
  }),
  initial: 'connecting',
  states: {
    connecting: {
      description: 'Both send their cameras. Nobody gets to watch without being seen.',
      entry: 'introduce',
      always: { guard: 'seeEachOther', target: 'talking' },
      on: {
        'camera.arrived': {
          guard: 'isNewPicture',
          actions: assign({
            arrivedIds: ({ context, event }) => [...context.arrivedIds, event.userId],
          }),
        },
        'camera.lost': 'over',
        'deadline.passed': 'over',
        'match.ended': 'over',
      },
    },
    talking: {
      description: 'Each receives the other’s picture. A speed date’s free minute starts here.',
      entry: [{ type: 'startTimer', params: { seconds: FREE_SECONDS } }, 'showPictures'],
      on: {
        'deadline.passed': { guard: 'isTimed', target: 'deciding' },
        'private.accepted': { guard: 'isTimed', target: 'over', actions: 'noteAccepted' },
        'camera.lost': 'over',
        'match.ended': 'over',
      },
    },
    deciding: {
      description: 'The minute is up and the cameras are cut, but the private is still on offer.',
      entry: [{ type: 'startTimer', params: { seconds: DECIDING_SECONDS } }, 'hidePictures'],
      on: {
        'private.accepted': { target: 'over', actions: 'noteAccepted' },
        'deadline.passed': 'over',
        'match.ended': 'over',
      },
    },
    over: {
      description: 'Both cameras are cut.',
      type: 'final',
      entry: [assign({ deadline: null }), 'separate'],
    },
  },
});
