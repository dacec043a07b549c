import { assign, setup } from 'xstate';
import type { SplitTerms } from '#protocol/shows/prices.ts';
import { SPLIT_MINUTES } from '#protocol/shows/rules.ts';
import { effect } from '../unbound.ts';

/** How long the room is shown how a split ended, before another can begin. */
const OUTCOME_MS = 8000;

export interface SplitPoolContext {
  terms: SplitTerms;
  splitterIds: number[];
  deadlineMs: number | null;
}

export type SplitPoolEvent = { nowMs: number } & (
  { type: 'split.join'; userId: number } | { type: 'room.closed' | 'deadline.passed' }
);

const holdShare = {
  type: 'holdShare',
  params: ({ context }: { context: SplitPoolContext }) => ({
    userId: context.splitterIds.at(-1) ?? 0,
  }),
} as const;

/** Runs on the server, as pure steps. */
export const splitPoolMachine = setup({
  types: {
    input: {} as { terms: SplitTerms; userId: number; nowMs: number },
    context: {} as SplitPoolContext,
    events: {} as SplitPoolEvent,
  },
  guards: {
    isNewcomer: ({ context, event }) =>
      'userId' in event && !context.splitterIds.includes(event.userId),
    isFull: ({ context }) => context.splitterIds.length === context.terms.target_splitters,
    isOverdue: ({ context, event }) => event.nowMs >= (context.deadlineMs ?? Infinity),
  },
  actions: {
    holdShare: effect<{ userId: number }>(),
    payShares: effect(),
    returnShares: effect(),
    addSplitter: assign({
      splitterIds: ({ context: { splitterIds }, event }) =>
        'userId' in event ? [...splitterIds, event.userId] : splitterIds,
    }),
    showOutcome: assign({ deadlineMs: ({ event }) => event.nowMs + OUTCOME_MS }),
    stopWaiting: assign({ deadlineMs: null }),
  },
}).createMachine({
  id: 'splitPool',
  description: 'Viewers pool one tip. Either every share is paid, or none is.',
  context: ({ input: { terms, userId, nowMs } }) => ({
    terms,
    splitterIds: [userId],
    deadlineMs: nowMs + SPLIT_MINUTES * 60_000,
  }),
  initial: 'proposed',
  states: {
    proposed: {
      description: 'Shares are held for up to five minutes, while places are left.',
      entry: holdShare,
      always: { guard: 'isFull', target: 'success' },
      on: {
        'split.join': { guard: 'isNewcomer', actions: ['addSplitter', holdShare] },
        'room.closed': { description: 'The room went private or offline.', target: 'canceled' },
        'deadline.passed': { guard: 'isOverdue', target: 'canceled' },
      },
    },
    success: {
      description: 'Every share has become a tip.',
      entry: ['payShares', 'showOutcome'],
      on: { 'deadline.passed': { guard: 'isOverdue', target: 'over' } },
    },
    canceled: {
      description: 'Every share has gone back.',
      entry: ['returnShares', 'showOutcome'],
      on: { 'deadline.passed': { guard: 'isOverdue', target: 'over' } },
    },
    over: { description: 'Another split may begin.', type: 'final', entry: 'stopWaiting' },
  },
});
