import { defineChart, SKIP } from '../testing/chart.ts';
import { battleMachine, type BattleContext, type Both, type Side } from './battle.machine.ts';

const inTime = ({ deadlineMs }: BattleContext) => ({ nowMs: deadlineMs - 1 });
const late = ({ deadlineMs }: BattleContext) => ({ nowMs: deadlineMs });

const awayTimes = ({ awaySinceMs }: BattleContext): number[] =>
  awaySinceMs.filter((since) => since !== null);
/** A minute after the last of those who are away has left, if that comes before the deadline. */
function minuteAwayMs(context: BattleContext): number | undefined {
  const ms = Math.max(...awayTimes(context)) + 60_000;
  return Number.isFinite(ms) && ms < context.deadlineMs ? ms : undefined;
}
const isDropping = (context: BattleContext): boolean => minuteAwayMs(context) !== undefined;
const leadOf = ({ scores }: BattleContext): number => scores[0] - scores[1];

const tip = (side: Side) => (context: BattleContext) =>
  context.scores[side] >= 20 ? SKIP : { ...inTime(context), side, tokens: 10 };
const presence = (away: Both<boolean>, msLeft: number) => (context: BattleContext) => ({
  away,
  nowMs: context.deadlineMs - msLeft,
});
const wish = (side: Side, isWanted: boolean) => ({ side, isWanted, nowMs: 0 });

const hasResult = (context: BattleContext, winner: Side | null, reason: string): boolean =>
  context.result?.winner === winner && context.result.reason === reason;
const lasts = (context: BattleContext, event: object, seconds: number): boolean =>
  'nowMs' in event && context.deadlineMs - Number(event.nowMs) === seconds * 1000;
const isRematchOn = (context: BattleContext): boolean =>
  !context.wantsRematch.includes(false) && awayTimes(context).length === 0;

const ROUND_ENDS = ['deadline.passed:late', 'deadline.passed:minuteAway'];

export default defineChart(battleMachine, {
  title: 'A versus battle, on the server',
  area: 'versus',
  side: 'server',
  talksTo: { versus: 'Hears the score and the result', tournament: 'Hears who has lost' },

  inputs: {
    friendly: { isTournament: false, nowMs: 0 },
    tournament: { isTournament: true, nowMs: 0 },
  },
  events: {
    'invite.accept': { inTime, late },
    'invite.decline': { inTime },
    'battle.stop': { inTime },
    'deadline.passed': {
      early: (context) => ({ nowMs: (minuteAwayMs(context) ?? context.deadlineMs) - 1 }),
      minuteAway: (context) => {
        const nowMs = minuteAwayMs(context);
        return nowMs === undefined ? SKIP : { nowMs };
      },
      late,
    },
    'tips.received': {
      host: tip(0),
      guest: tip(1),
      late: (context) => ({ ...late(context), side: 1, tokens: 10 }),
    },
    'presence.changed': {
      guestLeaves: presence([false, true], 100_000),
      bothLeave: presence([true, true], 90_000),
      hostLeavesLate: presence([true, false], 5000),
      bothBack: presence([false, false], 1),
    },
    'rematch.choose': { host: wish(0, true), guest: wish(1, true), hostNot: wish(0, false) },
    'round.giveUp': {
      host: (context) => ({ ...inTime(context), side: 0 }),
      late: (context) => ({ ...late(context), side: 0 }),
    },
  },
  view: (context) => [
    context.isTournament,
    context.result ? 'decided' : [Math.sign(leadOf(context)), context.leader, isDropping(context)],
    context.awaySinceMs.map((since) => since !== null),
    context.wantsRematch,
  ],
  words: {
    'invite.accept': 'The invited model accepts',
    'invite.decline': 'The invited model declines',
    'battle.stop': 'The inviter withdraws, or a tournament steps in',
    'deadline.passed': 'The clock is checked',
    'tips.received': 'Public tips are paid in one of the rooms',
    'presence.changed': 'A public picture goes or comes back',
    'rematch.choose': 'A model says whether they want a rematch',
    'round.giveUp': 'A model gives up',
  },
  guards: {
    isOverdue: 'the time is up',
    isInTime: 'there is time left',
    isRoundOver: 'the time is up, or a model has been away for a minute',
    isFriendly: 'it is no part of a tournament',
    isRematchDue: 'the result has been shown, and both are live and want a rematch',
  },
  effects: {
    invite: 'Alert the invited model',
    reject: 'Tell both why there is no battle',
    joinRooms: 'Put the two rooms side by side',
    partRooms: 'Give each room its own stage back',
    tellRooms: 'Tell both rooms',
    recordResult: 'Count the win on the leaderboard and in the tournament',
  },

  states: {
    invited: { check: ({ context }) => context.deadlineMs === 60_000 },
    'joined.countdown': { check: ({ context }) => String(context.scores) === '0,0' },
    'joined.round': { check: ({ context }) => context.result === null },
    'joined.result': { check: ({ context }) => context.result !== null },
    rejected: { check: ({ count }) => count('reject') === 1 && count('joinRooms') === 0 },
    closed: { check: ({ context, did }) => context.result !== null && did('partRooms') },
  },
  rules: {
    'A battle needs both models to agree within a minute': [
      { when: 'start', then: 'invited', does: 'invite' },
      {
        given: 'invited',
        when: 'invite.accept:inTime',
        then: 'joined.countdown',
        does: 'joinRooms',
        check: ({ context, event }) => lasts(context, event, 10),
      },
      { given: 'invited', when: 'invite.accept:late', then: 'same', does: [] },
      ...(
        [
          ['invite.decline', 'declined'],
          ['battle.stop', 'withdrawn'],
          ['deadline.passed:late', 'expired'],
        ] as const
      ).map(([when, reason]) => ({
        ...({ given: 'invited', when, then: 'rejected' } as const),
        check: ({ all }: { all: (name: string) => unknown[] }) => all('reject')[0] === reason,
      })),
    ],
    'Nothing ends before its time': { when: 'deadline.passed:early', then: 'same', does: [] },
    'A round lasts five minutes': {
      given: 'joined.countdown',
      when: 'deadline.passed:late',
      then: 'joined.round',
      check: ({ context, event, did }) => lasts(context, event, 300) && did('tellRooms', 'started'),
    },
    'Only tips within the round count, and only for their own side': [
      {
        given: 'joined.round',
        when: ['tips.received:host', 'tips.received:guest'],
        then: 'same',
        does: 'tellRooms',
        check: ({ before, context, event }) =>
          context.scores.every(
            (score, side) => score - (before.scores[side] ?? 0) === (side === event.side ? 10 : 0),
          ) && context.leader === (leadOf(context) === 0 ? before.leader : +(leadOf(context) < 0)),
      },
      { given: 'joined.round', when: 'tips.received:late', then: 'same', does: [] },
      {
        given: ['invited', 'joined.countdown', 'joined.result'],
        when: 'tips.received',
        then: 'same',
        does: [],
      },
    ],
    'The most tokens wins. A tie is a draw, or in a tournament goes to the first to get there': {
      given: 'joined.round',
      when: 'deadline.passed:late',
      if: ({ before }) => !isDropping(before),
      then: 'joined.result',
      check: ({ before, context, event, did }) => {
        const onTie = before.isTournament ? before.leader : null;
        const winner = leadOf(before) === 0 ? onTie : leadOf(before) > 0 ? 0 : 1;
        const isTold = did('tellRooms', 'ended') && lasts(context, event, 20);
        return isTold && hasResult(context, winner, 'time');
      },
    },
    'A minute away loses the round, whatever the score': [
      {
        given: 'joined',
        when: 'presence.changed',
        then: 'same',
        does: 'tellRooms',
        check: ({ before, context, event }) =>
          (event.away as boolean[]).every(
            (isAway, side) =>
              context.awaySinceMs[side] ===
              (isAway ? (before.awaySinceMs[side] ?? event.nowMs) : null),
          ),
      },
      {
        given: 'joined.round',
        when: ROUND_ENDS,
        if: ({ before }) => isDropping(before) && awayTimes(before).length === 1,
        then: 'joined.result',
        check: ({ before, context }) =>
          hasResult(context, before.awaySinceMs[0] === null ? 0 : 1, 'dropped'),
      },
    ],
    'If both stay away nobody wins, except that a tournament goes by the score': {
      given: 'joined.round',
      when: ROUND_ENDS,
      if: ({ before }) => isDropping(before) && awayTimes(before).length === 2,
      then: 'joined.result',
      check: ({ before, context }) =>
        hasResult(context, before.isTournament ? before.leader : null, 'abandoned'),
    },
    'Giving up hands over the round, and is a no to a rematch': [
      {
        given: ['joined.countdown', 'joined.round'],
        when: 'round.giveUp:host',
        then: 'joined.result',
        check: ({ before, context }) =>
          hasResult(context, 1, 'gave_up') &&
          context.wins[1] === before.wins[1] + 1 &&
          !context.wantsRematch[0],
      },
      { given: 'joined.round', when: 'round.giveUp:late', then: 'same', does: [] },
    ],
    'A rematch needs both, and a tournament has none': [
      {
        given: 'joined',
        when: 'rematch.choose',
        if: ({ input }) => input === 'friendly',
        then: 'same',
        check: ({ context, event }) => context.wantsRematch[event.side as Side] === event.isWanted,
      },
      { when: 'rematch.choose', if: ({ input }) => input === 'tournament', then: 'same', does: [] },
      {
        given: 'joined.result',
        when: 'deadline.passed:late',
        if: ({ before }) => isRematchOn(before),
        then: 'joined.countdown',
        check: ({ before, context }) => context.round === before.round + 1,
      },
      {
        given: 'joined.result',
        when: 'deadline.passed:late',
        if: ({ before }) => !isRematchOn(before),
        then: 'closed',
      },
    ],
    'A battle that is called off keeps a result that it has, and otherwise has no winner': {
      given: 'joined',
      when: 'battle.stop',
      then: 'closed',
      never: 'recordResult',
      check: ({ before, context }) =>
        before.result ? context.result === before.result : hasResult(context, null, 'called_off'),
    },
  },
  invariants: {
    'Each round is counted at most once': ({ context, count }) =>
      count('recordResult') <= context.round &&
      context.wins[0] + context.wins[1] <= count('recordResult'),
    'A tournament battle that is played out has a winner': ({ is, context }) =>
      !is('joined.result') || !context.isTournament || context.result?.winner !== null,
  },
});
