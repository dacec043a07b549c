import { defineChart, SKIP } from '../testing/chart.ts';
import { tournamentMachine, type TournamentContext } from './tournament.machine.ts';

const START_MS = 3_600_000;
const FIVE = [1, 2, 3, 4, 5];

const due =
  (readyIds: number[], offsetMs = 0) =>
  ({ deadlineMs }: TournamentContext) => ({ readyIds, nowMs: (deadlineMs ?? 0) + offsetMs });

export default defineChart(tournamentMachine, {
  title: 'A versus tournament',
  area: 'versus',
  side: 'server',
  talksTo: { battle: 'Plays each pairing', tournamentNotice: 'Hears that it starts and runs' },
  starts: ['battle'],

  inputs: { scheduled: { startsAtMs: START_MS } },
  events: {
    'deadline.passed': {
      early: due(FIVE, -1),
      five: due(FIVE),
      two: due([1, 2]),
      one: due([1]),
      afterOutage: due(FIVE, 600_000),
    },
    'battle.decided': {
      worstSeed: ({ aliveIds }) =>
        aliveIds.length > 1 ? { loserId: aliveIds.at(-1) ?? 0, nowMs: 2 * START_MS } : SKIP,
    },
  },
  view: ({ round, aliveIds, undecided }) => [round, aliveIds, undecided],
  words: {
    'deadline.passed': 'The clock is checked',
    'battle.decided': 'A battle has its winner',
    'tournament.cancel': 'An admin calls it off',
  },
  guards: {
    isOverdue: 'the time has come',
    canStart: 'the time has come, and two or more are live',
    isFinal: 'only two were left',
    isLastOfRound: 'the round has no other battle to wait for',
  },
  effects: {
    announce: 'Tell the whole site who takes part',
    tellRooms: 'Tell each entrant’s room whether it is still in',
    startBattles: 'Start the battles of the round',
    stopBattles: 'End its battles without a winner',
  },

  states: {
    scheduled: { check: ({ context }) => context.deadlineMs === START_MS - 300_000 },
    starting: { check: ({ count }) => count('announce') === 1 && count('startBattles') === 0 },
    'running.battling': { check: ({ context }) => context.undecided > 0 },
    'running.resting': { check: ({ context }) => context.deadlineMs === 2 * START_MS + 20_000 },
    finished: { check: ({ context, did }) => context.aliveIds.length === 1 && did('tellRooms') },
    cancelled: { check: ({ context, did }) => context.deadlineMs === null && did('tellRooms') },
  },
  rules: {
    'Nothing happens before its time': [
      { when: 'start', then: 'scheduled', does: [] },
      { when: 'deadline.passed:early', then: 'same', does: [] },
      { given: 'running.battling', when: 'deadline.passed', then: 'same', does: [] },
    ],
    'Entrants get five minutes to go live, even after an outage': [
      {
        given: 'scheduled',
        when: 'deadline.passed:five',
        then: 'starting',
        check: ({ context, did }) => context.deadlineMs === START_MS && did('announce', 'starting'),
      },
      {
        given: 'scheduled',
        when: 'deadline.passed:afterOutage',
        then: 'starting',
        check: ({ context, event }) => context.deadlineMs === Number(event.nowMs) + 300_000,
      },
    ],
    'It starts with those who are live, if they are at least two. The best seeds get the byes': [
      {
        given: 'starting',
        when: 'deadline.passed:five',
        then: 'running.battling',
        check: ({ all, did }) =>
          JSON.stringify(all('startBattles')) === '[{"pairs":[[4,5]]}]' &&
          did('announce', 'running'),
      },
      { given: 'starting', when: 'deadline.passed:two', then: 'running.battling' },
      { given: 'starting', when: 'deadline.passed:one', then: 'cancelled', never: 'startBattles' },
    ],
    'A round waits for all its battles, and the last model left is the champion': [
      {
        given: 'running.battling',
        when: 'battle.decided',
        if: ({ before }) => before.undecided > 1,
        then: 'same',
        does: 'tellRooms',
      },
      {
        given: 'running.battling',
        when: 'battle.decided',
        if: ({ before }) => before.undecided === 1 && before.aliveIds.length > 2,
        then: 'running.resting',
        does: 'tellRooms',
      },
      {
        given: 'running.battling',
        when: 'battle.decided',
        if: ({ before }) => before.aliveIds.length === 2,
        then: 'finished',
      },
      {
        given: 'running.resting',
        when: 'deadline.passed:five',
        then: 'running.battling',
        does: 'startBattles',
        check: ({ context }) => context.undecided * 2 === context.aliveIds.length,
      },
    ],
    'It can be called off until it is over': {
      given: ['scheduled', 'starting', 'running'],
      when: 'tournament.cancel',
      then: 'cancelled',
      does: 'stopBattles',
    },
  },
  invariants: {
    'Whoever loses is out for good': ({ was, before, context, event }) =>
      !was('running') ||
      context.aliveIds.every(
        (id) => before.aliveIds.includes(id) && (was('running.resting') || id !== event.loserId),
      ),
  },
});
