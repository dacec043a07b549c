import { sql } from 'kysely';
import { accessRefusals } from '#protocol/access/refusals.ts';
import { roomModerationRoutes } from '#protocol/moderation/room-routes.ts';
import { safetyRoutes } from '#protocol/moderation/staff-routes.ts';
import { pathOf } from '#protocol/route.ts';
import { OK } from '#protocol/schemas.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { findUserByName, type User } from '#server/account/index.ts';
import type { Desk } from '../cases/desk.ts';
import { roomTarget, stillOf } from '../cases/own-kinds.ts';
import { cutOff, type CutReason } from '../cut-off.ts';
import { pageOf } from '../listing.ts';
import { requireUser } from '../people.ts';

/** The wall of live rooms, and the two ways to stop one. */
export function serveLiveRooms(desk: Desk): void {
  const { platform, account, stream, room, intake, cases } = desk;
  const { db } = platform;

  account.router.handle(safetyRoutes.wall, async ({ visitor, query }) => {
    const gravestCase = sql<number | null>`(
      select id from cases
      where kind = 'room' and owner_id = users.id and owner_id <> ${visitor.user.id}
        and closed_at is null
      order by severity limit 1)`;
    const live = db.root
      .selectFrom('transmissions')
      .innerJoin('users', 'users.id', 'model_id')
      .select(['username', gravestCase.as('case_id'), room.sql.status.as('roomStatus')])
      .select([room.sql.subject.as('subject'), room.sql.viewers.as('viewers')])
      .where('transmissions.status', '<>', 'offline')
      // Not by viewers, or a tile would move from under the pointer that is about to cut it.
      .orderBy(sql`${gravestCase} is null`)
      .orderBy('users.id');
    const { rows, total } = await pageOf(live, query.page);
    const rooms = rows.map((row) => ({
      ...row,
      status: row.roomStatus,
      thumbUrl: pathOf(safetyRoutes.still, { params: row }),
    }));
    return { ...OK, total, rooms };
  });

  account.router.handle(safetyRoutes.still, async ({ params }) => {
    const jpeg = await stream.still((await requireUser(db.root, params.username)).id);
    if (!jpeg) throw shellRefusals.not_found();
    return jpeg;
  });

  /** The stream stops first. The picture is asked for before that, and awaited after it. */
  async function stop(model: User, actor: User, how: CutReason): Promise<number> {
    const still = stillOf(stream, model);
    const reason = how === 'emergency_stop' ? 'danger' : 'other';
    const row = await db.transaction(async (tx) => {
      const opened = await cases.open(tx, roomTarget(model), reason);
      await cutOff(desk, tx, model.id, how);
      await cases.record(tx, opened, actor, how);
      return opened;
    });
    const captured = await intake.capture('room', model.username, null);
    await desk.evidence.keep(row.id, { text: captured?.text, files: await still });
    return row.id;
  }

  account.router.handle(safetyRoutes.cut, async ({ visitor, params }) => {
    const model = await findUserByName(db.root, params.username);
    if (model?.type !== 'model') throw accessRefusals.room_not_found();
    return { ...OK, case_id: await stop(model, visitor.user, 'cut_by_staff') };
  });

  account.router.handle(roomModerationRoutes.emergencyStop, async ({ visitor: { user } }) => {
    await stop(user, user, 'emergency_stop');
    return OK;
  });
}
