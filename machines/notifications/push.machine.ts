import { assign, setup } from 'xstate';
import { PUSH_SYNC_INTERVAL_MS } from '#protocol/notifications/rules.ts';
import { unbound } from '../unbound.ts';

export interface PushFacts {
  permission: 'unsupported' | 'default' | 'granted' | 'denied';
  /** The account uses push, and it was not switched off in this browser. */
  isWanted: boolean;
  /** It was switched off in this browser, so a follow does not ask again. */
  wasSwitchedOff: boolean;
  sinceSyncMs: number;
}

export type PushEvent =
  { type: 'push.enable' } | { type: 'push.disable' } | { type: 'model.followed' };

const facts = ({ event }: { event: { output: PushFacts } }): PushFacts => event.output;

export const pushMachine = setup({
  types: {
    context: {} as { wasSwitchedOff: boolean; error: unknown },
    events: {} as PushEvent,
    tags: {} as 'busy' | 'on' | 'blocked' | 'unsupported',
  },
  actors: {
    inspect: unbound<PushFacts>(),
    register: unbound<{ isAllowed: boolean }>(),
    unregister: unbound<void>(),
  },
  guards: {
    isUnsupported: (_, { permission }: PushFacts) => permission === 'unsupported',
    isDenied: (_, { permission }: PushFacts) => permission === 'denied',
    isUnwanted: (_, { permission, isWanted }: PushFacts) => permission !== 'granted' || !isWanted,
    isSyncDue: (_, { sinceSyncMs }: PushFacts) => sinceSyncMs >= PUSH_SYNC_INTERVAL_MS,
    isAllowed: (_, { isAllowed }: { isAllowed: boolean }) => isAllowed,
    mayOffer: ({ context }) => !context.wasSwitchedOff,
  },
  actions: { keepError: assign((_, { error }: { error: unknown }) => ({ error })) },
}).createMachine({
  id: 'push',
  description: 'Whether this browser gets Web Push. It tells the server at most once an hour.',
  context: { wasSwitchedOff: false, error: undefined },
  initial: 'inspecting',
  states: {
    inspecting: {
      description: 'Reading what the browser allows and remembers.',
      tags: 'busy',
      invoke: {
        id: 'inspect',
        src: 'inspect',
        onDone: [
          { guard: { type: 'isUnsupported', params: facts }, target: 'unsupported' },
          { guard: { type: 'isDenied', params: facts }, target: 'off.blocked' },
          {
            guard: { type: 'isUnwanted', params: facts },
            target: 'off',
            actions: assign({ wasSwitchedOff: ({ event }) => event.output.wasSwitchedOff }),
          },
          { guard: { type: 'isSyncDue', params: facts }, target: 'registering' },
          { target: 'on' },
        ],
        onError: 'unsupported',
      },
    },
    unsupported: { description: 'This browser has no Web Push.', tags: 'unsupported' },
    off: {
      description: 'Nothing is pushed to this browser.',
      initial: 'idle',
      on: { 'push.enable': 'registering' },
      states: {
        idle: {
          description: 'Following a model asks for permission, unless push was switched off here.',
          on: { 'model.followed': { guard: 'mayOffer', target: '#push.registering' } },
        },
        blocked: {
          description: 'The browser refuses. Its own settings can change that.',
          tags: 'blocked',
        },
      },
    },
    registering: {
      description: 'Asking for permission if need be, and giving the server the subscription.',
      tags: 'busy',
      entry: assign({ error: undefined }),
      invoke: {
        id: 'register',
        src: 'register',
        onDone: [
          { guard: { type: 'isAllowed', params: ({ event }) => event.output }, target: 'on' },
          { target: 'off.blocked' },
        ],
        onError: {
          target: 'off',
          actions: { type: 'keepError', params: ({ event }) => ({ error: event.error }) },
        },
      },
    },
    on: {
      description: 'The server can push to this browser.',
      tags: 'on',
      on: { 'push.disable': 'unregistering' },
    },
    unregistering: {
      description: 'Telling the server and the browser to stop.',
      tags: 'busy',
      entry: assign({ error: undefined }),
      invoke: {
        id: 'unregister',
        src: 'unregister',
        onDone: { target: 'off', actions: assign({ wasSwitchedOff: true }) },
        onError: {
          target: 'on',
          actions: { type: 'keepError', params: ({ event }) => ({ error: event.error }) },
        },
      },
    },
  },
});
