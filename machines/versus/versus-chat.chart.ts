import type { SharedChat, SharedEntry } from '#protocol/versus/records.ts';
import { defineChart } from '../testing/chart.ts';
import { unmuted, versusChatMachine, type VersusChatContext } from './versus-chat.machine.ts';

const line = (key: string, username: string, room: SharedEntry['room']): SharedEntry => ({
  ...{ key, battleId: 1, room, username, is_model: false, message: 'Go!', tokens: 0 },
});
const OF_BOB = line('message-bob', 'bob', 'opponent');
const FULL: SharedChat = {
  history: Array.from({ length: 200 }, (_, index) => line(`message-${index}`, 'ada', 'own')),
  bannedUsernameList: [],
  silencedUsernameList: [],
};

const hasBob = (entries: SharedEntry[]): boolean => entries.some(({ key }) => key === OF_BOB.key);
const mutesBob = ({ muting }: VersusChatContext): boolean =>
  muting.mutedUsernameList.includes('bob');

export default defineChart(versusChatMachine, {
  title: 'The shared chat of a battle',
  area: 'versus',
  side: 'client',
  talksTo: { API: 'Gives the history', roomSocket: 'Brings lines, tips and moderation' },

  inputs: { unmuted: { isMuted: false, mutedUsernameList: [] } },
  events: {
    'entry.arrived': { bob: { entry: OF_BOB } },
    'user.cleared': {
      everywhere: { username: 'bob' },
      elsewhere: { username: 'bob', room: 'own' },
    },
    'mark.changed': {
      silenced: { change: { username: 'bob', state: 'silenced', value: true } },
      lifted: { change: { username: 'bob', state: 'silenced', value: false } },
    },
    'mute.toggle': { bob: { username: 'bob' }, room: {} },
  },
  calls: {
    hearChat: {
      words: 'Listen to the room’s socket',
      sends: ['entry.arrived', 'user.cleared', 'mark.changed'],
    },
    loadChat: { words: 'Ask for the history', outputs: { full: FULL } },
  },
  view: (context) => [
    ...[hasBob(context.history), hasBob(context.sinceAsking)],
    ...[context.muting, context.silencedUsernameList],
  ],
  words: {
    'entry.arrived': 'Someone writes or tips in either room',
    'user.cleared': 'A moderator withdraws someone’s lines',
    'mark.changed': 'A ban or a silence is set or lifted',
    'mute.toggle': 'The viewer mutes or unmutes',
    'chat.reload': 'The socket joins anew, or the viewer retries',
  },
  effects: { remember: 'Keep the muting in this browser' },

  states: {
    '*': { runs: 'hearChat' },
    loading: { shows: 'busy', runs: 'loadChat' },
    following: {},
    failed: { shows: 'failed' },
  },
  rules: {
    'The history loses nothing that came while it was on its way': [
      { when: ['start', 'chat.reload'], then: 'loading', does: 'loadChat' },
      {
        when: 'loadChat.done',
        then: 'following',
        check: ({ before, context }) =>
          context.history.length === 200 && hasBob(context.history) === hasBob(before.sinceAsking),
      },
      { when: 'loadChat.error', then: 'failed', check: (s) => s.context.error === s.event.error },
      { when: 'entry.arrived', then: 'same', check: ({ context }) => hasBob(context.history) },
    ],
    'Moderation removes lines, and keeps the lists up to date': [
      {
        when: 'user.cleared:everywhere',
        then: 'same',
        check: ({ context }) => !hasBob(context.history) && !hasBob(context.sinceAsking),
      },
      {
        when: 'user.cleared:elsewhere',
        then: 'same',
        check: ({ before, context }) => hasBob(context.history) === hasBob(before.history),
      },
      {
        when: 'mark.changed',
        then: 'same',
        check: ({ context, step }) =>
          String(context.silencedUsernameList) === (step.endsWith('silenced') ? 'bob' : ''),
      },
    ],
    'Toggling a name adds or removes it. Toggling without one switches the whole other room': [
      {
        when: 'mute.toggle:bob',
        then: 'same',
        does: 'remember',
        check: ({ before, context }) =>
          mutesBob(context) !== mutesBob(before) &&
          context.muting.isMuted === before.muting.isMuted,
      },
      {
        when: 'mute.toggle:room',
        then: 'same',
        does: 'remember',
        check: ({ before, context }) =>
          mutesBob(context) === mutesBob(before) &&
          context.muting.isMuted !== before.muting.isMuted,
      },
    ],
  },
  invariants: {
    'It keeps at most 200 entries, each once': ({ context: { history } }) =>
      history.length <= 200 && new Set(history.map(({ key }) => key)).size === history.length,
    'Muting hides a line and does not lose it': ({ context }) =>
      hasBob(unmuted(context)) ===
      (hasBob(context.history) && !context.muting.isMuted && !mutesBob(context)),
  },
});
