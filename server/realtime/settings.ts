import { rateSetting } from '#server/platform/limiter.ts';
import { defineSettings, kinds, type ValuesOf } from '#server/platform/settings.ts';

export const realtimeSettings = defineSettings({
  frameKb: {
    env: 'FOOTLIGHT_MAX_FRAME_KB',
    about: 'The largest socket frame that a client may send, in kB.',
    schema: kinds.integer(4, 4096),
    default: '64',
  },
  frameRate: rateSetting('FRAMES', 'Frames that one socket may send.', '100/10', '2000/10'),
  addressRate: rateSetting(
    'SOCKET_WORK',
    'New sockets and frames other than pings, per address on one server process.',
    '500/10',
    '100000/10',
  ),
  maxSockets: {
    env: 'FOOTLIGHT_MAX_SOCKETS',
    about: 'How many sockets one server process holds.',
    schema: kinds.integer(1),
    default: '20000',
  },
  maxSocketsPerAddress: {
    env: 'FOOTLIGHT_MAX_SOCKETS_PER_ADDRESS',
    about: 'How many sockets one address may hold on one server process. A tab in a room has two.',
    schema: kinds.integer(1),
    default: '200',
    demoDefault: '20000',
  },
  backlogKb: {
    env: 'FOOTLIGHT_SOCKET_BACKLOG_KB',
    about: 'How much may wait for a slow reader before its socket is dropped, in kB.',
    schema: kinds.integer(16),
    default: '1024',
  },
  authorizeSeconds: {
    env: 'FOOTLIGHT_SOCKET_AUTHORIZE_SECONDS',
    about: 'How long a new socket has to authorize.',
    schema: kinds.integer(1, 3600),
    default: '15',
  },
  heartbeatSeconds: {
    env: 'FOOTLIGHT_SOCKET_HEARTBEAT_SECONDS',
    about:
      'How often each socket is pinged. One that has not answered by the next ping is dropped.',
    schema: kinds.integer(1, 3600),
    default: '30',
  },
  replayEvents: {
    env: 'FOOTLIGHT_REPLAY_EVENTS',
    about: 'How many missed events a returning socket is sent. Past that, it gets a snapshot.',
    schema: kinds.integer(1, 10_000),
    default: '500',
  },
  eventHours: {
    env: 'FOOTLIGHT_EVENT_HOURS',
    about: "How long events are kept for replay and for a room's chat history.",
    schema: kinds.integer(1, 24 * 365),
    default: '24',
  },
});

export type Limits = ValuesOf<typeof realtimeSettings>;
