import { assign, setup } from 'xstate';
import { effect, unboundActivity } from '../unbound.ts';

export interface Unread {
  messages: number;
  notifications: number;
}

export type UnreadEvent =
  | { type: 'counts.reported'; counts: Partial<Unread> }
  | { type: 'message.arrived'; messages: number; wantsSound: boolean };

export const unreadMachine = setup({
  types: {
    input: {} as Unread,
    context: {} as Unread,
    events: {} as UnreadEvent,
    tags: {} as 'badge',
  },
  actors: { listen: unboundActivity() },
  guards: {
    hasUnread: ({ context }) => context.messages + context.notifications > 0,
    hasNone: ({ context }) => context.messages + context.notifications === 0,
    wantsSound: ({ event }) => event.type === 'message.arrived' && event.wantsSound,
  },
  actions: {
    chime: effect(),
    count: assign(({ event }) =>
      event.type === 'counts.reported' ? event.counts : { messages: event.messages },
    ),
  },
}).createMachine({
  id: 'unread',
  description: 'The badge in the header. The server counts, so that every tab agrees.',
  context: ({ input }) => input,
  invoke: { id: 'listen', src: 'listen' },
  initial: 'clear',
  on: {
    'counts.reported': { actions: 'count' },
    'message.arrived': [{ guard: 'wantsSound', actions: ['count', 'chime'] }, { actions: 'count' }],
  },
  states: {
    clear: {
      description: 'Everything has been read.',
      always: { guard: 'hasUnread', target: 'waiting' },
    },
    waiting: {
      description: 'Messages or notifications are waiting.',
      tags: 'badge',
      always: { guard: 'hasNone', target: 'clear' },
    },
  },
});
