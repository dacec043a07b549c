import { sql } from 'kysely';
import { historyRoutes } from '#protocol/browse/member-routes.ts';
import { HISTORY_LENGTH } from '#protocol/browse/rules.ts';
import { OK } from '#protocol/schemas.ts';
import { settingsOf } from '#server/account/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { BrowseParts } from './parts.ts';

const clear = (tx: Tx, userId: number): Promise<unknown> =>
  tx.deleteFrom('view_history').where('user_id', '=', userId).execute();

/** A member's last rooms. A guest's stay in their browser. */
export function serveHistory({ platform: { db, clock }, account, room }: BrowseParts): void {
  room.extendRecord(async (reader, { user }, model) => {
    if (!user || user.id === model.id || settingsOf(user).view_history_enabled !== '1') return {};
    await sql`
      with oldest as (
        delete from view_history where user_id = ${user.id} and model_id in (
          select model_id from view_history where user_id = ${user.id} and model_id <> ${model.id}
          order by viewed_at desc offset ${HISTORY_LENGTH - 1})
      )
      insert into view_history values (${user.id}, ${model.id}, ${clock.date()})
      on conflict (user_id, model_id) do update set viewed_at = excluded.viewed_at`.execute(reader);
    return {};
  });

  account.onSettingsChange((tx, user, change) =>
    change.view_history_enabled === '0' ? clear(tx, user.id) : undefined,
  );

  account.router.handle(historyRoutes.clear, async ({ visitor }) => {
    await db.transaction((tx) => clear(tx, visitor.user.id));
    return OK;
  });
}
