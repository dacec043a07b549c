import { accessRefusals } from '#protocol/access/refusals.ts';
import type { RoomRecord } from '#protocol/room/routes.ts';
import { NO_SHOW_FIELDS } from '#protocol/shows/rules.ts';
import { defineChart } from '../testing/chart.ts';
import { roomMachine } from './room.machine.ts';

/** Only the fields that the chart reads. */
const record = {
  user: { username: 'Vivian', status: 'online' },
  chat: { status: 'online', subjectText: 'Jazz night' },
  stream: { stream_name: 'first' },
  userSetting: { easterEggSound: true, private: {} },
  ...NO_SHOW_FIELDS,
  chatPermission: { can_chat: true, chat_allowed: 'all', reason: null },
  ...{ denial: null, chatUserCount: 3, chatUserList: {}, chatMessageList: [] },
} as unknown as RoomRecord;

const parts = ['roomSocket', 'chat', 'userList', 'hearRoom'] as const;

export default defineChart(roomMachine, {
  title: 'A room',
  area: 'room',
  side: 'client',
  talksTo: { API: 'Loads the room', streamStatus: 'Reports what decides the picture' },
  starts: [
    'streamStatus',
    'roomSocket',
    'chat',
    'userList',
    'chatPage',
    'subject',
    'tip',
    'private',
    'spy',
    'limited',
    'tipSplit',
    'ratingPrompt',
  ],

  inputs: { viewer: { username: 'Vivian', isOverseer: false } },
  events: {
    'room.changed': { wentOffline: { change: { chat: { status: 'offline' }, streamName: null } } },
    'viewers.counted': { nine: { count: 9 } },
    'tip.shown': { small: { tokens: 9 } },
  },
  calls: {
    loadRoom: {
      words: 'Load the room',
      outputs: { live: record },
      errors: { notFound: accessRefusals.room_not_found(), suspended: accessRefusals.suspended() },
    },
    hearRoom: { words: 'Listen to the room’s socket', sends: ['room.changed', 'viewers.counted'] },
    streamStatus: { words: 'Decide what stands where the video goes' },
    roomSocket: { words: 'Keep the room’s socket open' },
    chat: { words: 'Run the chat', sends: ['tip.shown'] },
    userList: { words: 'Run the user list' },
  },
  view: ({ record: held, viewerCount }) => [held?.chat.status, viewerCount],
  words: {
    'room.retry': 'The visitor tries again',
    'room.unlocked': 'The visitor enters the room’s password',
    'room.changed': 'The status, subject or settings change',
    'viewers.counted': 'The viewer count changes',
    'tip.shown': 'A new tip shows in the chat',
    'access.changed': 'The visitor’s identity or access changes, or a long outage ends',
  },
  guards: { isClosedToVisitor: 'the room is gone, or closed to this visitor' },
  delays: { reloadRetry: { words: '5 seconds', ms: 5000 } },
  effects: { playTipSound: 'Play the tip’s sound' },

  states: {
    '*': { runs: 'streamStatus' },
    loading: { shows: 'loading', runs: 'loadRoom' },
    error: { shows: 'failed' },
    ready: { shows: 'ready', runs: parts },
    'ready.current': {},
    'ready.reloading': { runs: 'loadRoom' },
    'ready.stale': {},
  },
  rules: {
    'A room is loaded by its lowercase username': [
      {
        when: 'start',
        then: 'loading',
        check: ({ did }) => did('loadRoom', { username: 'vivian' }),
      },
      {
        when: 'loadRoom.done',
        then: 'ready.current',
        check: ({ did, context }) =>
          did('facts.changed', { load: 'ready', status: 'online' }) &&
          context.streamName === 'first' &&
          context.viewerCount === 3,
      },
    ],
    'A failed load keeps the reason, and the stream status becomes user_error': [
      {
        given: 'loading',
        when: 'loadRoom.error',
        then: 'error',
        check: ({ did, context, event }) =>
          context.error === event.error && did('facts.changed', { load: 'error' }),
      },
      {
        given: 'error',
        when: ['room.retry', 'access.changed'],
        then: 'loading',
        check: ({ did }) => did('facts.changed', { load: 'loading' }),
      },
    ],
    'An open room is updated without a reload': [
      {
        when: 'room.changed',
        then: 'same',
        check: ({ did, context }) =>
          did('facts.changed', { status: 'offline' }) &&
          context.streamName === null &&
          context.record?.chat.subjectText === 'Jazz night',
      },
      { given: 'ready.reloading', when: 'room.changed', then: 'same', does: 'loadRoom' },
      { when: 'viewers.counted', then: 'same', check: ({ context }) => context.viewerCount === 9 },
      {
        when: 'tip.shown',
        then: 'same',
        check: ({ did }) => did('playTipSound', { tokens: 9, easterEggSound: true }),
      },
    ],
    'The right password opens the room afresh': {
      given: 'ready',
      when: 'room.unlocked',
      then: 'loading',
      does: 'loadRoom',
    },
    'A change of access reloads the room while the chat goes on': [
      {
        given: ['ready.current', 'ready.stale'],
        when: 'access.changed',
        then: 'ready.reloading',
        does: 'loadRoom',
        never: parts,
      },
      {
        given: 'ready.reloading',
        when: ['loadRoom.error:notFound', 'loadRoom.error:suspended'],
        then: 'error',
      },
      { given: 'ready.reloading', when: 'loadRoom.error:timeout', then: 'ready.stale' },
      { when: 'after:reloadRetry', then: 'ready.reloading', does: 'loadRoom' },
    ],
  },
  invariants: {
    'Nothing of a room is shown unless it is ready': ({ shows, context }) =>
      shows('ready') === (context.record !== undefined),
  },
});
