import { defineChart, SKIP } from '../testing/chart.ts';
import { transmissionMachine, type TransmissionContext } from './transmission.machine.ts';

const NOW = 1000;
const CONNECTED = ['starting', 'online', 'resuming'] as const;

/** Two names are enough to tell a newcomer from the source that is there. */
const newName = ({ streamName }: TransmissionContext): string => (streamName === 'a' ? 'b' : 'a');

const fromSource =
  <Facts>(facts: Facts) =>
  ({ streamName }: TransmissionContext) =>
    streamName === null ? SKIP : { ...facts, streamName, nowMs: NOW };

const replacesSource = {
  does: 'announceStart',
  check: ({ context, before }: Record<'context' | 'before', TransmissionContext>): boolean =>
    context.streamName !== before.streamName && context.lastEnd?.reason === 'replaced',
};

export default defineChart(transmissionMachine, {
  title: "A room's video",
  area: 'stream',
  side: 'server',
  talksTo: {
    broadcast: 'Hears v3.stream.ingest_info',
    room: 'Hears v3.preloader.start and v3.chat.update',
  },

  events: {
    'source.connected': {
      encoder: (context) => ({ streamName: newName(context), source: 'obs', nowMs: NOW }),
      takeover: (context) =>
        context.streamName === null
          ? SKIP
          : {
              streamName: newName(context),
              source: 'webrtc',
              replaces: context.streamName,
              nowMs: NOW,
            },
    },
    'source.flowing': { own: fromSource({}), old: { streamName: 'old', nowMs: NOW } },
    'source.lost': {
      own: fromSource({ reason: 'connection_lost' as const }),
      old: { streamName: 'old', reason: 'connection_lost', nowMs: NOW },
    },
    'broadcast.stop': {
      any: { reason: 'stopped', nowMs: NOW },
      own: fromSource({ reason: 'stopped' as const }),
      old: { streamName: 'old', reason: 'stopped', nowMs: NOW },
    },
    'deadline.passed': {
      early: ({ deadlineMs }) => ({ nowMs: (deadlineMs ?? NOW) - 1 }),
      due: ({ deadlineMs }) => ({ nowMs: deadlineMs ?? NOW }),
    },
  },
  view: ({ streamName, giveUpAtMs, lastEnd, lastRefused }) => ({
    hasSource: streamName !== null,
    isWaiting: giveUpAtMs !== null,
    lastEnd: lastEnd?.reason,
    hasRefused: lastRefused !== null,
  }),

  words: {
    'source.connected': 'A webcam or an encoder connects',
    'source.flowing': 'Its picture arrives',
    'source.lost': 'The source drops or freezes',
    'broadcast.stop': 'The model stops, or may no longer broadcast',
    'deadline.passed': 'The deadline is checked',
  },
  guards: {
    isFromThisSource: 'it is the source that holds the room',
    isMeantForThisBroadcast: 'no other source has taken over',
    takesOver: 'the model chose to replace the running source',
    isOverdue: '30 seconds have passed',
  },
  effects: { announceStart: 'Tell the room that video is about to begin' },

  states: {
    offline: { check: ({ context }) => context.liveSinceMs === null },
    starting: { check: ({ context }) => context.liveSinceMs === null },
    online: { check: ({ context }) => context.liveSinceMs === NOW },
    reconnecting: { check: ({ context }) => context.lastEnd?.reason === 'connection_lost' },
    resuming: { check: ({ context }) => context.liveSinceMs === NOW },
  },
  rules: {
    'A room goes online only once its picture arrives': [
      { when: 'start', then: 'offline', does: [] },
      { given: 'offline', when: 'source.connected', then: 'starting', does: 'announceStart' },
      { given: ['starting', 'resuming'], when: 'source.flowing:own', then: 'online' },
      { given: 'starting', when: 'source.lost:own', then: 'offline' },
    ],
    'Of two broadcasts exactly one survives, and the other is told why': [
      {
        given: CONNECTED,
        when: 'source.connected:encoder',
        then: 'same',
        does: [],
        check: ({ context, before }) =>
          context.streamName === before.streamName &&
          context.lastRefused?.reason === 'already_live',
      },
      { given: 'starting', when: 'source.connected:takeover', then: 'same', ...replacesSource },
      {
        given: ['online', 'resuming'],
        when: 'source.connected:takeover',
        then: 'resuming',
        ...replacesSource,
      },
    ],
    'Cleaning up after the loser does not touch the room': {
      given: CONNECTED,
      when: ['source.flowing:old', 'source.lost:old', 'broadcast.stop:old'],
      then: 'same',
      does: [],
    },
    'Reconnecting lasts 30 seconds before offline': [
      {
        given: ['online', 'resuming'],
        when: 'source.lost:own',
        then: 'reconnecting',
        check: ({ context }) => context.deadlineMs === NOW + 30_000,
      },
      { given: 'reconnecting', when: 'source.connected', then: 'resuming', does: 'announceStart' },
      { when: 'deadline.passed:early', then: 'same' },
      {
        given: ['starting', 'reconnecting', 'resuming'],
        when: 'deadline.passed:due',
        then: 'offline',
      },
      { given: 'online', when: 'deadline.passed:due', then: 'same' },
    ],
    'A deliberate stop goes offline at once': [
      {
        given: CONNECTED,
        when: ['broadcast.stop:any', 'broadcast.stop:own'],
        then: 'offline',
        check: ({ context }) => context.lastEnd?.reason === 'stopped',
      },
      { given: 'reconnecting', when: 'broadcast.stop', then: 'offline' },
    ],
  },
  invariants: {
    'A room names a source exactly while one is connected': ({ context, is }) =>
      CONNECTED.some((state) => is(state)) === (context.streamName !== null),
    'A room is never stuck between offline and online': ({ context, is }) =>
      is('offline') || is('online') || context.deadlineMs !== null,
  },
});
