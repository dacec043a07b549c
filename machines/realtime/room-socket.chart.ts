import { accessRefusals } from '#protocol/access/refusals.ts';
import { defineChart } from '../testing/chart.ts';
import {
  socketCalls,
  socketDelays,
  socketGuards,
  socketRules,
  socketSamples,
  socketWords,
  specifiedBackoff,
  startsAfresh,
} from './charts.ts';
import { roomSocketMachine } from './room-socket.machine.ts';

const URL = 'wss://cams.example/ws/room/stella';

export default defineChart(roomSocketMachine, {
  title: "A room's socket",
  area: 'realtime',
  side: 'client',
  talksTo: {
    lobbySocket: "Asks for the room's address",
    auth: 'Fetches a new token',
    API: "Exchanges the room's events",
  },

  inputs: { stella: { room: 'stella' } },
  events: socketSamples,
  calls: {
    ...socketCalls,
    discover: {
      words: "Ask the lobby for the room's address",
      outputs: { found: URL },
      errors: {
        noLobby: new Error('The lobby socket has not joined.'),
        missing: accessRefusals.room_not_found(),
      },
    },
  },
  view: ({ isStreamer, drops, credentials }) => ({
    isStreamer,
    credentials,
    drops: isStreamer ? 0 : Math.min(drops, 5),
  }),

  words: socketWords,
  guards: { ...socketGuards, isDenied: 'the lobby says that there is no such room for us' },
  delays: {
    ...socketDelays,
    rejoin: {
      words: 'a second, or the back-off if that is longer',
      ms: (context) => Math.max(1000, specifiedBackoff(context)),
    },
    rediscovery: { words: 'the wait for an answer', ms: 1000 },
    lobbyWait: { words: 'the wait for the lobby', ms: 100 },
  },

  states: {
    '*': { runs: 'browser' },
    none: {},
    'discovery.resting': {},
    'discovery.asking': { runs: 'discover' },
    'discovery.waitingForLobby': {},
    renewing: { runs: 'renewToken' },
    open: { runs: 'wire' },
    'open.connecting': {},
    'open.sent': {},
    'open.joined': { shows: 'joined' },
    'open.joined.alive': {},
    'open.joined.pinged': {},
  },
  rules: {
    'Once we know who is here, and again after a login, we look for the room': [
      { when: 'start', then: 'none' },
      { when: 'identity.changed', then: 'discovery.asking', check: startsAfresh },
    ],
    'The socket opens at the address that the lobby gives': {
      when: 'discover.done',
      then: 'open.connecting',
      check: ({ did }) => did('wire', { url: URL }),
    },
    'Joining retries every 100 ms until the lobby is authorized, and discovery every second': [
      {
        when: ['discover.error:noLobby', 'discover.error:timeout'],
        then: 'discovery.waitingForLobby',
      },
      {
        when: ['after:lobbyWait', 'after:rediscovery', 'after:rejoin'],
        then: 'discovery.asking',
        check: ({ did }) => did('discover', { room: 'stella' }),
      },
    ],
    'A room that is not there is not asked for again': {
      when: 'discover.error:missing',
      then: 'none',
      check: ({ context }) => context.denial === 'room_not_found',
    },
    ...socketRules((state) => state as 'none', 'discovery.resting'),
  },
  invariants: {
    'The page can speak exactly when it shows that it has joined': ({ shows, can }) =>
      shows('joined') === can({ type: 'socket.send', name: 'v3.ping', payload: {} }),
    'A denied visitor holds no socket': ({ context, runs }) =>
      context.denial === null || !runs('wire'),
  },
});
