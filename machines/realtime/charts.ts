import type { Rule, Seen } from '../testing/chart.ts';
import type { SocketContext } from './socket.ts';

/** What the lobby's and the room's entries share, as their charts share the open socket. */

type SocketSeen = Seen<SocketContext, never, never, never>;

export const socketSamples = {
  'identity.changed': {
    viewer: { isStreamer: false, firstBackoffMs: 300 },
    streamer: { isStreamer: true, firstBackoffMs: 50 },
  },
  'socket.refused': { badToken: { code: 'invalid_token' }, denied: { code: 'suspended' } },
  'socket.caughtUp': { done: { cursors: { site: 4 } } },
  'socket.received': {
    stored: { name: 'v3.refresh', payload: { feed: 'site', seq: 5 } },
    passing: { name: 'v3.pong', payload: {} },
  },
  'socket.send': { ping: { name: 'v3.ping', payload: {} } },
  'server.message': { hello: { text: 'Hello' } },
};

export const wireSends = [
  ...(['socket.greeted', 'socket.authorized', 'socket.caughtUp', 'socket.refused'] as const),
  ...(['socket.ponged', 'socket.received', 'socket.closed'] as const),
  ...(['server.restarting', 'server.refresh', 'server.message', 'server.upgraded'] as const),
];

export const socketCalls = {
  browser: { words: 'Watch the login and the network' },
  wire: { words: 'Hold a WebSocket open', sends: wireSends },
  renewToken: { words: 'Fetch a new token' },
};

export const socketWords = {
  'identity.changed': 'We learn who is here',
  'network.lost': 'The device goes offline',
  'network.restored': 'The device is online again',
  'socket.greeted': 'The server names its version',
  'socket.authorized': 'The server admits us',
  'socket.caughtUp': 'Everything missed has arrived',
  'socket.refused': 'The server refuses us',
  'socket.ponged': 'The pong arrives',
  'socket.received': 'A frame arrives',
  'socket.send': 'The page says something',
  'socket.closed': 'The socket closes',
};

export const socketGuards = {
  hasStaleToken: 'the token is refused for the first time',
  hasBadToken: 'the token is refused again',
};

/** The wait after each disconnection in a row, by the first wait that was drawn. */
const WAITS: Record<number, number[]> = {
  50: [50, 100, 200, 400, 800, 1600],
  300: [300, 600, 1200, 2400],
};
export const specifiedBackoff = ({ firstBackoffMs, drops }: SocketContext): number =>
  WAITS[firstBackoffMs]?.[drops - 1] ?? 3000;

export const socketDelays = {
  handshakeLimit: { words: 'the time allowed for joining', ms: 15_000 },
  pingInterval: {
    words: 'the time between pings',
    ms: ({ isStreamer }: SocketContext) => (isStreamer ? 10_000 : 30_000),
  },
  pongWait: {
    words: 'the wait for a pong',
    ms: ({ isStreamer }: SocketContext) => (isStreamer ? 2000 : 10_000),
  },
};

/** `path` gives the place of one of the five socket states in a chart. */
export function socketRules<Path>(
  path: (state: string) => Path,
  waiting: Path,
): Record<string, Rule<SocketSeen, Path>[]> {
  const [open, connecting, sent] = [path('open'), path('open.connecting'), path('open.sent')];
  const [joined, alive, pinged] = [
    path('open.joined'),
    path('open.joined.alive'),
    path('open.joined.pinged'),
  ];
  const counted = ({ before, context }: SocketSeen): boolean => context.drops === before.drops + 1;
  return {
    'After the version we authorize, saying what we last heard': [
      {
        ...{ given: connecting, when: 'socket.greeted', then: sent },
        check: ({ did, before }) =>
          did('socket.authorize', {
            asGuest: before.credentials === 'guest',
            cursors: before.cursors,
          }),
      },
    ],
    'Joining resets the back-off': [
      {
        ...{ given: sent, when: 'socket.authorized', then: alive },
        check: ({ context }) => context.drops === 0 && context.credentials === 'token',
      },
    ],
    'Every frame reaches the page, and a stored one moves the cursor': [
      {
        ...{ given: open, when: 'socket.received', then: 'same' },
        check: ({ did, event, step, context, before }) =>
          did('socket.message', { name: event.name as string }) &&
          context.cursors.site === (step.endsWith('stored') ? 5 : before.cursors.site),
      },
      {
        ...{ given: joined, when: 'socket.caughtUp', then: 'same' },
        check: ({ context }) => context.cursors.site === 4,
      },
    ],
    'The page speaks only on a joined socket': [
      { given: joined, when: 'socket.send', then: 'same', does: 'socket.send' },
      { given: [connecting, sent, waiting], when: 'socket.send', then: 'same', does: [] },
    ],
    'A ping that gets no pong means a dead line': [
      { given: alive, when: 'after:pingInterval', then: pinged, does: 'socket.ping' },
      { given: pinged, when: 'socket.ponged', then: alive },
      { given: pinged, when: 'after:pongWait', then: waiting, check: counted },
    ],
    'A disconnect returns to discovery': [
      { given: open, when: ['socket.closed', 'network.lost'], then: waiting, check: counted },
      { given: [connecting, sent], when: 'after:handshakeLimit', then: waiting, check: counted },
    ],
    'A refused token is renewed once, and then we go on as a guest': [
      {
        ...{
          given: open,
          when: 'socket.refused:badToken',
          then: path('renewing'),
          does: 'renewToken',
        },
        if: ({ before }) => before.credentials === 'token',
      },
      {
        when: 'renewToken.done',
        then: connecting,
        check: ({ context }) => context.credentials === 'renewedToken',
      },
      { when: 'renewToken.error', then: waiting, check: counted },
      {
        ...{ given: open, when: 'socket.refused:badToken', then: waiting, never: 'renewToken' },
        if: ({ before }) => before.credentials !== 'token',
        check: (seen) => seen.context.credentials === 'guest' && counted(seen),
      },
    ],
    'Someone who is denied stops trying, and the page learns why': [
      {
        ...{ given: open, when: 'socket.refused:denied', then: path('none') },
        check: ({ context }) => context.denial === 'suspended',
      },
    ],
  };
}

/** A new identity inherits nothing from the last one. */
export const startsAfresh = ({ context, event }: SocketSeen): boolean =>
  Object.keys(context.cursors).length === 0 &&
  context.denial === null &&
  context.drops === 0 &&
  context.credentials === 'token' &&
  context.isStreamer === event.isStreamer;
