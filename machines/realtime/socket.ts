import { assign, emit, not, or, sendTo, setup, stateIn } from 'xstate';
import type { Cursors } from '#protocol/realtime/events.ts';
import type { Payload } from '#protocol/realtime/wire.ts';
import { Refusal } from '#protocol/refusal.ts';
import { effect, unbound, unboundActivity } from '../unbound.ts';

export const BACKOFF_MS = { firstFrom: 50, firstTo: 300, longest: 3000 };
const REDISCOVERY_MS = 1000;
const OUTAGE_NOTICE_MS = 3000;

export interface SocketContext {
  /** Empty for the lobby. */
  room: string;
  url: string;
  isStreamer: boolean;
  firstBackoffMs: number;
  /** Disconnections since the socket last joined. */
  drops: number;
  /** What the next `v3.authorize` offers. */
  credentials: 'token' | 'renewedToken' | 'guest';
  cursors: Cursors;
  /** The code of the refusal that keeps the socket closed, such as `age_verification_required`. */
  denial: string | null;
  hasOfferedReload: boolean;
}

/** Says a frame. It is taken only while joined, so ask `can()` and keep what must not be lost. */
export interface SendFrame {
  type: 'socket.send';
  name: string;
  payload: Payload;
}

/** What the browser says: who is here, at the start and on each change, and the network's state. */
export type BrowserEvent =
  | { type: 'identity.changed'; isStreamer: boolean; firstBackoffMs: number }
  | { type: 'network.lost' }
  | { type: 'network.restored' };

/** What the open socket says. Every frame also arrives as `socket.received`. */
export type WireEvent =
  | { type: 'socket.greeted' }
  | { type: 'socket.authorized' }
  | { type: 'socket.caughtUp'; cursors: Cursors }
  | { type: 'socket.refused'; code: string }
  | { type: 'socket.ponged' }
  | { type: 'socket.received'; name: string; payload: Payload }
  | { type: 'socket.closed' }
  | { type: 'server.restarting' }
  | { type: 'server.refresh' }
  | { type: 'server.message'; text: string }
  | { type: 'server.upgraded' };

export type WireCommand =
  | SendFrame
  | { type: 'socket.authorize'; asGuest: boolean; cursors: Cursors }
  | { type: 'socket.ping' };

/** Both charts emit every frame, in order. `onSocketEvent` picks one event and parses it. */
export interface SocketMessage {
  type: 'socket.message';
  name: string;
  payload: Payload;
}

export const freshContext = (room: string): SocketContext => ({
  room,
  url: '',
  isStreamer: false,
  firstBackoffMs: BACKOFF_MS.firstFrom,
  drops: 0,
  credentials: 'token',
  cursors: {},
  denial: null,
  hasOfferedReload: false,
});

export const backoffMs = ({ firstBackoffMs, drops }: SocketContext): number =>
  Math.min(firstBackoffMs * 2 ** Math.max(drops - 1, 0), BACKOFF_MS.longest);

/** What the lobby's and the room's charts share. */
export const socketSetup = setup({
  types: {
    input: {} as { room: string } | undefined,
    context: {} as SocketContext,
    events: {} as BrowserEvent | WireEvent | SendFrame,
    emitted: {} as SocketMessage,
    tags: {} as 'joined' | 'lost',
  },
  actors: {
    browser: unboundActivity<{ room: string }>(),
    wire: unboundActivity<{ url: string }, WireCommand>(),
    renewToken: unbound<void>(),
    /** Gives a room's address. It fails at once while the lobby socket has not joined. */
    discover: unbound<string, { room: string }>(),
  },
  guards: {
    hasStaleToken: ({ context }, { code }: { code: string }) =>
      code === 'invalid_token' && context.credentials === 'token',
    hasBadToken: (_, { code }: { code: string }) => code === 'invalid_token',
    isDenied: (_, { error }: { error: unknown }) => error instanceof Refusal,
    isDown: not('isNotDown'),
    isNotDown: or([stateIn('#joined'), stateIn('#none')]),
    hasNotOfferedReload: ({ context }) => !context.hasOfferedReload,
  },
  delays: {
    backoff: ({ context }) => backoffMs(context),
    rejoin: ({ context }) => Math.max(REDISCOVERY_MS, backoffMs(context)),
    rediscovery: REDISCOVERY_MS,
    lobbyWait: 100,
    handshakeLimit: 15_000,
    // Viewers ping too, only less often: a browser cannot otherwise tell that a line has died.
    pingInterval: ({ context }) => (context.isStreamer ? 10_000 : 30_000),
    pongWait: ({ context }) => (context.isStreamer ? 2000 : 10_000),
    outageNotice: OUTAGE_NOTICE_MS,
    failureReport: 10_000 - OUTAGE_NOTICE_MS,
    restartWindow: 30_000,
    longOutage: 5 * 60_000,
    catchUp: 1500,
  },
  actions: {
    // A feed's cursor belongs to the identity that read it.
    startAfresh: assign(({ event }) =>
      event.type === 'identity.changed'
        ? {
            ...{ isStreamer: event.isStreamer, firstBackoffMs: event.firstBackoffMs },
            ...{ drops: 0, credentials: 'token' as const, cursors: {}, denial: null },
          }
        : {},
    ),
    countDrop: assign({ drops: ({ context }) => context.drops + 1 }),
    advanceCursor: assign(({ context }, { feed, seq }: Payload) =>
      typeof feed === 'string' && typeof seq === 'number'
        ? { cursors: { ...context.cursors, [feed]: seq } }
        : {},
    ),
    reportFailure: effect(),
    offerReload: effect(),
    reloadPage: effect(),
    showMessage: effect<{ text: string }>(),
    reloadState: effect(),
  },
});

const dropped = { target: '#discovery', actions: 'countDrop' } as const;

export const renewing = socketSetup.createStateConfig({
  description: 'The server did not accept the token, so we fetch a new one, once.',
  invoke: {
    id: 'renewToken',
    src: 'renewToken',
    onDone: { target: 'open', actions: assign({ credentials: 'renewedToken' }) },
    onError: dropped,
  },
});

export const open = socketSetup.createStateConfig({
  description: 'A socket is open. Leaving this state closes it.',
  invoke: { id: 'wire', src: 'wire', input: ({ context }) => ({ url: context.url }) },
  initial: 'connecting',
  on: {
    'socket.closed': dropped,
    'network.lost': dropped,
    'socket.received': {
      description: 'Passes the frame on, and remembers how far its feed has been read.',
      actions: [
        { type: 'advanceCursor', params: ({ event }) => event.payload },
        emit(({ event }) => ({ ...event, type: 'socket.message' })),
      ],
    },
    'socket.refused': [
      {
        guard: { type: 'hasStaleToken', params: ({ event }) => event },
        target: 'renewing',
      },
      {
        description: 'The new token failed too, so we go on as a guest.',
        guard: { type: 'hasBadToken', params: ({ event }) => event },
        target: '#discovery',
        actions: ['countDrop', assign({ credentials: 'guest' })],
      },
      { target: 'none', actions: assign({ denial: ({ event }) => event.code }) },
    ],
  },
  states: {
    connecting: {
      description: 'Waiting for the server to name its version.',
      on: { 'socket.greeted': 'sent' },
      after: { handshakeLimit: dropped },
    },
    sent: {
      description: 'We have said who we are and what we last heard, and wait to be admitted.',
      entry: sendTo('wire', ({ context }) => ({
        type: 'socket.authorize',
        asGuest: context.credentials === 'guest',
        cursors: context.cursors,
      })),
      on: {
        'socket.authorized': {
          target: 'joined',
          actions: assign({ drops: 0, credentials: 'token' }),
        },
      },
      after: { handshakeLimit: dropped },
    },
    joined: {
      id: 'joined',
      description: 'Events flow, starting with any that were missed.',
      tags: 'joined',
      on: {
        'socket.caughtUp': { actions: assign({ cursors: ({ event }) => event.cursors }) },
        'socket.send': { actions: sendTo('wire', ({ event }) => event) },
      },
      initial: 'alive',
      states: {
        alive: {
          description: 'The line was alive when last checked.',
          after: { pingInterval: 'pinged' },
        },
        pinged: {
          description: 'We have sent a ping. Without a pong in time, the line counts as dead.',
          entry: sendTo('wire', { type: 'socket.ping' }),
          on: { 'socket.ponged': 'alive' },
          after: { pongWait: dropped },
        },
      },
    },
  },
});
