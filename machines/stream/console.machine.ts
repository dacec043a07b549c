import { assign, emit, setup } from 'xstate';
import type { StreamerSettings } from '#protocol/stream/routes.ts';
import type { BroadcastState, StreamingTech } from '#protocol/stream/video.ts';
import { effect, unbound, unboundActivity } from '../unbound.ts';

export interface ConsoleContext {
  source: StreamingTech;
  /** `broadcast` in it is kept current. */
  settings: StreamerSettings | null;
  error: unknown;
  /** The last refresh failed. It stays set while we try again. */
  isOutOfTouch: boolean;
}

export type ConsoleEvent =
  | { type: 'console.retry' }
  | { type: 'source.choose'; source: StreamingTech }
  | { type: 'key.rotate' }
  | { type: 'key.confirm' }
  | { type: 'key.cancel' }
  /** Ends a broadcast that comes from an encoder or another browser. */
  | { type: 'remote.stop' }
  | { type: 'ingest.changed' };

const settingsOf = ({ event }: { event: { output: StreamerSettings } }) => event.output;
const errorOf = ({ event }: { event: { error: unknown } }) => ({ error: event.error });

/** The model's view of their broadcast as the server has it, whatever its source. */
export const consoleMachine = setup({
  types: {
    /** The source that the model last chose in this browser. */
    input: {} as { source: StreamingTech },
    context: {} as ConsoleContext,
    events: {} as ConsoleEvent,
    emitted: {} as { type: 'broadcast.reported'; state: BroadcastState },
    tags: {} as 'failed' | 'askingRotation' | 'rotating' | 'stopping',
  },
  actors: {
    fetchSettings: unbound<StreamerSettings>(),
    rotateKey: unbound<StreamerSettings>(),
    stopRemote: unbound<unknown>(),
    hearIngest: unboundActivity(),
  },
  guards: {
    isEncoderConnected: (_, settings: StreamerSettings) => settings.broadcast.source === 'obs',
  },
  delays: {
    refresh: ({ context }) =>
      context.settings?.broadcast.video_status === 'offline' ? 5000 : 2000,
    retry: 3000,
  },
  actions: {
    takeSettings: assign((_, settings: StreamerSettings) => ({ settings, isOutOfTouch: false })),
    announce: emit((_, state: BroadcastState) => ({ type: 'broadcast.reported' as const, state })),
    rememberSource: effect<StreamingTech>(),
    toastFailure: effect<{ error: unknown }>(),
    toastRotated: effect(),
  },
}).createMachine({
  id: 'console',
  description: "Keeps the broadcast's status, health and stream key current for the model.",
  context: ({ input }) => ({
    source: input.source,
    settings: null,
    error: null,
    isOutOfTouch: false,
  }),
  initial: 'loading',
  states: {
    loading: {
      description: 'Fetching the set-up. If an encoder is already live, the console opens on it.',
      invoke: {
        id: 'load',
        src: 'fetchSettings',
        onDone: [
          {
            guard: { type: 'isEncoderConnected', params: settingsOf },
            target: 'ready',
            actions: [{ type: 'takeSettings', params: settingsOf }, assign({ source: 'obs' })],
          },
          { target: 'ready', actions: { type: 'takeSettings', params: settingsOf } },
        ],
        onError: { target: 'failed', actions: assign({ error: ({ event }) => event.error }) },
      },
    },
    failed: {
      description: 'The console explains the failure and offers to try again.',
      tags: 'failed',
      on: { 'console.retry': 'loading' },
    },
    ready: {
      description: 'The console is open.',
      type: 'parallel',
      invoke: { id: 'hearIngest', src: 'hearIngest' },
      on: {
        'source.choose': {
          actions: [
            assign({ source: ({ event }) => event.source }),
            { type: 'rememberSource', params: ({ event }) => event.source },
          ],
        },
      },
      states: {
        status: {
          description: 'One request at a time, so that an old answer never overtakes a new one.',
          initial: 'current',
          on: { 'ingest.changed': '.refreshing' },
          states: {
            current: {
              description: 'What is shown is a few seconds old at most.',
              after: { refresh: 'refreshing' },
            },
            refreshing: {
              description: 'Asking the server again.',
              invoke: {
                id: 'refresh',
                src: 'fetchSettings',
                onDone: {
                  target: 'current',
                  actions: [
                    { type: 'takeSettings', params: settingsOf },
                    { type: 'announce', params: ({ event }) => event.output.broadcast },
                  ],
                },
                onError: 'outOfTouch',
              },
            },
            outOfTouch: {
              description: 'The server did not answer. The model is told that figures may be old.',
              entry: assign({ isOutOfTouch: true }),
              after: { retry: 'refreshing' },
            },
          },
        },
        request: {
          description: 'What the model has asked of the server.',
          initial: 'none',
          states: {
            none: {
              description: 'Nothing is under way.',
              on: { 'key.rotate': 'askingRotation', 'remote.stop': 'stopping' },
            },
            askingRotation: {
              description: 'The model is warned that the old key will stop working.',
              tags: 'askingRotation',
              on: { 'key.confirm': 'rotating', 'key.cancel': 'none' },
            },
            rotating: {
              description: 'The server is replacing the key.',
              tags: ['askingRotation', 'rotating'],
              invoke: {
                id: 'rotateKey',
                src: 'rotateKey',
                onDone: {
                  // A refresh that is under way could bring the old key back.
                  target: ['none', '#console.ready.status.current'],
                  actions: [{ type: 'takeSettings', params: settingsOf }, 'toastRotated'],
                },
                onError: { target: 'none', actions: { type: 'toastFailure', params: errorOf } },
              },
            },
            stopping: {
              description: 'The server is ending a broadcast that comes from somewhere else.',
              tags: 'stopping',
              invoke: {
                id: 'stopRemote',
                src: 'stopRemote',
                onDone: { target: ['none', '#console.ready.status.refreshing'] },
                onError: { target: 'none', actions: { type: 'toastFailure', params: errorOf } },
              },
            },
          },
        },
      },
    },
  },
});
