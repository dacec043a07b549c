import { assign, setup } from 'xstate';
import type { Ending } from '#protocol/versus/records.ts';
import {
  AWAY_SECONDS,
  COUNTDOWN_SECONDS,
  INVITE_SECONDS,
  RESULT_SECONDS,
  ROUND_SECONDS,
} from '#protocol/versus/rules.ts';
import { effect } from '../unbound.ts';

/** 0 is the inviter, or the better seed. */
export type Side = 0 | 1;
export type Both<Value> = [Value, Value];

export interface BattleContext {
  isTournament: boolean;
  round: number;
  scores: Both<number>;
  /** Who is ahead, or was first to reach a level score. */
  leader: Side;
  wins: Both<number>;
  awaySinceMs: Both<number | null>;
  wantsRematch: Both<boolean>;
  result: { winner: Side | null; reason: Ending } | null;
  /** When the present state runs out of time. */
  deadlineMs: number;
}

export type BattleEvent =
  | { type: 'invite.accept' | 'invite.decline' | 'battle.stop' | 'deadline.passed'; nowMs: number }
  | { type: 'tips.received'; side: Side; tokens: number; nowMs: number }
  | { type: 'presence.changed'; away: Both<boolean>; nowMs: number }
  | { type: 'rematch.choose'; side: Side; isWanted: boolean; nowMs: number }
  | { type: 'round.giveUp'; side: Side; nowMs: number };

export const otherSide = (side: Side): Side => (side === 0 ? 1 : 0);

const withOne = <Value>(both: Both<Value>, side: Side, value: Value): Both<Value> =>
  side === 0 ? [value, both[1]] : [both[0], value];

/** While both are away, the later one's time counts. */
function dropsAtMs({ awaySinceMs }: BattleContext): number {
  const times = awaySinceMs.filter((since) => since !== null);
  return times.length > 0 ? Math.max(...times) + AWAY_SECONDS * 1000 : Infinity;
}

/** From this moment on, `deadline.passed` may mean something. */
export const dueAtMs = (context: BattleContext): number =>
  Math.min(context.deadlineMs, dropsAtMs(context));

function resultOf(context: BattleContext, event: BattleEvent): BattleContext['result'] {
  const { scores, leader, awaySinceMs, isTournament } = context;
  if (event.type === 'round.giveUp') return { winner: otherSide(event.side), reason: 'gave_up' };
  // Someone has to go on to a tournament's next round.
  const onLevelTerms = isTournament ? leader : null;
  if (context.deadlineMs <= dropsAtMs(context))
    return { winner: scores[0] === scores[1] ? onLevelTerms : leader, reason: 'time' };
  const present = awaySinceMs.indexOf(null) as Side | -1;
  return present === -1
    ? { winner: onLevelTerms, reason: 'abandoned' }
    : { winner: present, reason: 'dropped' };
}

const update = { type: 'tellRooms', params: 'update' } as const;

/** Runs on the server, as pure steps on the battle's row. */
export const battleMachine = setup({
  types: {
    input: {} as { isTournament: boolean; nowMs: number },
    context: {} as BattleContext,
    events: {} as BattleEvent,
  },
  guards: {
    isOverdue: ({ context, event }) => event.nowMs >= context.deadlineMs,
    isInTime: ({ context, event }) => event.nowMs < context.deadlineMs,
    isRoundOver: ({ context, event }) => event.nowMs >= dueAtMs(context),
    isFriendly: ({ context }) => !context.isTournament,
    isRematchDue: ({ context, event }) =>
      event.nowMs >= context.deadlineMs &&
      context.wantsRematch.every(Boolean) &&
      context.awaySinceMs.every((since) => since === null),
  },
  actions: {
    allow: assign(({ event }, seconds: number) => ({ deadlineMs: event.nowMs + seconds * 1000 })),
    clearBoard: assign(({ context }) => ({
      ...{ round: context.round + 1, result: null },
      ...{ scores: [0, 0] as Both<number>, leader: 0 as const },
    })),
    decide: assign(({ context, event }) => {
      const result = resultOf(context, event);
      const winner = result?.winner ?? null;
      const { wins, wantsRematch } = context;
      return {
        result,
        wins: winner === null ? wins : withOne(wins, winner, wins[winner] + 1),
        wantsRematch: 'side' in event ? withOne(wantsRematch, event.side, false) : wantsRematch,
      };
    }),
    invite: effect(),
    reject: effect<'declined' | 'expired' | 'withdrawn'>(),
    joinRooms: effect(),
    partRooms: effect(),
    tellRooms: effect<'started' | 'update' | 'ended'>(),
    recordResult: effect(),
  },
}).createMachine({
  id: 'battle',
  description: 'Two models compete for tips, in rounds of five minutes. Each keeps their own.',
  context: ({ input: { isTournament, nowMs } }) => ({
    isTournament,
    round: 0,
    scores: [0, 0],
    leader: 0,
    wins: [0, 0],
    awaySinceMs: [null, null],
    wantsRematch: [false, false],
    result: null,
    deadlineMs: nowMs + INVITE_SECONDS * 1000,
  }),
  initial: 'invited',
  states: {
    invited: {
      description: 'The invited model has a minute. A tournament accepts for its entrants at once.',
      entry: 'invite',
      on: {
        'invite.accept': { guard: 'isInTime', target: 'joined' },
        'invite.decline': { target: 'rejected', actions: { type: 'reject', params: 'declined' } },
        'battle.stop': { target: 'rejected', actions: { type: 'reject', params: 'withdrawn' } },
        'deadline.passed': {
          guard: 'isOverdue',
          target: 'rejected',
          actions: { type: 'reject', params: 'expired' },
        },
      },
    },
    joined: {
      description: 'Each room shows both pictures, the score and the shared chat.',
      entry: 'joinRooms',
      initial: 'countdown',
      on: {
        'presence.changed': {
          actions: [
            assign({
              awaySinceMs: ({ context, event }) =>
                context.awaySinceMs.map((since, side) =>
                  event.away[side] ? (since ?? event.nowMs) : null,
                ) as Both<number | null>,
            }),
            update,
          ],
        },
        'rematch.choose': {
          guard: 'isFriendly',
          actions: [
            assign({
              wantsRematch: ({ context, event }) =>
                withOne(context.wantsRematch, event.side, event.isWanted),
            }),
            update,
          ],
        },
        'battle.stop': {
          description: 'A tournament needs one of the two, or has been called off.',
          target: 'closed',
          actions: assign({
            result: ({ context }) => context.result ?? { winner: null, reason: 'called_off' },
          }),
        },
      },
      states: {
        countdown: {
          description: 'Ten seconds, for the other picture to load. Tips do not count yet.',
          entry: ['clearBoard', { type: 'allow', params: COUNTDOWN_SECONDS }, update],
          on: {
            'deadline.passed': { guard: 'isOverdue', target: 'round' },
            'round.giveUp': 'result',
          },
        },
        round: {
          description: 'Each public tip counts. A minute without a public picture loses the round.',
          entry: [
            { type: 'allow', params: ROUND_SECONDS },
            { type: 'tellRooms', params: 'started' },
          ],
          on: {
            'tips.received': {
              guard: 'isInTime',
              actions: [
                assign(({ context: { scores, leader }, event: { side, tokens } }) => ({
                  scores: withOne(scores, side, scores[side] + tokens),
                  leader: scores[side] + tokens > scores[otherSide(side)] ? side : leader,
                })),
                update,
              ],
            },
            'deadline.passed': { guard: 'isRoundOver', target: 'result' },
            'round.giveUp': { guard: 'isInTime', target: 'result' },
          },
        },
        result: {
          description: 'Both rooms see who won, and why. Another round follows if both want one.',
          entry: [
            'decide',
            { type: 'allow', params: RESULT_SECONDS },
            { type: 'tellRooms', params: 'ended' },
            'recordResult',
          ],
          on: {
            'deadline.passed': [
              { guard: 'isRematchDue', target: 'countdown' },
              { guard: 'isOverdue', target: '#battle.closed' },
            ],
          },
        },
      },
    },
    rejected: { description: 'The invitation came to nothing.', type: 'final' },
    closed: {
      description: 'Each room is by itself again.',
      type: 'final',
      entry: [update, 'partRooms'],
    },
  },
});
