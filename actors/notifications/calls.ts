import type { Command } from '#actors/shell/action.ts';
import type { Loader } from '#actors/shell/resource.ts';
import { demoRoutes } from '#protocol/demo/routes.ts';
import {
  notificationRoutes,
  type AlertChoices,
  type SiteNotification,
} from '#protocol/notifications/routes.ts';
import type { NotificationKind, Notify } from '#protocol/notifications/rules.ts';

/** Showing the list is reading it. */
export const loadNotifications: Loader<SiteNotification[]> = async (app, _, signal) => {
  const { notifications } = await app.api(notificationRoutes.list, { signal });
  const newest = notifications.find(({ isRead }) => !isRead);
  // If this fails they stay unread, which the badge shows.
  if (newest)
    app.api(notificationRoutes.markRead, { body: { throughId: newest.id } }).catch(() => {});
  return notifications;
};

export const loadChoices: Loader<AlertChoices> = (app, _, signal) =>
  app.api(notificationRoutes.choices, { signal });

export const choose: Command<{ kind: NotificationKind; notify: Notify }> = (app, body) =>
  app.api(notificationRoutes.choose, { body });

export const chooseForRoom: Command<{ username: string; notify: Notify }, Notify> = async (
  app,
  { username, notify },
) =>
  (await app.api(notificationRoutes.chooseForRoom, { params: { username }, body: notify })).notify;

export const addPhone: Command<string> = (app, phone) =>
  app.api(notificationRoutes.addPhone, { body: { phone } });
export const confirmPhone: Command<string> = (app, code) =>
  app.api(notificationRoutes.confirmPhone, { body: { code } });
export const removePhone: Command = (app) => app.api(notificationRoutes.removePhone, {});

export const unsubscribe: Loader<unknown, string> = (app, token) =>
  app.api(notificationRoutes.unsubscribe, { query: { token: token.slice(0, 200) } });

export const subscribeToStandIn: Command = (app) => app.api(demoRoutes.subscribeToPush, {});
