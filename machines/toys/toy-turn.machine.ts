import { assign, setup } from 'xstate';
import type { Steering, TurnEnd, TurnTerms } from '#protocol/toys/rules.ts';
import { effect, unboundActivity } from '../unbound.ts';

export interface TurnReceipt {
  reason: TurnEnd;
  tokens: number;
  returned: number;
}

export type ToyTurnEvent =
  | { type: 'turn.open'; isPrivateOnly: boolean }
  | { type: 'turn.confirm'; terms: TurnTerms }
  | { type: 'turn.steer'; steering: Steering }
  | { type: 'turn.close' | 'turn.leave' | 'cruise.toggle' }
  | { type: 'turn.joined' | 'turn.started' | 'socket.dropped' | 'socket.joined' }
  | { type: 'turn.refused'; error: unknown }
  | { type: 'turn.ended'; receipt: TurnReceipt };

const base = setup({
  types: {
    input: {} as { isGuest: boolean },
    context: {} as { isGuest: boolean; error: unknown },
    events: {} as ToyTurnEvent,
    tags: {} as 'explaining' | 'asking' | 'busy' | 'waiting' | 'controlling' | 'cruising',
  },
  actors: { hearTurn: unboundActivity(), holdPage: unboundActivity() },
  guards: {
    isGuest: ({ context }) => context.isGuest,
    isPrivateOnly: ({ event }) => event.type === 'turn.open' && event.isPrivateOnly,
  },
  delays: { patience: 10_000 },
  actions: {
    askToLogIn: effect(),
    join: effect<TurnTerms>(),
    leave: effect(),
    steer: effect<Steering>(),
    setCruise: effect<{ isOn: boolean }>(),
    toastReceipt: effect<TurnReceipt>(),
    toastNoAnswer: effect(),
    forgetError: assign({ error: undefined }),
  },
});

const toastReceipt = {
  type: 'toastReceipt',
  params: ({ event }: { event: { receipt: TurnReceipt } }) => event.receipt,
} as const;

export const toyTurnMachine = base.createMachine({
  id: 'toyTurn',
  description: 'A viewer buys a turn at the controls of the room’s toy.',
  context: ({ input }) => ({ ...input, error: undefined }),
  invoke: { id: 'hearTurn', src: 'hearTurn' },
  on: { 'turn.ended': { actions: toastReceipt } },
  initial: 'idle',
  states: {
    idle: {
      description: 'The viewer has no turn.',
      on: {
        'turn.open': [
          { guard: 'isPrivateOnly', target: 'explaining' },
          { guard: 'isGuest', actions: 'askToLogIn' },
          { target: 'choosing', actions: 'forgetError' },
        ],
      },
    },
    explaining: {
      description: 'A dialog says that control comes with a private.',
      tags: 'explaining',
      on: { 'turn.close': 'idle' },
    },
    choosing: {
      description: 'The viewer picks a length, with its price in view.',
      tags: 'asking',
      on: {
        'turn.close': 'idle',
        'turn.confirm': {
          target: 'joining',
          actions: ['forgetError', { type: 'join', params: ({ event }) => event.terms }],
        },
      },
    },
    joining: {
      description: 'The server holds the tokens, or says why not.',
      tags: ['asking', 'busy'],
      on: {
        'turn.joined': 'queued',
        'turn.refused': {
          target: 'choosing',
          actions: assign({ error: ({ event }) => event.error }),
        },
      },
      after: { patience: { target: 'idle', actions: ['leave', 'toastNoAnswer'] } },
    },
    queued: {
      description: 'The viewer may give up at any time, and pays only for the time used.',
      invoke: { id: 'holdPage', src: 'holdPage' },
      on: {
        'turn.leave': { target: 'idle', actions: 'leave' },
        'turn.ended': { target: 'idle', actions: toastReceipt },
        'socket.dropped': 'cutOff',
      },
      initial: 'waiting',
      states: {
        waiting: {
          description: 'Tips and earlier turns go first.',
          tags: 'waiting',
          on: { 'turn.started': 'controlling' },
        },
        controlling: {
          description: 'The viewer sets the strength and the pattern.',
          tags: 'controlling',
          on: {
            'turn.steer': { actions: { type: 'steer', params: ({ event }) => event.steering } },
          },
          initial: 'manual',
          states: {
            manual: {
              description: 'Each command lasts a few seconds.',
              on: {
                'cruise.toggle': {
                  target: 'cruising',
                  actions: { type: 'setCruise', params: { isOn: true } },
                },
              },
            },
            cruising: {
              description: 'The last command lasts for the rest of the turn.',
              tags: 'cruising',
              on: {
                'cruise.toggle': {
                  target: 'manual',
                  actions: { type: 'setCruise', params: { isOn: false } },
                },
              },
            },
          },
        },
      },
    },
    cutOff: {
      description: 'A turn ends with its socket. In case the server has not noticed, we tell it.',
      on: { 'socket.joined': { target: 'idle', actions: 'leave' } },
    },
  },
});
