import { assign, emit, setup } from 'xstate';
import { Refusal } from '#protocol/refusal.ts';
import { unbound } from '../unbound.ts';

export interface Attempt {
  input: unknown;
  /** The idempotency key. */
  key: string;
}

export interface ActionContext {
  attempt: Attempt | undefined;
  output: unknown;
  error: unknown;
}

export type ActionEvent = ({ type: 'action.run' } & Attempt) | { type: 'action.reset' };

const NOTHING: ActionContext = { attempt: undefined, output: undefined, error: undefined };

/** Every plain writing call. A page provides only `call`. */
export const actionMachine = setup({
  types: {
    context: {} as ActionContext,
    events: {} as ActionEvent,
    emitted: {} as { type: 'finish'; output: unknown; input: unknown },
    tags: {} as 'busy' | 'done' | 'failed',
  },
  actors: { call: unbound<unknown, Attempt>() },
  guards: {
    wasRefused: (_, { error }: { error: unknown }) => error instanceof Refusal,
    isSameRequest: ({ context, event }) =>
      event.type === 'action.run' &&
      JSON.stringify(event.input) === JSON.stringify(context.attempt?.input),
  },
  actions: {
    startAfresh: assign(({ event }) =>
      event.type === 'action.run'
        ? { ...NOTHING, attempt: { input: event.input, key: event.key } }
        : {},
    ),
    keepError: assign((_, { error }: { error: unknown }) => ({ error })),
    forget: assign(NOTHING),
  },
}).createMachine({
  id: 'action',
  description: 'Saves, buys or deletes one thing. A retry cannot do it twice.',
  context: NOTHING,
  initial: 'resting',
  states: {
    resting: {
      description: 'No call is under way.',
      initial: 'idle',
      on: {
        'action.run': { target: 'sending', actions: 'startAfresh' },
        'action.reset': { target: '.idle', actions: 'forget' },
      },
      states: {
        idle: { description: 'Nothing has been sent.' },
        done: { description: 'The server has done it.', tags: 'done' },
        refused: { description: 'The server said no, and the page says why.', tags: 'failed' },
        unanswered: {
          description: 'It may or may not have happened, so the same request keeps its key.',
          tags: 'failed',
          on: {
            'action.run': {
              guard: 'isSameRequest',
              target: '#action.sending',
              actions: assign({ error: undefined }),
            },
          },
        },
      },
    },
    sending: {
      description: 'Waiting for the server. Pressing the button again sends nothing.',
      tags: 'busy',
      invoke: {
        id: 'call',
        src: 'call',
        input: ({ context }) => context.attempt as Attempt,
        onDone: {
          target: 'resting.done',
          actions: [
            assign({ output: ({ event }) => event.output }),
            emit(({ context, event }) => ({
              type: 'finish',
              output: event.output,
              input: context.attempt?.input,
            })),
          ],
        },
        onError: [
          {
            guard: { type: 'wasRefused', params: ({ event }) => ({ error: event.error }) },
            target: 'resting.refused',
            actions: { type: 'keepError', params: ({ event }) => ({ error: event.error }) },
          },
          {
            target: 'resting.unanswered',
            actions: { type: 'keepError', params: ({ event }) => ({ error: event.error }) },
          },
        ],
      },
    },
  },
});
