import { assign, setup } from 'xstate';
import { unbound } from '../unbound.ts';

export interface ResourceContext {
  /** The parameters of the request that is held or under way. They must survive JSON. */
  params: unknown;
  data: unknown;
  error: unknown;
}

export type ResourceEvent =
  { type: 'resource.load'; params: unknown } | { type: 'resource.reload' };

/** Every plain loader. A page provides only `load`. */
export const resourceMachine = setup({
  types: {
    context: {} as ResourceContext,
    events: {} as ResourceEvent,
    tags: {} as 'busy' | 'loaded' | 'failed',
  },
  actors: { load: unbound<unknown, { params: unknown }>() },
  guards: {
    hasOtherParams: ({ context, event }) =>
      event.type === 'resource.load' &&
      JSON.stringify(event.params) !== JSON.stringify(context.params),
  },
  actions: {
    startOver: assign(({ event }) =>
      event.type === 'resource.load' ? { params: event.params, data: undefined } : {},
    ),
  },
}).createMachine({
  id: 'resource',
  description: 'Fetches one thing for a page, and never the same thing twice unless asked to.',
  context: { params: undefined, data: undefined, error: undefined },
  initial: 'idle',
  states: {
    idle: {
      description: 'Nothing has been asked for.',
      on: { 'resource.load': { target: 'loading', actions: 'startOver' } },
    },
    loading: {
      description: 'Waiting for the server. A request for something else cancels this one.',
      tags: 'busy',
      entry: assign({ error: undefined }),
      invoke: {
        id: 'load',
        src: 'load',
        input: ({ context }) => ({ params: context.params }),
        onDone: { target: 'loaded', actions: assign({ data: ({ event }) => event.output }) },
        onError: { target: 'failed', actions: assign({ error: ({ event }) => event.error }) },
      },
      on: {
        'resource.load': {
          guard: 'hasOtherParams',
          target: 'loading',
          reenter: true,
          actions: 'startOver',
        },
        'resource.reload': {
          target: 'loading',
          reenter: true,
          description: 'The answer on its way may be out of date.',
        },
      },
    },
    loaded: {
      description: 'The page has its data.',
      tags: 'loaded',
      on: {
        'resource.load': { guard: 'hasOtherParams', target: 'loading', actions: 'startOver' },
        'resource.reload': 'loading',
      },
    },
    failed: {
      description: 'The page explains the failure and offers to try again.',
      tags: 'failed',
      on: {
        'resource.load': { target: 'loading', actions: 'startOver' },
        'resource.reload': 'loading',
      },
    },
  },
});
