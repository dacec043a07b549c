import { assign, enqueueActions, setup } from 'xstate';
import type { Battle, BattleState } from '#protocol/versus/records.ts';
import { unbound, unboundActivity } from '../unbound.ts';

export interface VersusContext {
  battle: BattleState | null;
  modelList: Battle['modelList'] | null;
  error: unknown;
}

export type VersusEvent =
  | { type: 'battle.told'; battle: BattleState }
  /** The socket has joined anew, the opponent's picture was refused, or the viewer retries. */
  | { type: 'battle.recheck' };

/** One battle, as a room or a console shows it. */
export const versusMachine = setup({
  types: {
    context: {} as VersusContext,
    events: {} as VersusEvent,
    tags: {} as 'failed' | 'scoring' | 'decided' | 'over',
  },
  actors: { hearBattle: unboundActivity(), loadBattle: unbound<Battle | null>() },
  guards: {
    isNews: ({ context, event }) =>
      event.type === 'battle.told' && event.battle.version >= (context.battle?.version ?? 0),
    isCountdown: ({ context }) => context.battle?.phase === 'countdown',
    isRound: ({ context }) => context.battle?.phase === 'round',
    isResult: ({ context }) => context.battle?.phase === 'result',
  },
  actions: {
    takeAnswer: enqueueActions(({ enqueue }, { battle }: { battle: Battle | null }) => {
      enqueue.assign({ modelList: battle?.modelList ?? null, error: null });
      if (battle) enqueue.raise({ type: 'battle.told', battle });
    }),
  },
}).createMachine({
  id: 'versus',
  description: 'The server keeps the score and the time. This shows the newest word of them.',
  context: { battle: null, modelList: null, error: null },
  invoke: { id: 'hearBattle', src: 'hearBattle' },
  type: 'parallel',
  states: {
    models: {
      description: 'Events name nobody, so the two models are asked for.',
      initial: 'loading',
      on: { 'battle.recheck': '.loading' },
      states: {
        loading: {
          description: 'What was known stays on screen.',
          invoke: {
            id: 'loadBattle',
            src: 'loadBattle',
            onDone: {
              target: 'known',
              actions: { type: 'takeAnswer', params: ({ event }) => ({ battle: event.output }) },
            },
            onError: { target: 'failed', actions: assign({ error: ({ event }) => event.error }) },
          },
        },
        known: { description: 'An opponent whom the viewer may not know has no name.' },
        failed: { description: 'The viewer is told why, and may try again.', tags: 'failed' },
      },
    },
    phase: {
      description: 'An answer that an event has overtaken changes nothing.',
      initial: 'unknown',
      on: {
        'battle.told': {
          guard: 'isNews',
          target: '.sorting',
          actions: assign({ battle: ({ event }) => event.battle }),
        },
      },
      states: {
        unknown: { description: 'Nothing has been heard yet.' },
        sorting: {
          description: 'The server has said where the battle stands.',
          always: [
            { guard: 'isCountdown', target: 'countdown' },
            { guard: 'isRound', target: 'round' },
            { guard: 'isResult', target: 'result' },
            { target: 'over' },
          ],
        },
        countdown: { description: 'The round is about to start.' },
        round: { description: 'Tips move the score.', tags: 'scoring' },
        result: { description: 'It says who won, and why.', tags: 'decided' },
        over: { description: 'The room goes back to one picture.', tags: 'over' },
      },
    },
  },
});
