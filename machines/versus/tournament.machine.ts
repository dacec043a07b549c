import { assign, setup } from 'xstate';
import { CHECK_IN_MINUTES, pairsOf, RESULT_SECONDS } from '#protocol/versus/rules.ts';
import { effect } from '../unbound.ts';

export interface TournamentContext {
  startsAtMs: number;
  round: number;
  /** Who is still in, the best seed first. Empty before the start. */
  aliveIds: number[];
  undecided: number;
  deadlineMs: number | null;
}

export type TournamentEvent =
  /** `readyIds` are the entrants who are live in public, in the order in which they entered. */
  | { type: 'deadline.passed'; readyIds: number[]; nowMs: number }
  | { type: 'battle.decided'; loserId: number; nowMs: number }
  | { type: 'tournament.cancel' };

const isOverdue = ({ deadlineMs }: TournamentContext, event: TournamentEvent): boolean =>
  'nowMs' in event && deadlineMs !== null && event.nowMs >= deadlineMs;

/** Runs on the server, as pure steps on the tournament's row. */
export const tournamentMachine = setup({
  types: {
    input: {} as { startsAtMs: number },
    context: {} as TournamentContext,
    events: {} as TournamentEvent,
  },
  guards: {
    isOverdue: ({ context, event }) => isOverdue(context, event),
    canStart: ({ context, event }) =>
      isOverdue(context, event) && 'readyIds' in event && event.readyIds.length >= 2,
    isFinal: ({ context }) => context.aliveIds.length === 2,
    isLastOfRound: ({ context }) => context.undecided === 1,
  },
  actions: {
    eliminate: assign(({ context, event }) => ({
      aliveIds: context.aliveIds.filter((id) => !('loserId' in event) || id !== event.loserId),
      undecided: context.undecided - 1,
    })),
    clearDeadline: assign({ deadlineMs: null }),
    announce: effect<'starting' | 'running'>(),
    tellRooms: effect(),
    startBattles: effect<{ pairs: [number, number][] }>(),
    stopBattles: effect(),
  },
}).createMachine({
  id: 'tournament',
  description: 'Single elimination among the entrants who are live at the start.',
  context: ({ input: { startsAtMs } }) => ({
    ...{ startsAtMs, round: 0, aliveIds: [], undecided: 0 },
    deadlineMs: startsAtMs - CHECK_IN_MINUTES * 60_000,
  }),
  initial: 'scheduled',
  on: { 'tournament.cancel': '.cancelled' },
  states: {
    scheduled: {
      description: 'Models may enter and withdraw.',
      on: { 'deadline.passed': { guard: 'isOverdue', target: 'starting' } },
    },
    starting: {
      description: 'Five minutes to go live. The entrants take no new privates or invitations.',
      entry: [
        // After an outage that swallowed the start, the entrants still get their five minutes.
        assign({
          deadlineMs: ({ context: { startsAtMs }, event }) =>
            'nowMs' in event && event.nowMs >= startsAtMs
              ? event.nowMs + CHECK_IN_MINUTES * 60_000
              : startsAtMs,
        }),
        { type: 'announce', params: 'starting' },
        'tellRooms',
      ],
      on: {
        'deadline.passed': [
          {
            guard: 'canStart',
            target: 'running',
            actions: assign({ aliveIds: ({ event }) => event.readyIds }),
          },
          { guard: 'isOverdue', target: 'cancelled', description: 'Fewer than two are live.' },
        ],
      },
    },
    running: {
      description: 'Whoever loses is out, and takes privates again.',
      initial: 'battling',
      states: {
        battling: {
          description: 'All battles of a round run at once. The best seeds get any byes.',
          entry: [
            assign(({ context: { round, aliveIds } }) => ({
              round: round + 1,
              undecided: pairsOf(aliveIds).length,
              deadlineMs: null,
            })),
            {
              type: 'startBattles',
              params: ({ context }) => ({ pairs: pairsOf(context.aliveIds) }),
            },
            { type: 'announce', params: 'running' },
            'tellRooms',
          ],
          on: {
            'battle.decided': [
              { guard: 'isFinal', target: '#tournament.finished', actions: 'eliminate' },
              {
                guard: 'isLastOfRound',
                target: 'resting',
                actions: [
                  'eliminate',
                  assign({ deadlineMs: ({ event }) => event.nowMs + RESULT_SECONDS * 1000 }),
                  'tellRooms',
                ],
              },
              { actions: ['eliminate', 'tellRooms'] },
            ],
          },
        },
        resting: {
          description: 'The last result of the round is on show.',
          on: { 'deadline.passed': { guard: 'isOverdue', target: 'battling' } },
        },
      },
    },
    finished: { description: 'One model is left.', type: 'final', entry: 'tellRooms' },
    cancelled: {
      description: 'It has no winner.',
      type: 'final',
      entry: ['clearDeadline', 'stopBattles', 'tellRooms'],
    },
  },
});
