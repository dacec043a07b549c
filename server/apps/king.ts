import { appEvents, type King } from '#protocol/apps/events.ts';
import type { Reader } from '#server/platform/db/database.ts';
import { channels } from '#server/platform/outbox.ts';
import { shownName, type AppParts } from './parts.ts';

export async function kingOf(db: Reader, modelId: number): Promise<King | null> {
  const king = await db
    .selectFrom('room_kings')
    .select(['username', 'tip'])
    .where('model_id', '=', modelId)
    .executeTakeFirst();
  return king ?? null;
}

/** The largest single public tip of a broadcast takes the crown. A tie leaves it where it is. */
export function crownKings({ platform: { outbox }, tips, room, stream }: AppParts): void {
  tips.onTips(async (tx, model, paid) => {
    const best = paid.reduce((largest, tip) => (tip.tokens > largest.tokens ? tip : largest));
    const king = { username: shownName(best.sender), tip: best.tokens };
    const crowned = await tx
      .insertInto('room_kings')
      .columns(['model_id', 'username', 'tip'])
      .expression((eb) =>
        eb
          .selectFrom('users')
          .select(['id', eb.val(king.username).as('username'), eb.val(king.tip).as('tip')])
          .where('id', '=', model.id)
          .where(room.sql.status, '=', 'online'),
      )
      .onConflict((conflict) =>
        conflict.column('model_id').doUpdateSet(king).where('room_kings.tip', '<', king.tip),
      )
      .returning('tip')
      .executeTakeFirst();
    if (crowned) outbox.publish(tx, channels.room(model.id), appEvents.king, king);
  });

  stream.onStatusChange(async (tx, model, { status }) => {
    if (status !== 'offline') return;
    const deposed = await tx
      .deleteFrom('room_kings')
      .where('model_id', '=', model.id)
      .returning('tip')
      .executeTakeFirst();
    if (deposed)
      outbox.publish(tx, channels.room(model.id), appEvents.king, { username: '', tip: 0 });
  });
}
