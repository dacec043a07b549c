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
import { lobbySocketMachine } from './lobby-socket.machine.ts';

export default defineChart(lobbySocketMachine, {
  title: 'The lobby socket',
  area: 'realtime',
  side: 'client',
  talksTo: {
    auth: 'Fetches a new token',
    toasts: 'Offers a reload',
    API: "Exchanges the user's events",
  },

  events: socketSamples,
  calls: socketCalls,
  view: ({ isStreamer, drops, credentials, hasOfferedReload }) => ({
    isStreamer,
    credentials,
    hasOfferedReload,
    drops: isStreamer ? 0 : Math.min(drops, 5),
  }),

  words: {
    ...socketWords,
    'server.restarting': 'The server announces a restart',
    'server.refresh': 'The server asks for a reload',
    'server.message': 'The site has a message for this user',
    'server.upgraded': "The server's version is not ours",
  },
  guards: {
    ...socketGuards,
    isDown: 'the socket is trying to join',
    isNotDown: 'the socket has joined, or has stopped trying',
    hasNotOfferedReload: 'no reload has been offered yet',
  },
  delays: {
    ...socketDelays,
    backoff: { words: 'the back-off', ms: specifiedBackoff },
    outageNotice: { words: 'the first 3 seconds of an outage', ms: 3000 },
    failureReport: { words: 'the rest of its first 10 seconds', ms: 7000 },
    restartWindow: { words: 'the time that a restart may take', ms: 30_000 },
    longOutage: { words: 'five minutes', ms: 300_000 },
    catchUp: { words: 'the pause after a long outage', ms: 1500 },
  },
  effects: {
    reportFailure: 'Report the outage to the server',
    offerReload: 'Offer to reload',
    reloadPage: 'Reload, once no broadcast or paid show is running',
    reloadState: 'Fetch the identity, balance and settings again',
    showMessage: 'Show the message',
  },

  states: {
    '*': { runs: 'browser' },
    'socket.none': {},
    'socket.discovery': {},
    'socket.renewing': { runs: 'renewToken' },
    'socket.open': { runs: 'wire' },
    'socket.open.connecting': {},
    'socket.open.sent': {},
    'socket.open.joined': { shows: 'joined' },
    'socket.open.joined.alive': {},
    'socket.open.joined.pinged': {},
    'outage.up': {},
    'outage.warned': {},
    'outage.down.brief': {},
    'outage.down.shown': { shows: 'lost' },
    'outage.down.excused': { shows: 'lost' },
    'outage.down.reported': { shows: 'lost' },
    'outage.long': { shows: 'lost' },
    'outage.returning': {},
  },
  rules: {
    'The socket opens once we know who is here, and again after a login': [
      { when: 'start', then: ['socket.none', 'outage.up'] },
      {
        when: 'identity.changed',
        then: 'socket.open.connecting',
        does: 'wire',
        check: startsAfresh,
      },
    ],
    'It reopens after the back-off, or as soon as the network is back': {
      given: 'socket.discovery',
      when: ['after:backoff', 'network.restored'],
      then: 'socket.open.connecting',
      check: ({ did }) => did('wire', { url: '/ws' }),
    },
    'A version mismatch offers a reload, once, and only v3.refresh reloads': [
      {
        when: 'server.upgraded',
        if: ({ before }) => !before.hasOfferedReload,
        then: 'same',
        does: 'offerReload',
        never: 'reloadPage',
      },
      {
        when: 'server.upgraded',
        if: ({ before }) => before.hasOfferedReload,
        then: 'same',
        does: [],
      },
      { when: 'server.refresh', then: 'same', does: 'reloadPage' },
    ],
    'A suspension shows on a page that is already open': {
      given: 'socket.open',
      when: 'socket.refused:denied',
      then: 'socket.none',
      does: 'reloadState',
    },
    'A message to the user is shown': {
      when: 'server.message',
      then: 'same',
      check: ({ did }) => did('showMessage', { text: 'Hello' }),
    },
    'A socket that is down for 10 seconds is reported': [
      {
        given: 'outage.up',
        when: 'socket.closed',
        then: 'outage.down.brief',
        never: 'reportFailure',
      },
      { when: 'after:outageNotice', then: 'outage.down.shown', does: [] },
      { when: 'after:failureReport', then: 'outage.down.reported', does: 'reportFailure' },
      {
        given: 'outage.down',
        when: 'socket.authorized',
        if: ({ was }) => was('socket.open.sent'),
        then: 'outage.up',
        never: 'reloadState',
      },
    ],
    'A restart notice suppresses that report for 30 seconds': [
      { given: 'outage.up', when: 'server.restarting', then: 'outage.warned', does: [] },
      { given: 'outage.warned', when: 'socket.closed', then: 'outage.down.excused', does: [] },
      { given: 'outage.warned', when: 'after:restartWindow', then: 'outage.up', does: [] },
      {
        given: 'outage.down.excused',
        when: 'after:restartWindow',
        then: 'outage.down.reported',
        does: 'reportFailure',
      },
    ],
    'After 5 minutes offline, the state is reloaded 1500 ms after the return': [
      { when: 'after:longOutage', then: 'outage.long' },
      {
        given: 'outage.long',
        when: 'socket.authorized',
        if: ({ was }) => was('socket.open.sent'),
        then: 'outage.returning',
        never: 'reloadState',
      },
      {
        when: 'after:catchUp',
        if: ({ was }) => was('socket.open.joined'),
        then: 'outage.up',
        does: 'reloadState',
      },
    ],
    ...socketRules((state) => `socket.${state}` as 'socket.none', 'socket.discovery'),
  },
  invariants: {
    'A joined socket shows no outage': ({ shows }) => !(shows('joined') && shows('lost')),
    'A reload is offered at most once': ({ count }) => count('offerReload') <= 1,
  },
});
