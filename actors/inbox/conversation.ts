import { fromCallback, fromPromise } from 'xstate';
import type { App } from '#actors/shell/app.ts';
import {
  conversationMachine,
  type ConversationEvent,
} from '#machines/inbox/conversation.machine.ts';
import { friendEvents, inboxEvents } from '#protocol/inbox/events.ts';
import { inboxRoutes } from '#protocol/inbox/routes.ts';
import { socketEvents } from '#protocol/realtime/events.ts';
import { ARRIVALS } from './unread.ts';

const CHANGES = [
  inboxEvents.deleted,
  friendEvents.request,
  friendEvents.accepted,
  friendEvents.deleted,
];

export function bindConversation(app: App, username: string): typeof conversationMachine {
  const params = { username };
  const isThem = (other: { username: string }): boolean =>
    other.username.toLowerCase() === username.toLowerCase();

  function markRead(): void {
    // If this fails the conversation stays unread, which the badge shows.
    if (!document.hidden) app.api(inboxRoutes.read, { params }).catch(() => {});
  }

  return conversationMachine.provide({
    actions: { markRead, toastFailure: (_, { error }) => app.toastFailure(error) },
    actors: {
      fetchLatest: fromPromise(({ signal }) =>
        app.api(inboxRoutes.thread, { params, query: {}, signal }),
      ),
      fetchOlder: fromPromise(({ input: query, signal }) =>
        app.api(inboxRoutes.thread, { params, query, signal }),
      ),
      listen: fromCallback(({ sendBack }) => {
        const send = (event: ConversationEvent): void => sendBack(event);
        const changed = (): void => send({ type: 'conversation.changed' });
        document.addEventListener('visibilitychange', markRead);
        const stops = [
          () => document.removeEventListener('visibilitychange', markRead),
          app.onLobbyEvent(socketEvents.authorized, ({ resumed }) => resumed || changed()),
          ...CHANGES.map((event) => app.onLobbyEvent(event, (other) => isThem(other) && changed())),
          ...ARRIVALS.map((event) =>
            app.onLobbyEvent(
              event,
              (message) => isThem(message) && send({ type: 'message.arrived', message }),
            ),
          ),
        ];
        return () => stops.forEach((stop) => stop());
      }),
    },
  });
}
