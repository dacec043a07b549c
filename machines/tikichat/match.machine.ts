import { assign, setup } from 'xstate';
import { effect } from '../unbound.ts';

export const CONNECT_WITHIN_MS = 20_000;

export interface MatchContext {
  /** Whose pictures have reached the server. */
  arrivedIds: number[];
  deadline: number | null;
}

export type MatchEvent =
  | { type: 'camera.arrived'; userId: number }
  | { type: 'match.ended' }
  | { type: 'deadline.passed' };

/** Runs on the server, as pure steps. */
export const matchMachine = setup({
  types: { input: {} as { nowMs: number }, context: {} as MatchContext, events: {} as MatchEvent },
  guards: {
    isNewPicture: ({ context, event }) =>
      event.type === 'camera.arrived' && !context.arrivedIds.includes(event.userId),
    seeEachOther: ({ context }) => context.arrivedIds.length === 2,
  },
  actions: {
    introduce: effect(),
    showPictures: effect(),
    separate: effect(),
    clearDeadline: assign({ deadline: null }),
  },
}).createMachine({
  id: 'match',
  description: 'Two strangers on camera, from being paired until either leaves.',
  context: ({ input }) => ({ arrivedIds: [], deadline: input.nowMs + CONNECT_WITHIN_MS }),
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
        'deadline.passed': 'over',
        'match.ended': 'over',
      },
    },
    talking: {
      description: 'Each receives the other’s picture.',
      entry: ['clearDeadline', 'showPictures'],
      on: { 'match.ended': 'over' },
    },
    over: {
      description: 'Both cameras are cut.',
      type: 'final',
      entry: ['clearDeadline', 'separate'],
    },
  },
});
