import { assign, setup } from 'xstate';
import type { ViewerMode } from '#protocol/room/records.ts';
import type { Receipt } from '#protocol/shows/records.ts';
import { RATING_STAY_SECONDS, RATING_TOKENS } from '#protocol/shows/rules.ts';
import { unboundActivity } from '../unbound.ts';

const DAY_MS = 86_400_000;

export interface RatingPromptContext {
  /** Which show the dialog is about. */
  mode: 'private' | 'limited';
  /** From when on a stay in the ticket show is long enough. */
  longEnoughAtMs: number;
  receipt: Receipt | undefined;
}

export type RatingPromptEvent =
  | { type: 'mode.changed'; mode: ViewerMode; nowMs: number; refundMinutes: number }
  | { type: 'receipt.issued'; receipt: Receipt }
  | { type: 'prompt.close' };

/** Whether a member who leaves a room is reminded to rate it. */
export const isReminderDue = (visit: {
  recentSpend: number;
  hasRatedToday: boolean;
  sinceReminderMs: number;
}): boolean =>
  visit.recentSpend >= RATING_TOKENS && !visit.hasRatedToday && visit.sinceReminderMs >= DAY_MS;

const isIn =
  (mode: ViewerMode) =>
  ({ event }: { event: RatingPromptEvent }): boolean =>
    'mode' in event && event.mode === mode;

const enterShow = [
  { guard: 'isPrivate', target: 'inPrivate' },
  { guard: 'isLimited', target: 'inLimited' },
] as const;

/** It runs for a logged-in viewer who is not the broadcaster. */
export const ratingPromptMachine = setup({
  types: {
    context: {} as RatingPromptContext,
    events: {} as RatingPromptEvent,
    tags: {} as 'asking',
  },
  actors: { hearModes: unboundActivity() },
  guards: {
    isPublic: isIn('public'),
    isPrivate: isIn('private'),
    isLimited: isIn('limited'),
    isPublicAfterLongStay: (facts) =>
      isIn('public')(facts) &&
      'nowMs' in facts.event &&
      facts.event.nowMs >= facts.context.longEnoughAtMs,
  },
  actions: {
    stampTime: assign(({ event }) => {
      if (event.type !== 'mode.changed') return {};
      const seconds = Math.max(RATING_STAY_SECONDS, event.refundMinutes * 60);
      return {
        mode: 'limited' as const,
        longEnoughAtMs: event.nowMs + seconds * 1000,
        receipt: undefined,
      };
    }),
  },
}).createMachine({
  id: 'ratingPrompt',
  description: 'What a viewer is shown after a show: the receipt of a private, and a rating.',
  context: { mode: 'private', longEnoughAtMs: 0, receipt: undefined },
  invoke: { id: 'hearModes', src: 'hearModes' },
  initial: 'public',
  states: {
    public: { description: 'There is nothing to rate.', on: { 'mode.changed': enterShow } },
    inPrivate: {
      description: 'The viewer is in a private.',
      entry: assign({ mode: 'private', receipt: undefined }),
      on: {
        'receipt.issued': { actions: assign({ receipt: ({ event }) => event.receipt }) },
        'mode.changed': { guard: 'isPublic', target: 'asking' },
      },
    },
    inLimited: {
      description: 'A stay counts from two minutes, or from the refund window if that is longer.',
      entry: 'stampTime',
      on: {
        'mode.changed': [
          { guard: 'isPublicAfterLongStay', target: 'asking' },
          { guard: 'isPublic', target: 'public' },
        ],
      },
    },
    asking: {
      description: 'The dialog is open.',
      tags: 'asking',
      on: { 'prompt.close': 'public', 'mode.changed': enterShow },
    },
  },
});
