import type { Battle, BattleState } from '#protocol/versus/records.ts';
import { defineChart } from '../testing/chart.ts';
import { versusMachine, type VersusContext } from './versus.machine.ts';

const PHASES = ['countdown', 'round', 'result', 'closed'] as const;

const stateAt = (phase: BattleState['phase']): BattleState => ({
  ...{ id: 1, version: PHASES.indexOf(phase) + 1, phase, round: 1, secondsRemaining: 10 },
  ...{ scores: { own: 0, opponent: 0 }, wins: { own: 0, opponent: 0 } },
  ...{ away: { own: false, opponent: false }, autoRestart: { own: false, opponent: false } },
  ...{ result: null, tournament: null },
});
const ANSWER: Battle = {
  ...stateAt('round'),
  modelList: [{ username: 'ada', displayName: 'Ada', avatarUrl: null }, null],
};

const versionOf = ({ battle }: VersusContext): number => battle?.version ?? 0;

export default defineChart(versusMachine, {
  title: 'Watching a versus battle',
  area: 'versus',
  side: 'client',
  talksTo: { API: 'Names the two models', roomSocket: 'Brings the v3.versus events' },

  events: {
    'battle.told': Object.fromEntries(PHASES.map((phase) => [phase, { battle: stateAt(phase) }])),
  },
  calls: {
    hearBattle: { words: 'Listen to the room’s socket', sends: ['battle.told'] },
    loadBattle: { words: 'Ask for the battle', outputs: { round: ANSWER, gone: null } },
  },
  view: versionOf,
  words: {
    'battle.told': 'The server says where the battle stands',
    'battle.recheck': 'The socket joins anew, or the viewer retries',
  },
  guards: {
    isNews: 'it is no older than what is shown',
    isCountdown: 'the round is about to start',
    isRound: 'the round is on',
    isResult: 'the round is decided',
  },

  states: {
    '*': { runs: 'hearBattle' },
    'models.loading': { runs: 'loadBattle' },
    'models.known': { check: ({ context }) => context.error === null },
    'models.failed': { shows: 'failed' },
    'phase.unknown': { check: ({ context }) => context.battle === null },
    'phase.countdown': {},
    'phase.round': { shows: 'scoring' },
    'phase.result': { shows: 'decided' },
    'phase.over': { shows: 'over' },
  },
  deadEnds: { 'phase.over': 'The room stops the chart, and starts another for the next battle.' },
  rules: {
    'The models are asked for at first, and again on request': [
      { when: 'start', then: ['models.loading', 'phase.unknown'], does: 'loadBattle' },
      { when: 'battle.recheck', then: 'models.loading', does: 'loadBattle' },
      {
        when: 'loadBattle.done:round',
        then: 'models.known',
        check: ({ context }) => context.modelList?.[0].username === 'ada' && versionOf(context) > 1,
      },
      {
        when: 'loadBattle.done:gone',
        then: 'models.known',
        check: ({ context }) => context.modelList === null,
      },
      {
        when: 'loadBattle.error',
        then: 'models.failed',
        check: ({ context, event }) => context.error === event.error,
      },
    ],
    'The screen follows the server': PHASES.map((phase) => ({
      when: `battle.told:${phase}`,
      if: ({ before }) => versionOf(before) <= stateAt(phase).version,
      then: phase === 'closed' ? 'phase.over' : `phase.${phase}`,
      check: ({ context }) => context.battle?.phase === phase,
    })),
  },
  invariants: {
    'A late answer never turns the score back': ({ step, before, context }) =>
      step === 'start' || versionOf(context) >= versionOf(before),
  },
});
