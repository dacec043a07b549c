import { sql } from 'kysely';
import { likeRoutes, type LikedRoom } from '#protocol/browse/member-routes.ts';
import { browseRefusals } from '#protocol/browse/refusals.ts';
import { OK } from '#protocol/schemas.ts';
import type { Visitor } from '#server/account/index.ts';
import { MINUTE, type Clock } from '#server/platform/clock.ts';
import type { Reader } from '#server/platform/db/database.ts';
import { dayOf, weekOf } from './days.ts';
import { inOrderOf } from './lists/facts.ts';
import type { Rooms } from './lists/query.ts';
import type { BrowseParts } from './parts.ts';

const LEADERS = 50;
const WINNERS_A_WEEK = 3;
const WEEKS_SHOWN = 4;

export function likesOf(
  db: Reader,
  clock: Clock,
  modelId: number,
  userId = 0,
): Promise<{ likeCount: number; isLikedToday: boolean }> {
  return db
    .selectFrom('model_likes')
    .select([
      sql<number>`count(*)`.as('likeCount'),
      sql<boolean>`count(*) filter (where user_id = ${userId} and day = ${dayOf(clock)}) > 0`.as(
        'isLikedToday',
      ),
    ])
    .where('model_id', '=', modelId)
    .where('day', '>=', weekOf(clock))
    .executeTakeFirstOrThrow();
}

export function serveLikes({ platform, account, access, room }: BrowseParts, rooms: Rooms): void {
  const { db, clock, jobs } = platform;

  room.extendRecord(async (reader, { user }, model) =>
    user
      ? {
          authUser: {
            isLikedToday: (await likesOf(reader, clock, model.id, user.id)).isLikedToday,
          },
        }
      : {},
  );

  account.router.handle(likeRoutes.like, ({ visitor, params }) =>
    db.transaction(async (tx) => {
      // Likes win a prize, so they take the same standing as a line of chat.
      const model = await access.requireRoom(tx, visitor, params.username, 'chat');
      if (model.id === visitor.user.id) throw browseRefusals.not_for_oneself();
      const isNew = await tx
        .insertInto('model_likes')
        .values({ user_id: visitor.user.id, model_id: model.id, day: dayOf(clock) })
        .onConflict((known) => known.doNothing())
        .returning('day')
        .executeTakeFirst();
      if (!isNew) throw browseRefusals.already_liked();
      return { ...OK, like_count: (await likesOf(tx, clock, model.id)).likeCount };
    }),
  );

  /** Those of the rows whose rooms this visitor may see. */
  async function withRooms<Row extends { model_id: number; likes: number; position: number }>(
    visitor: Visitor,
    rows: Row[],
  ): Promise<(LikedRoom & Row)[]> {
    const scores = inOrderOf(rows.map((row) => row.model_id));
    const listed = await rooms.page(visitor, { where: [], scores }, rows.length);
    return rows.flatMap((row) => {
      const room = listed.find(({ id }) => id === row.model_id);
      return room ? [{ ...room, ...row, like_count: row.likes }] : [];
    });
  }

  account.router.handle(likeRoutes.mostLiked, async ({ visitor }) => {
    const userId = visitor.user?.id ?? 0;
    const { rows } = await sql<{ model_id: number; likes: number; position: number }>`
      select * from (
        select model_id, count(*) as likes,
          row_number() over (order by count(*) desc, model_id) as position
        from model_likes where day >= ${weekOf(clock)} group by model_id
      ) board where position <= ${LEADERS} or model_id = ${userId} order by position`.execute(
      db.root,
    );
    const own = rows.find((row) => row.model_id === userId);
    const winners = await db.root
      .selectFrom('like_winners')
      .selectAll()
      .orderBy('week', 'desc')
      .orderBy('position')
      .limit(WEEKS_SHOWN * WINNERS_A_WEEK)
      .execute();
    const today = await db.root
      .selectFrom('model_likes')
      .select('model_id')
      .where('user_id', '=', userId)
      .where('day', '=', dayOf(clock))
      .execute();
    return {
      ...OK,
      leaderboard: await withRooms(visitor, rows.slice(0, LEADERS)),
      past_winners: await withRooms(visitor, winners),
      user_like_count: own?.likes ?? 0,
      user_position: own?.position ?? null,
      liked_today: today.map((row) => row.model_id),
    };
  });

  // Only the winners of a finished week are kept, not who liked whom.
  jobs.every(MINUTE, 'name the most liked models', () =>
    db.transaction((tx) =>
      sql`
        with ended as (
          delete from model_likes where day < ${weekOf(clock)}
          returning model_id, date_trunc('week', day::timestamp)::date as week
        )
        insert into like_winners (week, model_id, likes, position)
        select * from (
          select week, model_id, count(*),
            row_number() over (partition by week order by count(*) desc, model_id) as position
          from ended group by week, model_id
        ) board where position <= ${WINNERS_A_WEEK} on conflict do nothing`.execute(tx),
    ),
  );
}
