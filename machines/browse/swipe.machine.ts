import { assign, setup } from 'xstate';
import { effect } from '../unbound.ts';

export interface SwipeInput {
  /** The room to start at, if it turns out to be live. */
  current: number | undefined;
}

export interface SwipeContext {
  /** The ids of the rooms to pass through, which go round. The one being watched is among them. */
  queue: number[];
  current: number | undefined;
  /** How many swipes down from the start. It names a player's place for as long as that lives. */
  step: number;
}

export type SwipeEvent =
  | { type: 'rooms.changed'; ids: number[] }
  | { type: 'swipe.next' }
  | { type: 'swipe.previous' }
  | { type: 'swipe.hide' }
  | { type: 'collections.open' }
  | { type: 'collections.close' };

const NEAR_END = 5;

const roomAt = ({ queue, current = 0 }: SwipeContext, offset: number): number | undefined =>
  queue.at((queue.indexOf(current) + offset) % queue.length);

/** The rooms that have a player: the one watched, the next, and the one just left. */
export function playersOf(context: SwipeContext): { id: number; step: number }[] {
  const offsets = context.queue.length < 2 ? [0] : context.step > 0 ? [-1, 0, 1] : [0, 1];
  return offsets.flatMap((offset) => {
    const id = roomAt(context, offset);
    return id === undefined ? [] : [{ id, step: context.step + offset }];
  });
}

export const swipeMachine = setup({
  types: {
    input: {} as SwipeInput,
    context: {} as SwipeContext,
    events: {} as SwipeEvent,
    tags: {} as 'watching' | 'collecting',
  },
  guards: {
    hasRooms: ({ context }) => context.queue.length > 0,
    hasOtherRooms: ({ context }) => context.queue.length > 1,
    hasEarlierRoom: ({ context }) => context.queue.length > 1 && context.step > 0,
  },
  delays: { slide: 250 },
  actions: {
    start: assign(({ context: { current = 0 } }, { ids }: { ids: number[] }) =>
      ids.length > 0 ? { queue: ids, current: ids.includes(current) ? current : ids[0] } : {},
    ),
    // A room that stops is not pulled away from under someone who may be writing or tipping.
    requeue: assign(({ context: { queue, current = 0 } }, { ids }: { ids: number[] }) => ({
      queue: ids.includes(current) ? ids : ids.toSpliced(queue.indexOf(current), 0, current),
    })),
    move: assign(({ context }, { by }: { by: number }) => ({
      current: roomAt(context, by),
      step: context.step + by,
    })),
    dropCurrent: assign(({ context }) => ({
      queue: context.queue.filter((id) => id !== context.current),
      current: roomAt(context, 1),
      step: context.step + 1,
    })),
    hide: effect<{ id: number | undefined }>(),
    arrive: effect<{ id: number | undefined; isNearEnd: boolean }>(),
  },
}).createMachine({
  id: 'swipe',
  description: 'Live rooms, one at a time and filling the screen, with at most three players.',
  context: ({ input }) => ({ queue: [], current: input.current, step: 0 }),
  initial: 'empty',
  states: {
    empty: {
      description: 'No room in this feed is live. It starts as soon as one is.',
      always: { guard: 'hasRooms', target: 'watching' },
      on: { 'rooms.changed': { actions: { type: 'start', params: ({ event }) => event } } },
    },
    watching: {
      description: 'One room plays. The next is already playing, silently and out of sight.',
      tags: 'watching',
      initial: 'resting',
      on: { 'rooms.changed': { actions: { type: 'requeue', params: ({ event }) => event } } },
      states: {
        resting: {
          description: 'The viewer watches, chats and tips. Near the end, more rooms are fetched.',
          entry: {
            type: 'arrive',
            params: ({ context: { queue, current } }) => ({
              id: current,
              isNearEnd: queue.indexOf(current ?? 0) >= queue.length - NEAR_END,
            }),
          },
          on: {
            'swipe.next': {
              guard: 'hasOtherRooms',
              target: 'sliding',
              actions: { type: 'move', params: { by: 1 } },
            },
            'swipe.previous': {
              guard: 'hasEarlierRoom',
              target: 'sliding',
              actions: { type: 'move', params: { by: -1 } },
            },
            'swipe.hide': {
              target: '#swipe.empty',
              actions: [
                { type: 'hide', params: ({ context }) => ({ id: context.current }) },
                'dropCurrent',
              ],
            },
            'collections.open': 'collecting',
          },
        },
        sliding: {
          description: 'The next room slides in. A wheel that is still turning skips no further.',
          after: { slide: 'resting' },
        },
        collecting: {
          description: 'The viewer chooses collections for this room, and the feed holds still.',
          tags: 'collecting',
          on: { 'collections.close': 'resting' },
        },
      },
    },
  },
});
