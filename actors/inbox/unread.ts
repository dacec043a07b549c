import { fromCallback } from 'xstate';
import type { App } from '#actors/shell/app.ts';
import { playChime } from '#actors/tips/sounds.ts';
import { unreadMachine, type Unread, type UnreadEvent } from '#machines/inbox/unread.machine.ts';
import type { Identity } from '#protocol/account/user.ts';
import { inboxEvents } from '#protocol/inbox/events.ts';
import { notificationEvents } from '#protocol/notifications/events.ts';

export const unreadOf = ({ pmUnreadCount, user }: Identity): Unread => ({
  messages: pmUnreadCount,
  notifications: user.notificationUnreadCount,
});

export const ARRIVALS = [inboxEvents.message, inboxEvents.toFans, inboxEvents.toFollowers];

export function bindUnread(app: App): typeof unreadMachine {
  return unreadMachine.provide({
    actions: { chime: playChime },
    actors: {
      listen: fromCallback(({ sendBack }) => {
        const send = (event: UnreadEvent): void => sendBack(event);
        const report = (counts: Partial<Unread>): void => send({ type: 'counts.reported', counts });
        const stops = [
          app.onIdentity((identity) => report(unreadOf(identity))),
          app.onLobbyEvent(notificationEvents.count, ({ count }) =>
            report({ notifications: count }),
          ),
          ...[inboxEvents.read, inboxEvents.closed, inboxEvents.deleted].map((event) =>
            app.onLobbyEvent(event, ({ pmUnreadCount }) => report({ messages: pmUnreadCount })),
          ),
          ...ARRIVALS.map((event) =>
            app.onLobbyEvent(event, ({ isOwn, pmUnreadCount: messages }) => {
              const { pm_audio_notification } = app.settings.getSnapshot().context.values;
              send({
                type: 'message.arrived',
                messages,
                wantsSound: !isOwn && pm_audio_notification === '1',
              });
            }),
          ),
        ];
        return () => stops.forEach((stop) => stop());
      }),
    },
  });
}
