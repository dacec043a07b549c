import { assign, enqueueActions, setup } from 'xstate';
import type { Playing } from '#protocol/toys/records.ts';
import {
  NUDGE_SECONDS,
  type Steering,
  type TurnEnd,
  type TurnTerms,
} from '#protocol/toys/rules.ts';
import { effect } from '../unbound.ts';

export type Reaction = NonNullable<Playing>;

export interface Turn extends TurnTerms {
  /** It names the hold on the viewer's tokens. */
  id: string;
  userId: number;
  name: string;
}

export interface ToyControlContext {
  reactions: Reaction[];
  waiting: Turn[];
  controller: Turn | null;
  steering: Steering;
  /** When the running reaction or turn is over. */
  untilMs: number | null;
}

export type ToyHappening =
  | { type: 'device.ready' | 'device.stopped' | 'device.lost' }
  | { type: 'room.changed' | 'deadline.passed' }
  | { type: 'tips.reacted'; reactions: Reaction[] }
  | { type: 'turn.join'; turn: Turn }
  | { type: 'turn.leave'; userId: number }
  | { type: 'turn.steer'; userId: number; steering: Steering }
  | { type: 'cruise.on' | 'cruise.off'; userId: number };
export type ToyControlEvent = ToyHappening & { nowMs: number };

export interface Settlement {
  turn: Turn;
  usedMs: number;
  reason: TurnEnd;
}

export const NOTHING_QUEUED: ToyControlContext = {
  reactions: [],
  waiting: [],
  controller: null,
  steering: { strength: 0, pattern: 'steady' },
  untilMs: null,
};

function settlementOf(
  { controller: turn, untilMs }: ToyControlContext,
  nowMs: number,
  reason: TurnEnd,
): Settlement | null {
  return turn && { turn, reason, usedMs: turn.minutes * 60_000 - ((untilMs ?? 0) - nowMs) };
}

function steered(context: ToyControlContext, nowMs: number, atMostSeconds = Infinity): Playing {
  const { controller, steering, untilMs } = context;
  if (!controller || steering.strength === 0) return null;
  const seconds = Math.min(atMostSeconds, ((untilMs ?? 0) - nowMs) / 1000);
  return { ...steering, name: controller.name, rotation: 0, seconds };
}

const base = setup({
  types: { context: {} as ToyControlContext, events: {} as ToyControlEvent },
  guards: {
    hasReaction: ({ context }) => context.reactions.length > 0,
    hasWaiting: ({ context }) => context.waiting.length > 0,
    isOverdue: ({ context, event }) => event.nowMs >= (context.untilMs ?? Infinity),
    isController: ({ context, event }) =>
      'userId' in event && event.userId === context.controller?.userId,
    isWaiting: ({ context, event }) =>
      'userId' in event && context.waiting.some(({ userId }) => userId === event.userId),
  },
  actions: {
    holdTokens: effect<Turn>(),
    settle: effect<Settlement>(),
    play: effect<Playing>(),
    announceTurn: effect<Turn>(),
  },
});

const endTurn = (reason: TurnEnd) =>
  base.enqueueActions(({ context, event, enqueue }) => {
    const params = settlementOf(context, event.nowMs, reason);
    if (params) enqueue({ type: 'settle', params });
  });

const dropAll = (reason: TurnEnd) =>
  base.enqueueActions(({ context, event, enqueue }) => {
    const params = settlementOf(context, event.nowMs, reason);
    if (params) enqueue({ type: 'settle', params });
    for (const turn of context.waiting)
      enqueue({ type: 'settle', params: { turn, usedMs: 0, reason } });
    enqueue({ type: 'play', params: null });
    enqueue.assign(NOTHING_QUEUED);
  });

/** Runs on the server, as pure steps on the room's row. */
export const toyControlMachine = base.createMachine({
  id: 'toyControl',
  description: 'A room’s toy does one thing at a time: a tip’s reaction, or a viewer’s turn.',
  context: NOTHING_QUEUED,
  initial: 'unplugged',
  states: {
    unplugged: {
      description: 'No console has a device. Nothing that needs one is sold.',
      on: { 'device.ready': 'ready', 'device.stopped': 'stopped' },
    },
    stopped: {
      description: 'The model pressed Stop. Only the model starts it again.',
      on: { 'device.ready': 'ready', 'device.lost': 'unplugged' },
    },
    ready: {
      description: 'Whatever cuts this short empties the queue and returns all unused time.',
      initial: 'idle',
      on: {
        'device.stopped': { target: 'stopped', actions: dropAll('stopped') },
        'device.lost': { target: 'unplugged', actions: dropAll('disconnected') },
        'room.changed': {
          description: 'A show, a break or the broadcast began or ended, or a toy app changed.',
          target: '.idle',
          actions: dropAll('room_changed'),
        },
        'tips.reacted': {
          actions: assign({
            reactions: ({ context, event }) => [...context.reactions, ...event.reactions],
          }),
        },
        'turn.join': {
          actions: [
            { type: 'holdTokens', params: ({ event }) => event.turn },
            assign({ waiting: ({ context, event }) => [...context.waiting, event.turn] }),
          ],
        },
        'turn.leave': {
          guard: 'isWaiting',
          actions: enqueueActions(({ context: { waiting }, event, enqueue }) => {
            const turn = waiting.find(({ userId }) => userId === event.userId) as Turn;
            enqueue({ type: 'settle', params: { turn, usedMs: 0, reason: 'left' } });
            enqueue.assign({ waiting: waiting.filter((one) => one !== turn) });
          }),
        },
      },
      states: {
        idle: {
          description: 'The toy is still. Tips go before turns.',
          entry: [
            assign({ controller: null, untilMs: null, steering: NOTHING_QUEUED.steering }),
            { type: 'play', params: null },
          ],
          always: [
            { guard: 'hasReaction', target: 'reacting' },
            { guard: 'hasWaiting', target: 'controlled' },
          ],
        },
        reacting: {
          description: 'The toy runs for the oldest tip.',
          entry: [
            { type: 'play', params: ({ context }) => context.reactions[0] ?? null },
            assign(({ context: { reactions }, event }) => ({
              untilMs: event.nowMs + (reactions[0]?.seconds ?? 0) * 1000,
              reactions: reactions.slice(1),
            })),
          ],
          on: { 'deadline.passed': { guard: 'isOverdue', target: 'idle' } },
        },
        controlled: {
          description: 'One viewer steers. The toy is still until they do.',
          entry: [
            assign(({ context: { waiting }, event }) => ({
              controller: waiting[0],
              untilMs: event.nowMs + (waiting[0]?.minutes ?? 0) * 60_000,
              waiting: waiting.slice(1),
            })),
            { type: 'announceTurn', params: ({ context }) => context.controller as Turn },
          ],
          initial: 'manual',
          on: {
            'deadline.passed': { guard: 'isOverdue', target: 'idle', actions: endTurn('finished') },
            'turn.leave': { guard: 'isController', target: 'idle', actions: endTurn('left') },
          },
          states: {
            manual: {
              description: 'Each command lasts a few seconds.',
              on: {
                'turn.steer': {
                  guard: 'isController',
                  actions: [
                    assign({ steering: ({ event }) => event.steering }),
                    {
                      type: 'play',
                      params: ({ context, event }) => steered(context, event.nowMs, NUDGE_SECONDS),
                    },
                  ],
                },
                'cruise.on': { guard: 'isController', target: 'cruising' },
              },
            },
            cruising: {
              description: 'The last command lasts for the rest of the turn.',
              entry: {
                type: 'play',
                params: ({ context, event }) => steered(context, event.nowMs),
              },
              on: {
                'turn.steer': {
                  guard: 'isController',
                  target: 'cruising',
                  reenter: true,
                  actions: assign({ steering: ({ event }) => event.steering }),
                },
                'cruise.off': {
                  guard: 'isController',
                  target: 'manual',
                  actions: { type: 'play', params: null },
                },
              },
            },
          },
        },
      },
    },
  },
});
