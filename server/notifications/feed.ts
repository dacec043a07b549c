import { notificationEvents } from '#protocol/notifications/events.ts';
import { notificationRoutes } from '#protocol/notifications/routes.ts';
import { OK } from '#protocol/schemas.ts';
import { DAY } from '#server/platform/clock.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import { channels } from '#server/platform/outbox.ts';
import type { NotificationParts } from './parts.ts';

const LISTED = 50;
const KEPT_MS = 90 * DAY;

async function unreadCounts(db: Reader, userIds: number[]): Promise<Map<number, number>> {
  const rows = await db
    .selectFrom('notifications')
    .select(({ fn }) => ['user_id', fn.countAll<number>().as('count')])
    .where('user_id', 'in', userIds)
    .where('is_read', '=', false)
    .groupBy('user_id')
    .execute();
  return new Map(rows.map((row) => [row.user_id, row.count]));
}

export async function publishCounts(
  { outbox }: Platform,
  tx: Tx,
  userIds: number[],
): Promise<void> {
  const counts = await unreadCounts(tx, userIds);
  for (const id of userIds)
    outbox.publish(tx, channels.user(id), notificationEvents.count, { count: counts.get(id) ?? 0 });
}

/** Notifications within the site. */
export function serveFeed({ platform, account }: NotificationParts): void {
  const { db, jobs, clock } = platform;

  jobs.every(DAY / 4, 'old notifications', () =>
    db.root.deleteFrom('notifications').where('created_at', '<', clock.date(-KEPT_MS)).execute(),
  );

  account.extendIdentity(async (reader, { user }) => {
    if (!user) return {};
    const counts = await unreadCounts(reader, [user.id]);
    return { user: { notificationUnreadCount: counts.get(user.id) ?? 0 } };
  });

  account.router.handle(notificationRoutes.list, async ({ visitor: { user } }) => {
    const rows = await db.root
      .selectFrom('notifications')
      .select(['id', 'kind', 'text', 'path', 'is_read as isRead', 'created_at'])
      .where('user_id', '=', user.id)
      .orderBy('id', 'desc')
      .limit(LISTED)
      .execute();
    const notifications = rows.map((row) => ({ ...row, created_at: row.created_at.toISOString() }));
    return { ...OK, notifications };
  });

  account.router.handle(notificationRoutes.markRead, async ({ visitor: { user }, body }) => {
    await db.transaction(async (tx) => {
      await tx
        .updateTable('notifications')
        .set({ is_read: true })
        .where('user_id', '=', user.id)
        .where('id', '<=', body.throughId)
        .where('is_read', '=', false)
        .execute();
      await publishCounts(platform, tx, [user.id]);
    });
    return OK;
  });
}
