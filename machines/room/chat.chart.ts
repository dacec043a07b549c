import { shellRefusals } from '#protocol/shell/refusals.ts';
import { defineChart, SKIP } from '../testing/chart.ts';
import { chatMachine, type ChatContext, type OutgoingLine } from './chat.machine.ts';
import type { Entry } from './transcript.ts';

const line = (key: string, text = 'Hello', username = 'ann'): Entry => ({
  ...{ kind: 'message', key, text, username, band: 0, isModel: false, clientId: null },
});
const tip: Entry = { kind: 'tip', key: 'tip', text: '', username: 'bob', tokens: 25 };
const longHistory = Array.from({ length: 201 }, (_, index) => line(`old-${index}`));

const allowed = { can_chat: true, chat_allowed: 'all', reason: null } as const;
const barred = { can_chat: false, chat_allowed: 'tokens', reason: 'chat_needs_tokens' } as const;
const refusal = shellRefusals.login_required();

const holds = ({ entries }: ChatContext, key: string): boolean =>
  entries.some((entry) => entry.key === key);
const isSayable = ({ draft, permission }: ChatContext): boolean =>
  permission.can_chat && draft.trim() !== '' && draft.length <= 500;
const oldest = ({ outbox }: ChatContext): string => outbox[0]?.clientId ?? 'unknown';

export default defineChart(chatMachine, {
  title: 'Chat',
  area: 'room',
  side: 'client',
  talksTo: {
    roomSocket: 'Says lines, and hears lines, tips and notices',
    room: 'Reports each new tip',
  },

  inputs: { member: { entries: [], permission: allowed } },
  events: {
    'draft.edit': {
      words: { text: ' Hi ' },
      blank: { text: ' ' },
      tooLong: { text: 'x'.repeat(501) },
    },
    'draft.send': {
      fresh: (context) =>
        context.outbox.length > 1 ? SKIP : { clientId: `after-${oldest(context)}` },
    },
    'line.accepted': { oldest: (context) => ({ clientId: oldest(context) }) },
    'line.refused': { oldest: (context) => ({ clientId: oldest(context), refusal }) },
    'entry.arrived': {
      tip: { entry: tip },
      robot: { entry: line('robot', 'Hello', 'autotest-1') },
      trace: { entry: line('trace', 'debug-trace 1') },
    },
    'history.arrived': { long: { entries: [...longHistory, line('probe', 'wpt-command')] } },
    'user.cleared': { tipper: { username: 'bob' }, speaker: { username: 'ann' } },
    'permission.changed': { allowed: { permission: allowed }, barred: { permission: barred } },
  },
  calls: { hearChat: { words: 'Listen to the room’s socket' } },
  view: (context) => ({
    draft: context.draft.length > 500 ? 'tooLong' : context.draft.trim() !== '',
    waiting: context.outbox.length,
    mayChat: context.permission.can_chat,
    hasTip: holds(context, 'tip'),
    isFull: context.entries.length > 1,
  }),
  words: {
    'draft.edit': 'The visitor types',
    'draft.send': 'The visitor presses Send',
    'line.accepted': 'The server stores the line',
    'line.refused': 'The server refuses the line',
    'entry.arrived': 'A line, tip or notice arrives',
    'history.arrived': 'The history arrives',
    'user.cleared': 'A moderator removes one user’s lines',
    'permission.changed': 'The right to chat changes',
    'socket.joined': 'The socket joins',
    'socket.dropped': 'The socket drops',
  },
  guards: {
    maySendDraft: 'the visitor may chat, and has typed 1 to 500 characters',
    isNews: 'it is not shown yet, and is not from a test robot',
    isLastAnswer: 'no other line is waiting',
  },
  delays: {
    answerLimit: { words: '10 seconds', ms: 10_000 },
    outageNotice: { words: '2 seconds', ms: 2000 },
  },
  effects: { say: 'Say the lines, if the socket is up' },

  states: {
    '*': { runs: 'hearChat' },
    'connection.joining': {},
    'connection.joined': { shows: 'connected' },
    'connection.cutOff': { shows: 'cutOff' },
    'composer.idle': { check: ({ context }) => context.outbox.length === 0 },
    'composer.sending': { check: ({ context }) => context.outbox.length > 0 },
  },
  rules: {
    'A drop is mentioned only once it has lasted two seconds': [
      { when: 'start', then: ['connection.joining', 'composer.idle'] },
      { given: 'connection.joined', when: 'socket.dropped', then: 'connection.joining' },
      { when: 'after:outageNotice', then: 'connection.cutOff' },
    ],
    'Nothing typed is lost: unanswered lines are said again, in order and under the same ids': [
      {
        when: 'socket.joined',
        then: 'connection.joined',
        check: ({ did, before }) => did('say', { lines: before.outbox }),
      },
      {
        when: 'after:answerLimit',
        then: 'composer.sending',
        check: ({ did, before, waits }) =>
          did('say', { lines: before.outbox }) && waits('answerLimit'),
      },
      {
        when: 'draft.edit',
        then: 'same',
        check: ({ context, event }) => context.draft === event.text && !context.refusal,
      },
    ],
    'A line has 1 to 500 characters, from someone who may chat': [
      {
        when: 'draft.send',
        if: ({ before }) => isSayable(before),
        then: 'composer.sending',
        check: ({ all, before, context }) =>
          context.draft === '' &&
          all<{ lines: OutgoingLine[] }>('say').at(-1)?.lines[0]?.text === before.draft.trim(),
      },
      { when: 'draft.send', if: ({ before }) => !isSayable(before), then: 'same', does: [] },
      {
        when: 'permission.changed',
        then: 'same',
        check: ({ context, event }) => context.permission === event.permission,
      },
    ],
    'Each line waits for its own answer': [
      {
        when: ['line.accepted', 'line.refused'],
        if: ({ before }) => before.outbox.length === 1,
        then: 'composer.idle',
      },
      {
        when: ['line.accepted', 'line.refused'],
        if: ({ before }) => before.outbox.length === 2,
        then: 'same',
        check: ({ before, context }) => context.outbox[0] === before.outbox[1],
      },
    ],
    'A refused line returns to the box, with the cause': {
      given: 'composer.sending',
      when: 'line.refused',
      then: [],
      check: ({ before, context }) =>
        context.refusal === refusal &&
        context.draft.startsWith(before.draft) &&
        context.draft.endsWith(before.outbox[0]?.text ?? '?'),
    },
    'A new row goes last, and a tip sounds once': [
      {
        when: 'entry.arrived:tip',
        if: ({ before }) => !holds(before, 'tip'),
        then: 'same',
        check: ({ context, did }) =>
          context.entries.at(-1) === tip && did('tip.shown', { tokens: 25 }),
      },
      {
        when: 'entry.arrived:tip',
        if: ({ before }) => holds(before, 'tip'),
        then: 'same',
        does: [],
      },
    ],
    'Only the lines of the user who was cleared are removed': [
      {
        when: 'user.cleared:speaker',
        then: 'same',
        check: ({ before, context }) =>
          !holds(context, 'old-200') && holds(context, 'tip') === holds(before, 'tip'),
      },
      {
        when: 'user.cleared:tipper',
        then: 'same',
        check: ({ before, context }) => context.entries.length === before.entries.length,
      },
    ],
    'The history replaces the list, silently': {
      when: 'history.arrived',
      then: 'same',
      does: [],
      check: ({ context: { entries } }) =>
        entries[0]?.key === 'old-1' && entries.at(-1)?.key === 'old-200',
    },
  },
  invariants: {
    'The chat keeps the latest 200 rows, each once': ({ context: { entries } }) =>
      entries.length <= 200 && new Set(entries.map(({ key }) => key)).size === entries.length,
    'Lines from test robots are never shown': ({ context }) =>
      !['robot', 'trace', 'probe'].some((key) => holds(context, key)),
  },
});
