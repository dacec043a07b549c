import { assign, setup } from 'xstate';
import type { PrivateMessage } from '#protocol/inbox/records.ts';
import type { Thread } from '#protocol/inbox/routes.ts';
import { effect, unbound, unboundActivity } from '../unbound.ts';

export interface ConversationContext {
  thread: Omit<Thread, 'messages'> | undefined;
  messages: PrivateMessage[];
  /** What came while the first page was on its way. */
  early: PrivateMessage[];
  error: unknown;
}

export type ConversationEvent =
  | { type: 'message.arrived'; message: PrivateMessage }
  | { type: 'conversation.changed' }
  | { type: 'conversation.older' };

const merged = (...lists: PrivateMessage[][]): PrivateMessage[] =>
  [...new Map(lists.flat().map((one) => [one.id, one])).values()].sort((a, b) => a.id - b.id);

export const conversationMachine = setup({
  types: {
    context: {} as ConversationContext,
    events: {} as ConversationEvent,
    tags: {} as 'busy' | 'failed' | 'paging',
  },
  actors: {
    fetchLatest: unbound<Thread>(),
    fetchOlder: unbound<Thread, { before: number | undefined }>(),
    listen: unboundActivity(),
  },
  guards: {
    hasOlder: ({ context }) => context.thread?.hasOlder === true,
    isTheirs: ({ event }) => event.type === 'message.arrived' && !event.message.isOwn,
  },
  actions: {
    markRead: effect(),
    toastFailure: effect<{ error: unknown }>(),
    add: assign(({ context, event }) =>
      event.type === 'message.arrived'
        ? { messages: merged(context.messages, [event.message]) }
        : {},
    ),
  },
}).createMachine({
  id: 'conversation',
  description: 'Private messages with one person, each shown once and in order.',
  context: { thread: undefined, messages: [], early: [], error: undefined },
  invoke: { id: 'listen', src: 'listen' },
  initial: 'loading',
  on: {
    'conversation.changed': {
      target: '.loading',
      description: 'A deletion, a block, a reconnect or a retry.',
    },
  },
  states: {
    loading: {
      description: 'Fetching the latest messages. Any that arrive meanwhile are kept.',
      tags: 'busy',
      entry: assign({ early: [], error: undefined }),
      on: {
        'message.arrived': {
          actions: assign({
            early: ({ context, event }) => merged(context.early, [event.message]),
          }),
        },
      },
      invoke: {
        id: 'fetchLatest',
        src: 'fetchLatest',
        onDone: {
          target: 'open',
          actions: [
            assign(
              ({
                context,
                event: {
                  output: { messages, ...thread },
                },
              }) => ({
                thread,
                messages: merged(messages, context.early),
              }),
            ),
            'markRead',
          ],
        },
        onError: { target: 'failed', actions: assign({ error: ({ event }) => event.error }) },
      },
    },
    failed: { description: 'The page says why, and offers to try again.', tags: 'failed' },
    open: {
      description: 'New messages appear, and count as read once the tab is in view.',
      initial: 'reading',
      on: {
        'message.arrived': [
          { guard: 'isTheirs', actions: ['add', 'markRead'] },
          { actions: 'add' },
        ],
      },
      states: {
        reading: {
          description: 'Nothing is being fetched.',
          on: { 'conversation.older': { guard: 'hasOlder', target: 'paging' } },
        },
        paging: {
          description: 'Fetching the messages before the oldest one shown.',
          tags: 'paging',
          invoke: {
            id: 'fetchOlder',
            src: 'fetchOlder',
            input: ({ context }) => ({ before: context.messages[0]?.id }),
            onDone: {
              target: 'reading',
              actions: assign(
                ({
                  context,
                  event: {
                    output: { messages, ...thread },
                  },
                }) => ({
                  thread,
                  messages: merged(messages, context.messages),
                }),
              ),
            },
            onError: {
              target: 'reading',
              actions: { type: 'toastFailure', params: ({ event }) => ({ error: event.error }) },
            },
          },
        },
      },
    },
  },
});
