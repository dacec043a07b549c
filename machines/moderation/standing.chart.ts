import type { Mark } from '#protocol/moderation/room.ts';
import { defineChart } from '../testing/chart.ts';
import { standingMachine } from './standing.machine.ts';

const set = (username: string, state: Mark) => ({ change: { username, state, value: true } });

export default defineChart(standingMachine, {
  title: 'Standing in a room',
  area: 'moderation',
  side: 'client',
  talksTo: { roomSocket: 'Hears of bans, kicks and silences', room: 'Updates its lists' },

  inputs: { ann: { username: 'ann' } },
  events: {
    'mark.changed': {
      appointed: set('ann', 'moderator'),
      otherAppointed: set('bob', 'moderator'),
      silenced: set('ann', 'silenced'),
      unnamed: set('A user', 'silenced'),
      otherBanned: set('bob', 'banned'),
    },
    'viewer.removed': { banned: { kicked: false }, kicked: { kicked: true } },
  },
  calls: { hearModeration: { words: 'Listen to the room’s socket' } },
  words: {
    'mark.changed': 'A state is set or cleared',
    'viewer.removed': 'The visitor is banned or kicked',
  },
  guards: {
    changesOwnRank: 'the visitor starts or stops being a moderator',
    changesList: 'it names a moderator or a silenced user',
  },
  effects: {
    updateList: 'Add the name to its list, or remove it',
    reloadRoom: 'Load the room again',
    sendHome: 'Go home with a toast',
  },

  states: {
    inside: { runs: 'hearModeration' },
    sentHome: { check: ({ count }) => count('sendHome') === 1 },
  },
  rules: {
    'The lists hold moderators and the silenced, by their real names only': [
      { when: 'start', then: 'inside' },
      {
        when: ['mark.changed:otherAppointed', 'mark.changed:silenced'],
        then: 'same',
        does: 'updateList',
        never: 'reloadRoom',
      },
      { when: ['mark.changed:unnamed', 'mark.changed:otherBanned'], then: 'same', does: [] },
    ],
    'A new moderator learns what moderators know': {
      when: 'mark.changed:appointed',
      then: 'same',
      does: ['updateList', 'reloadRoom'],
    },
    'A ban or a kick sends the visitor home': {
      when: 'viewer.removed',
      then: 'sentHome',
      check: ({ did, step }) => did('sendHome', { kicked: step === 'viewer.removed:kicked' }),
    },
  },
  invariants: {
    'Nobody is sent home for what another did': ({ did, step }) =>
      !did('sendHome') || step.startsWith('viewer.removed'),
  },
});
