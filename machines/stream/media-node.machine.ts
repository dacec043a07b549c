import { assign, setup } from 'xstate';
import { effect } from '../unbound.ts';

export interface MediaNodeContext {
  /** When a drain stops waiting for paid shows and calls. Null waits for as long as they last. */
  deadlineMs: number | null;
}

export type MediaNodeEvent =
  | { type: 'node.drain'; deadlineMs: number | null }
  | { type: 'node.resume' }
  /** Once a second, from the node itself. */
  | { type: 'node.reported'; isEmpty: boolean; nowMs: number };

/** Runs on the server, as pure steps on the node's row. A node that restarts begins anew. */
export const mediaNodeMachine = setup({
  types: { context: {} as MediaNodeContext, events: {} as MediaNodeEvent },
  guards: {
    isEmpty: ({ event }) => event.type === 'node.reported' && event.isEmpty,
    isInUse: ({ event }) => event.type === 'node.reported' && !event.isEmpty,
    isOverdue: ({ context: { deadlineMs }, event }) =>
      event.type === 'node.reported' && deadlineMs !== null && event.nowMs >= deadlineMs,
  },
  actions: {
    setDeadline: assign(({ event }) => ({
      deadlineMs: event.type === 'node.drain' ? event.deadlineMs : null,
    })),
    moveFreeRooms: effect(),
    moveEverything: effect(),
  },
}).createMachine({
  id: 'mediaNode',
  description: 'Whether a media node takes new video, and how it is emptied before it is stopped.',
  context: { deadlineMs: null },
  initial: 'serving',
  states: {
    serving: {
      description: 'Rooms, calls and the viewers of large rooms are placed here.',
      on: { 'node.drain': { target: 'draining', actions: 'setDeadline' } },
    },
    draining: {
      description: 'Nothing new is placed here. Paid shows and calls finish, and other rooms move.',
      on: {
        'node.reported': [
          { guard: 'isEmpty', target: 'drained' },
          { guard: 'isOverdue', actions: 'moveEverything' },
          { actions: 'moveFreeRooms' },
        ],
        'node.drain': { description: 'The operator changes the deadline.', actions: 'setDeadline' },
        'node.resume': { target: 'serving', actions: 'setDeadline' },
      },
    },
    drained: {
      description: 'It carries no video, and can be stopped without anyone noticing.',
      on: {
        'node.reported': {
          description: 'Something was already on its way here when the drain began.',
          guard: 'isInUse',
          target: 'draining',
        },
        'node.resume': { target: 'serving', actions: 'setDeadline' },
      },
    },
  },
});
