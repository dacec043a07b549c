import { assign, enqueueActions, setup } from 'xstate';
import type { ChatPermission } from '#protocol/room/records.ts';
import { CHAT_LINE_LENGTH, lengthOf } from '#protocol/room/rules.ts';
import { effect, unboundActivity } from '../unbound.ts';
import { isNews, latest, type Entry } from './transcript.ts';

export interface OutgoingLine {
  /** Lets the server take a repeat for the same line. */
  clientId: string;
  text: string;
}

export interface ChatContext {
  entries: Entry[];
  permission: ChatPermission;
  draft: string;
  /** Said, and not answered yet. Oldest first. */
  outbox: OutgoingLine[];
  refusal: unknown;
}

export type ChatEvent =
  | { type: 'draft.edit'; text: string }
  | { type: 'draft.send'; clientId: string }
  | { type: 'line.accepted'; clientId: string }
  | { type: 'line.refused'; clientId: string; refusal: unknown }
  | { type: 'entry.arrived'; entry: Entry }
  | { type: 'history.arrived'; entries: Entry[] }
  | { type: 'user.cleared'; username: string }
  | { type: 'permission.changed'; permission: ChatPermission }
  | { type: 'socket.joined' }
  | { type: 'socket.dropped' };

const without = (outbox: OutgoingLine[], event: ChatEvent): OutgoingLine[] =>
  outbox.filter((line) => !('clientId' in event) || line.clientId !== event.clientId);

export const chatMachine = setup({
  types: {
    input: {} as Pick<ChatContext, 'entries' | 'permission'>,
    context: {} as ChatContext,
    events: {} as ChatEvent,
    tags: {} as 'connected' | 'cutOff',
  },
  actors: { hearChat: unboundActivity() },
  guards: {
    maySendDraft: ({ context: { permission, draft } }) =>
      permission.can_chat && draft.trim() !== '' && lengthOf(draft.trim()) <= CHAT_LINE_LENGTH,
    isNews: ({ context, event }) =>
      event.type === 'entry.arrived' && isNews(context.entries, event.entry),
    isLastAnswer: ({ context, event }) => without(context.outbox, event).length === 0,
  },
  delays: { answerLimit: 10_000, outageNotice: 2000 },
  actions: {
    /** Does nothing while the socket is down. */
    say: effect<{ lines: OutgoingLine[] }>(),
    queueDraft: enqueueActions(({ context, event, enqueue }) => {
      if (event.type !== 'draft.send') return;
      const line = { clientId: event.clientId, text: context.draft.trim() };
      enqueue.assign({ draft: '', refusal: undefined, outbox: [...context.outbox, line] });
    }),
    settle: assign({ outbox: ({ context, event }) => without(context.outbox, event) }),
    returnToDraft: assign(({ context, event }) => {
      if (event.type !== 'line.refused') return {};
      const line = context.outbox.find(({ clientId }) => clientId === event.clientId);
      return {
        draft: [context.draft, line?.text].filter(Boolean).join(' '),
        outbox: without(context.outbox, event),
        refusal: event.refusal,
      };
    }),
  },
}).createMachine({
  id: 'chat',
  description:
    'A room’s chat: the latest 200 rows, each once and in order, and what the visitor says.',
  context: ({ input }) => ({
    ...{ entries: latest(input.entries), permission: input.permission },
    ...{ draft: '', outbox: [], refusal: undefined },
  }),
  invoke: { id: 'hearChat', src: 'hearChat' },
  on: {
    'entry.arrived': {
      description: 'Repeats and lines from test robots are left out. The room hears of each tip.',
      guard: 'isNews',
      actions: enqueueActions(({ context, event: { entry }, enqueue }) => {
        enqueue.assign({ entries: latest([...context.entries, entry]) });
        if (entry.kind === 'tip') enqueue.sendParent({ type: 'tip.shown', tokens: entry.tokens });
      }),
    },
    'user.cleared': {
      description: 'A moderator has removed all that one user said. Their tips stay.',
      actions: assign({
        entries: ({ context, event }) =>
          context.entries.filter(
            (row) => row.kind !== 'message' || row.username !== event.username,
          ),
      }),
    },
    'history.arrived': {
      actions: assign({
        // The mark of a show exists only here, so the server's history lacks it.
        entries: ({ context, event }) =>
          latest([
            ...event.entries,
            ...context.entries.filter(({ kind }) => kind === 'show').slice(-1),
          ]),
      }),
    },
    'permission.changed': { actions: assign({ permission: ({ event }) => event.permission }) },
    'draft.edit': { actions: assign(({ event }) => ({ draft: event.text, refusal: undefined })) },
  },
  type: 'parallel',
  states: {
    connection: {
      description: 'Whether new lines can arrive.',
      initial: 'joining',
      on: {
        'socket.joined': {
          description: 'Whatever is still unanswered is said again.',
          target: '.joined',
          actions: { type: 'say', params: ({ context }) => ({ lines: context.outbox }) },
        },
      },
      states: {
        joining: {
          description: 'The socket is on its way. A short wait is not worth a notice.',
          after: { outageNotice: 'cutOff' },
        },
        joined: {
          description: 'Lines arrive as they are said.',
          tags: 'connected',
          on: { 'socket.dropped': 'joining' },
        },
        cutOff: {
          description: 'The visitor is told that the chat is reconnecting, and may go on writing.',
          tags: 'cutOff',
        },
      },
    },
    composer: {
      description: 'What the visitor says. A refused line returns to the box, with the reason.',
      initial: 'idle',
      on: {
        'draft.send': {
          guard: 'maySendDraft',
          target: '.sending',
          actions: [
            'queueDraft',
            { type: 'say', params: ({ context }) => ({ lines: context.outbox.slice(-1) }) },
          ],
        },
      },
      states: {
        idle: { description: 'Every line has been answered.' },
        sending: {
          description: 'Lines wait, greyed, for the server’s answer. Saying one twice is harmless.',
          on: {
            'line.accepted': [
              { guard: 'isLastAnswer', target: 'idle', actions: 'settle' },
              { actions: 'settle' },
            ],
            'line.refused': [
              { guard: 'isLastAnswer', target: 'idle', actions: 'returnToDraft' },
              { actions: 'returnToDraft' },
            ],
          },
          after: {
            answerLimit: {
              target: 'sending',
              reenter: true,
              actions: { type: 'say', params: ({ context }) => ({ lines: context.outbox }) },
            },
          },
        },
      },
    },
  },
});
