import { sql } from 'kysely';
import type { NotificationKind } from '#protocol/notifications/rules.ts';
import { afterCommit, type Tx } from '#server/platform/db/database.ts';
import { createAlertQueue } from './alert-queue.ts';
import { serveChoices } from './choice-routes.ts';
import { startDispatch } from './dispatch.ts';
import { publishCounts, serveFeed } from './feed.ts';
import type { NotificationParts } from './parts.ts';
import { servePhone } from './phone.ts';
import { createPush, type Push } from './push.ts';
import { createTwilio } from './twilio.ts';

export type { PushSubscription } from './push.ts';
export { notificationsSettings } from './settings.ts';
export { notificationsMigrations } from './tables.ts';

export interface Notice {
  kind: NotificationKind;
  /** A phrase, shown only within the site. Mail, push and text messages never repeat it. */
  text: string;
  /** The page that it opens. */
  path: string;
  /** For `live`: whose room alerts apply. */
  modelId?: number;
}

export interface Notifications {
  /** One statement, however many users. It is sent if and only if the transaction commits. */
  send: (tx: Tx, userIds: number | number[], notice: Notice) => Promise<void>;
  /** Like `send`, but passes over those who have an unread one for the same page. */
  remind: (tx: Tx, userIds: number[], notice: Notice) => Promise<void>;
  /** The user has seen the page, so whatever points to it counts as read. */
  markSeen: (tx: Tx, userId: number, path: string) => Promise<void>;
  subscribeToPush: Push['subscribe'];
}

export function createNotifications(parts: NotificationParts): Notifications {
  const { platform, account } = parts;
  const push = createPush(platform, account);
  const sms = createTwilio(platform);
  const queue = createAlertQueue(platform, { push: push.send, sms });
  const dispatch = startDispatch(platform, queue);
  serveFeed(parts);
  serveChoices(parts, sms !== undefined);
  servePhone(parts, queue, sms !== undefined);

  const send: Notifications['send'] = async (tx, userIds, { kind, text, path, modelId = null }) => {
    await sql`
      insert into notifications (user_id, kind, text, path, model_id, created_at)
      select id, ${kind}, ${text}, ${path}, ${modelId}::bigint, ${platform.clock.date()}::timestamptz
      from unnest(${[userIds].flat()}::bigint[]) id`.execute(tx);
    afterCommit(tx, () => void dispatch.run());
  };

  return {
    subscribeToPush: push.subscribe,
    send,
    async remind(tx, userIds, notice) {
      const unread = await tx
        .selectFrom('notifications')
        .select('user_id')
        .where(sql<boolean>`user_id = any(${userIds}::bigint[])`)
        .where('path', '=', notice.path)
        .where('is_read', '=', false)
        .execute();
      const told = new Set(unread.map(({ user_id }) => user_id));
      await send(
        tx,
        userIds.filter((id) => !told.has(id)),
        notice,
      );
    },
    async markSeen(tx, userId, path) {
      const seen = await tx
        .updateTable('notifications')
        .set({ is_read: true })
        .where('user_id', '=', userId)
        .where('path', '=', path)
        .where('is_read', '=', false)
        .returning('id')
        .execute();
      if (seen.length > 0) await publishCounts(platform, tx, [userId]);
    },
  };
}
