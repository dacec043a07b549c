import { sql } from 'kysely';
import type { NotificationKind } from '#protocol/notifications/rules.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';

export { notificationsMigrations } from './tables.ts';

export interface Notice {
  kind: NotificationKind;
  /** Shown only within the site. Mail, push and text messages never repeat it. */
  text: string;
  /** The page that it opens. */
  path: string;
  /** For `live`: whose room alerts apply. */
  modelId?: number;
}

export interface Notifications {
  /** One statement, however many users. It is sent if and only if the transaction commits. */
  send: (tx: Tx, userIds: number | number[], notice: Notice) => Promise<void>;
}

export function createNotifications({ platform }: { platform: Platform }): Notifications {
  return {
    async send(tx, userIds, { kind, text, path, modelId = null }) {
      await sql`
        insert into notifications (user_id, kind, text, path, model_id, created_at)
        select id, ${kind}, ${text}, ${path}, ${modelId}::bigint, ${platform.clock.date()}::timestamptz
        from unnest(${[userIds].flat()}::bigint[]) id`.execute(tx);
    },
  };
}
