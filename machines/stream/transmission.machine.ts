import { assign, setup } from 'xstate';
import {
  RECONNECT_SECONDS,
  START_SECONDS,
  type EndReason,
  type StreamingTech,
} from '#protocol/stream/video.ts';
import { effect } from '../unbound.ts';

export interface EndingFact {
  reason: EndReason;
  source: StreamingTech;
  atMs: number;
}

export interface TransmissionContext {
  /** The epoch of the connected source, or null when there is none. */
  streamName: string | null;
  /** The kind of the connected source, or of the last one. */
  source: StreamingTech;
  liveSinceMs: number | null;
  /** When the present state runs out of time. */
  deadlineMs: number | null;
  /** Kept apart from the deadline, so that a source that keeps failing cannot hold a room open. */
  giveUpAtMs: number | null;
  lastEnd: EndingFact | null;
  lastRefused: EndingFact | null;
}

export type TransmissionEvent = { nowMs: number } & (
  | { type: 'source.connected'; streamName: string; source: StreamingTech; replaces?: string }
  | { type: 'source.flowing'; streamName: string }
  | { type: 'source.lost'; streamName: string; reason: EndReason }
  /** Without a name, it stops whatever there is. */
  | { type: 'broadcast.stop'; streamName?: string; reason: EndReason }
  | { type: 'deadline.passed' }
);

export const NEVER_LIVE: TransmissionContext = {
  streamName: null,
  source: 'webrtc',
  liveSinceMs: null,
  deadlineMs: null,
  giveUpAtMs: null,
  lastEnd: null,
  lastRefused: null,
};

function reasonOf(event: TransmissionEvent): EndReason {
  if ('reason' in event) return event.reason;
  return event.type === 'source.connected' ? 'replaced' : 'no_video';
}

const admit = ['admitSource', 'announceStart'] as const;
const takeOver = ['dropSource', ...admit] as const;
const turnAway = { description: 'The newcomer is told why.', actions: 'noteRefusal' } as const;

/** Runs on the server, as pure steps on the room's row. */
export const transmissionMachine = setup({
  types: {
    context: {} as TransmissionContext,
    events: {} as TransmissionEvent,
  },
  guards: {
    isFromThisSource: ({ context, event }) =>
      'streamName' in event && event.streamName === context.streamName,
    isMeantForThisBroadcast: ({ context, event }) =>
      event.type === 'broadcast.stop' &&
      (event.streamName === undefined ||
        context.streamName === null ||
        event.streamName === context.streamName),
    takesOver: ({ context, event }) =>
      event.type === 'source.connected' && event.replaces === context.streamName,
    isOverdue: ({ context, event }) =>
      context.deadlineMs !== null && event.nowMs >= context.deadlineMs,
  },
  actions: {
    announceStart: effect(),
    admitSource: assign(({ event }) =>
      event.type === 'source.connected'
        ? {
            streamName: event.streamName,
            source: event.source,
            deadlineMs: event.nowMs + START_SECONDS * 1000,
            lastRefused: null,
          }
        : {},
    ),
    dropSource: assign(({ context: { streamName, source }, event }) =>
      streamName === null
        ? {}
        : { streamName: null, lastEnd: { reason: reasonOf(event), source, atMs: event.nowMs } },
    ),
    noteRefusal: assign(({ event }) =>
      event.type === 'source.connected'
        ? { lastRefused: { reason: 'already_live', source: event.source, atMs: event.nowMs } }
        : {},
    ),
    goLive: assign(({ context: { liveSinceMs, lastEnd }, event }) => ({
      liveSinceMs: liveSinceMs ?? event.nowMs,
      deadlineMs: null,
      giveUpAtMs: null,
      // The source that was replaced still has to learn why.
      lastEnd: lastEnd?.reason === 'replaced' ? lastEnd : null,
    })),
    startWaiting: assign(({ context, event }) => {
      const giveUpAtMs = context.giveUpAtMs ?? event.nowMs + RECONNECT_SECONDS * 1000;
      return { giveUpAtMs, deadlineMs: giveUpAtMs };
    }),
    forgetBroadcast: assign({ liveSinceMs: null, deadlineMs: null, giveUpAtMs: null }),
  },
}).createMachine({
  id: 'transmission',
  description: 'Whether a room has video. A room has one source at a time.',
  context: NEVER_LIVE,
  initial: 'offline',
  states: {
    offline: {
      description: 'Nobody is broadcasting.',
      entry: ['dropSource', 'forgetBroadcast'],
      on: { 'source.connected': { target: 'starting', actions: admit } },
    },
    starting: {
      description: 'A webcam or an encoder has connected, and has 30 seconds to show a picture.',
      on: {
        'source.flowing': { guard: 'isFromThisSource', target: 'online' },
        'source.connected': [{ guard: 'takesOver', actions: takeOver }, turnAway],
        'source.lost': { guard: 'isFromThisSource', target: 'offline' },
        'broadcast.stop': { guard: 'isMeantForThisBroadcast', target: 'offline' },
        'deadline.passed': { guard: 'isOverdue', target: 'offline' },
      },
    },
    online: {
      description: 'Viewers can watch. A second source is turned away, unless the model chose it.',
      entry: 'goLive',
      on: {
        'source.connected': [
          { guard: 'takesOver', target: 'resuming', actions: takeOver },
          turnAway,
        ],
        'source.lost': { guard: 'isFromThisSource', target: 'reconnecting' },
        'broadcast.stop': { guard: 'isMeantForThisBroadcast', target: 'offline' },
      },
    },
    reconnecting: {
      description: 'The picture was lost. The room stays listed for 30 seconds while it waits.',
      entry: ['dropSource', 'startWaiting'],
      on: {
        'source.connected': { target: 'resuming', actions: admit },
        'broadcast.stop': 'offline',
        'deadline.passed': { guard: 'isOverdue', target: 'offline' },
      },
    },
    resuming: {
      description: 'A source is back. Viewers see "reconnecting" until its picture arrives.',
      on: {
        'source.flowing': { guard: 'isFromThisSource', target: 'online' },
        'source.connected': [{ guard: 'takesOver', actions: takeOver }, turnAway],
        'source.lost': { guard: 'isFromThisSource', target: 'reconnecting' },
        'broadcast.stop': { guard: 'isMeantForThisBroadcast', target: 'offline' },
        'deadline.passed': { guard: 'isOverdue', target: 'offline' },
      },
    },
  },
});
