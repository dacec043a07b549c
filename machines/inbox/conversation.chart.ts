import type { PrivateMessage } from '#protocol/inbox/records.ts';
import type { Thread } from '#protocol/inbox/routes.ts';
import { defineChart } from '../testing/chart.ts';
import { conversationMachine, type ConversationContext } from './conversation.machine.ts';

const line = (id: number, isOwn = false): PrivateMessage => ({
  id,
  isOwn,
  message: 'Hi',
  sentTo: null,
  created_at: '',
});
const page = (id: number, hasOlder: boolean): Thread => ({
  ...{
    status: 1,
    messages: [line(id)],
    hasOlder,
    refusal: null,
    friendStatus: null,
    pmAllow: 'all',
    isBlocked: false,
  },
  contact: { username: 'ada', displayName: 'Ada', avatarUrl: null, isModel: true },
});
const idsOf = (messages: PrivateMessage[]): number[] => messages.map(({ id }) => id);
const has = ({ messages }: ConversationContext, id: number): boolean =>
  idsOf(messages).includes(id);

export default defineChart(conversationMachine, {
  title: 'A private conversation',
  area: 'inbox',
  side: 'client',
  talksTo: { API: 'Fetches messages and marks them read', lobbySocket: 'Hears new messages' },

  events: { 'message.arrived': { theirs: { message: line(3) }, own: { message: line(2, true) } } },
  calls: {
    listen: { words: 'Listen to the lobby socket' },
    fetchLatest: { words: 'Fetch the latest messages', outputs: { some: page(2, true) } },
    fetchOlder: { words: 'Fetch older messages', outputs: { first: page(1, false) } },
  },
  view: ({ messages, early }) => [idsOf(messages), idsOf(early)],
  words: {
    'message.arrived': 'A message arrives',
    'conversation.changed': 'What is shown may be out of date',
    'conversation.older': 'The reader asks for earlier messages',
  },
  guards: { hasOlder: 'there are earlier ones', isTheirs: 'the other person wrote it' },
  effects: { markRead: 'Mark it as read', toastFailure: 'Say what failed' },

  states: {
    '*': { runs: 'listen' },
    loading: { shows: 'busy', runs: 'fetchLatest' },
    failed: { shows: 'failed', check: ({ context }) => context.error !== undefined },
    'open.reading': {},
    'open.paging': { shows: 'paging', runs: 'fetchOlder' },
  },
  rules: {
    'It loads at once, and again when it may be out of date': [
      { when: ['start', 'conversation.changed'], then: 'loading', does: 'fetchLatest' },
      { when: 'fetchLatest.error', then: 'failed', does: [] },
    ],
    'A message that overtakes the first page is not lost': [
      {
        given: 'loading',
        when: 'message.arrived:theirs',
        then: 'same',
        check: ({ context }) => idsOf(context.early).includes(3),
      },
      {
        when: 'fetchLatest.done',
        then: 'open.reading',
        does: 'markRead',
        check: ({ before, context }) => [2, ...idsOf(before.early)].every((id) => has(context, id)),
      },
    ],
    'Only the other person’s messages need reading': [
      {
        given: 'open',
        when: 'message.arrived:theirs',
        then: 'same',
        does: 'markRead',
        check: ({ context }) => has(context, 3),
      },
      {
        given: 'open',
        when: 'message.arrived:own',
        then: 'same',
        does: [],
        check: ({ context }) => context.messages.some(({ isOwn }) => isOwn),
      },
    ],
    'Earlier messages load until the first is shown': [
      {
        given: 'open.reading',
        when: 'conversation.older',
        if: ({ before }) => !has(before, 1),
        then: 'open.paging',
        check: ({ did }) => did('fetchOlder', { before: 2 }),
      },
      {
        given: 'open.reading',
        when: 'conversation.older',
        if: ({ before }) => has(before, 1),
        then: 'same',
        does: [],
      },
      { when: 'fetchOlder.done', then: 'open.reading', check: ({ context }) => has(context, 1) },
      { when: 'fetchOlder.error', then: 'open.reading', does: 'toastFailure' },
    ],
  },
  invariants: {
    'Each message is shown once, in order': ({ context }) =>
      idsOf(context.messages).every((id, index, ids) => id > (ids[index - 1] ?? 0)),
  },
});
