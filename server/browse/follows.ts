import { sql } from 'kysely';
import { browseEvents } from '#protocol/browse/events.ts';
import { followRoutes } from '#protocol/browse/member-routes.ts';
import { browseRefusals } from '#protocol/browse/refusals.ts';
import { phrase } from '#protocol/phrase.ts';
import { OK } from '#protocol/schemas.ts';
import { findUserByName, settingsOf, type User } from '#server/account/index.ts';
import { DAY } from '#server/platform/clock.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import { channels } from '#server/platform/outbox.ts';
import type { BrowseParts } from './parts.ts';
import { readProfile } from './profile-store.ts';

const RECENT_MS = 7 * DAY;

/** A model's followers in the order of their ids, a page at a time. */
export async function followersOf(
  db: Reader,
  modelId: number,
  { afterId = 0, limit }: { afterId?: number; limit: number },
): Promise<number[]> {
  const rows = await db
    .selectFrom('follows')
    .select('user_id')
    .where('model_id', '=', modelId)
    .where('user_id', '>', afterId)
    .orderBy('user_id')
    .limit(limit)
    .execute();
  return rows.map((row) => row.user_id);
}

export function countFollowers(
  db: Reader,
  modelId: number,
  recentSince = new Date(0),
): Promise<{ countTotal: number; countRecent: number }> {
  return db
    .selectFrom('follows')
    .select([
      sql<number>`count(*)`.as('countTotal'),
      sql<number>`count(*) filter (where created_at > ${recentSince})`.as('countRecent'),
    ])
    .where('model_id', '=', modelId)
    .executeTakeFirstOrThrow();
}

export function serveFollows({ platform, account, access, room }: BrowseParts): void {
  const { db, clock, outbox } = platform;

  account.extendIdentity(async (reader, visitor) => {
    if (!visitor.user) return {};
    const following = await reader
      .selectFrom('follows')
      .innerJoin('users', 'users.id', 'follows.model_id')
      .select('username as followname')
      .where('user_id', '=', visitor.user.id)
      .where(access.listable(visitor))
      .execute();
    return { user: { following } };
  });

  room.extendRecord(async (reader, _visitor, model) => ({
    user: { follower: await countFollowers(reader, model.id, clock.date(-RECENT_MS)) },
  }));

  /** The room hears nothing of a member who is invisible or may not chat there. */
  function announce(tx: Tx, member: User, model: User, count: number, isPublic: boolean): void {
    const news = { username: member.username, follower_count: count };
    outbox.publish(tx, channels.user(model.id), browseEvents.newFollower, news);
    if (!isPublic || settingsOf(member).invisible_mode_level !== '0') return;
    outbox.publish(tx, channels.room(model.id), browseEvents.newFollower, news);
    room.notice(tx, model.id, 'follow', phrase`${member.username} is now following`);
  }

  account.router.handle(followRoutes.follow, ({ visitor, params }) =>
    db.transaction(async (tx) => {
      const model = await access.requireRoom(tx, visitor, params.username, 'page');
      if (model.id === visitor.user.id) throw browseRefusals.not_for_oneself();
      if (!(await readProfile(tx, model)).followEnabled) throw browseRefusals.follow_disabled();
      const pair = { user_id: visitor.user.id, model_id: model.id };
      await tx
        .insertInto('follows')
        .values({ ...pair, created_at: clock.date() })
        .onConflict((known) => known.doNothing())
        .execute();
      const isFirst = await tx
        .insertInto('first_follows')
        .values(pair)
        .onConflict((known) => known.doNothing())
        .returning('user_id')
        .executeTakeFirst();
      const { countTotal } = await countFollowers(tx, model.id);
      if (isFirst)
        announce(
          tx,
          visitor.user,
          model,
          countTotal,
          !(await access.denial(tx, visitor, model, 'chat')),
        );
      return { ...OK, isFollowing: true, countTotal };
    }),
  );

  // It works for a room that has since closed to this member, and says nothing of such a room.
  account.router.handle(followRoutes.unfollow, ({ visitor, params }) =>
    db.transaction(async (tx) => {
      const model = await findUserByName(tx, params.username);
      await tx
        .deleteFrom('follows')
        .where('user_id', '=', visitor.user.id)
        .where('model_id', '=', model?.id ?? 0)
        .execute();
      const isOpen = model && !(await access.denial(tx, visitor, model, 'page'));
      const countTotal = isOpen ? (await countFollowers(tx, model.id)).countTotal : 0;
      return { ...OK, isFollowing: false, countTotal };
    }),
  );
}
