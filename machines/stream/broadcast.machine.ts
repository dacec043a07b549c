import { assign, sendTo, setup } from 'xstate';
import { Refusal } from '#protocol/refusal.ts';
import { streamRefusals } from '#protocol/stream/refusals.ts';
import type { BroadcastState, EndReason } from '#protocol/stream/video.ts';
import { effect, unbound, unboundActivity } from '../unbound.ts';
import type { Capture } from './camera.machine.ts';
import { reasonToEnd, type Report } from './resuming.ts';

export interface BroadcastContext {
  /** The camera's latest picture. `hasPicture` says whether it is still running. */
  capture: Capture | null;
  hasPicture: boolean;
  /** The source whose place we take: our own last connection, or one that the model takes over. */
  replaces: string | null;
  /** The server's name for our latest connection. */
  streamName: string | null;
  /** When the server last confirmed that we are live, or null if it has not yet. */
  confirmedAtMs: number | null;
  /** Why the last broadcast ended, unless the model stopped it here. */
  outcome: { reason: EndReason } | { error: unknown } | null;
  leavingTo: string | null;
}

export type PublishRequest = { capture: Capture; replaces: string | null };
export type PublishCommand = { type: 'camera.ready'; capture: Capture };

export type BroadcastEvent =
  | { type: 'broadcast.start' }
  | { type: 'broadcast.stop' }
  | { type: 'takeover.confirm'; running: BroadcastState['stream_name'] }
  | { type: 'takeover.cancel' }
  | PublishCommand
  | { type: 'camera.lost' }
  | { type: 'publish.claimed'; streamName: string }
  /** Without an error, the connection itself failed. */
  | { type: 'publish.failed'; error?: unknown }
  | ({ type: 'server.reported' } & Report)
  | { type: 'leave.request'; path: string }
  | { type: 'leave.confirm' }
  | { type: 'leave.cancel' };

/** Sending the model's webcam to their room. */
export const broadcastMachine = setup({
  types: {
    context: {} as BroadcastContext,
    events: {} as BroadcastEvent,
    tags: {} as 'onAir' | 'live' | 'askingTakeover' | 'askingLeave' | 'stopping',
  },
  actors: {
    publish: unboundActivity<PublishRequest, PublishCommand>(),
    /** Passes on the server's reports, and guards the page. */
    attend: unboundActivity(),
    check: unbound<Report>(),
    stop: unbound<void, { streamName: string | null }>(),
  },
  guards: {
    hasPicture: ({ context }) => context.hasPicture,
    hasBeenLive: ({ context }) => context.confirmedAtMs !== null,
    isRoomTaken: ({ event }) =>
      event.type === 'publish.failed' && streamRefusals.already_live.is(event.error),
    showsOurPicture: ({ context, event }) =>
      event.type === 'server.reported' &&
      event.state.video_status === 'online' &&
      event.state.stream_name === context.streamName,
    soundCameOrWent: ({ context, event }) =>
      event.type === 'camera.ready' &&
      !event.capture.microphoneProblem !== !context.capture?.microphoneProblem,
    isLockedOut: (_, { error }: { error: unknown }) =>
      error instanceof Refusal && [401, 403].includes(error.httpStatus),
    mustNotResume: ({ context }, report: Report) => reasonToEnd(context, report) !== null,
  },
  delays: { connectPatience: 25_000, retry: 2000 },
  actions: {
    startAfresh: assign(({ event }) => ({
      replaces: event.type === 'takeover.confirm' ? event.running : null,
      streamName: null,
      confirmedAtMs: null,
      outcome: null,
    })),
    takeCapture: assign(({ event }) =>
      event.type === 'camera.ready' ? { capture: event.capture, hasPicture: true } : {},
    ),
    takeConfirmation: assign(({ event }) => ('atMs' in event ? { confirmedAtMs: event.atMs } : {})),
    takeFailure: assign(({ event }) => ({
      outcome: { error: 'error' in event ? event.error : undefined },
    })),
    navigate: effect<string | null>(),
  },
}).createMachine({
  id: 'broadcast',
  description: 'Goes live only when the model says so, and stays live through short breaks.',
  context: {
    capture: null,
    hasPicture: false,
    replaces: null,
    streamName: null,
    confirmedAtMs: null,
    outcome: null,
    leavingTo: null,
  },
  initial: 'offAir',
  on: {
    'camera.ready': { actions: 'takeCapture' },
    'camera.lost': { actions: assign({ hasPicture: false }) },
  },
  states: {
    offAir: {
      description: 'Only the model sees the preview. If a broadcast was cut, they are told why.',
      on: { 'broadcast.start': { guard: 'hasPicture', target: 'onAir', actions: 'startAfresh' } },
    },
    askingTakeover: {
      description: 'The room is live from somewhere else. The model may take over from it.',
      tags: 'askingTakeover',
      on: {
        'takeover.confirm': { guard: 'hasPicture', target: 'onAir', actions: 'startAfresh' },
        'takeover.cancel': 'offAir',
      },
    },
    onAir: {
      description:
        'The screen stays awake, and the page is not reloaded or left without a warning.',
      tags: 'onAir',
      type: 'parallel',
      invoke: { id: 'attend', src: 'attend' },
      on: { 'broadcast.stop': 'stopping' },
      states: {
        link: {
          description: 'The connection to the server.',
          initial: 'sending',
          states: {
            sending: {
              description:
                'The picture is being sent. Another camera is swapped in without a break.',
              invoke: {
                id: 'publish',
                src: 'publish',
                input: ({ context }) => ({
                  capture: context.capture as Capture,
                  replaces: context.streamName ?? context.replaces,
                }),
              },
              initial: 'connecting',
              on: {
                'camera.ready': [
                  {
                    guard: 'soundCameOrWent',
                    target: 'sending',
                    reenter: true,
                    actions: 'takeCapture',
                  },
                  { actions: ['takeCapture', sendTo('publish', ({ event }) => event)] },
                ],
                'publish.claimed': {
                  target: '.connecting',
                  actions: assign({ streamName: ({ event }) => event.streamName }),
                },
                'publish.failed': [
                  { guard: 'hasBeenLive', target: 'checking' },
                  { guard: 'isRoomTaken', target: '#broadcast.askingTakeover' },
                  { target: '#broadcast.stopping', actions: 'takeFailure' },
                ],
              },
              states: {
                connecting: {
                  description: 'Waiting for the server to say that our picture has arrived.',
                  after: {
                    connectPatience: [
                      { guard: 'hasBeenLive', target: '#broadcast.onAir.link.checking' },
                      { target: '#broadcast.stopping', actions: 'takeFailure' },
                    ],
                  },
                  on: {
                    'server.reported': {
                      guard: 'showsOurPicture',
                      target: 'live',
                      actions: 'takeConfirmation',
                    },
                  },
                },
                live: {
                  description: 'Viewers can see the model.',
                  tags: 'live',
                  on: {
                    'server.reported': [
                      { guard: 'showsOurPicture', actions: 'takeConfirmation' },
                      { target: '#broadcast.onAir.link.checking' },
                    ],
                  },
                },
              },
            },
            checking: {
              description: 'The connection broke. Only a recent accident is mended unasked.',
              invoke: {
                id: 'check',
                src: 'check',
                onDone: [
                  {
                    guard: { type: 'mustNotResume', params: ({ event }) => event.output },
                    target: '#broadcast.offAir',
                    actions: assign(({ context, event }) => ({
                      outcome: { reason: reasonToEnd(context, event.output) as EndReason },
                    })),
                  },
                  { target: 'resuming' },
                ],
                onError: [
                  {
                    guard: { type: 'isLockedOut', params: ({ event }) => ({ error: event.error }) },
                    target: '#broadcast.offAir',
                    actions: assign({ outcome: { reason: 'not_allowed' } }),
                  },
                  { target: 'waiting' },
                ],
              },
            },
            resuming: {
              description: 'We reconnect in a moment, if the camera has a picture.',
              after: {
                retry: [{ guard: 'hasPicture', target: 'sending' }, { target: 'checking' }],
              },
            },
            waiting: {
              description: 'The server is out of reach. We keep asking.',
              after: { retry: 'checking' },
            },
          },
        },
        page: {
          description: 'Leaving the console would end the broadcast.',
          initial: 'staying',
          states: {
            staying: {
              description: 'The model is at the console.',
              on: {
                'leave.request': {
                  target: 'asking',
                  actions: assign({ leavingTo: ({ event }) => event.path }),
                },
              },
            },
            asking: {
              description: 'The model followed a link, and is asked whether to end the broadcast.',
              tags: 'askingLeave',
              on: {
                'leave.cancel': 'staying',
                'leave.confirm': {
                  target: '#broadcast.stopping',
                  actions: { type: 'navigate', params: ({ context }) => context.leavingTo },
                },
              },
            },
          },
        },
      },
    },
    stopping: {
      description:
        'Nothing is sent any more. If the server does not hear us, it notices by itself.',
      tags: 'stopping',
      invoke: {
        id: 'stop',
        src: 'stop',
        input: ({ context }) => ({ streamName: context.streamName }),
        onDone: 'offAir',
        onError: 'offAir',
      },
    },
  },
});
