import { sql } from 'kysely';
import { browseRefusals } from '#protocol/browse/refusals.ts';
import { browseRoutes } from '#protocol/browse/routes.ts';
import { browseStaffRoutes } from '#protocol/browse/staff-routes.ts';
import { phrase } from '#protocol/phrase.ts';
import { OK } from '#protocol/schemas.ts';
import { findUserByName } from '#server/account/index.ts';
import { DAY, MINUTE, SECOND } from '#server/platform/clock.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import { weekOf } from './days.ts';
import { hidesGenders, inOrderOf } from './lists/facts.ts';
import { valuesIn } from './lists/filters.ts';
import type { Rooms } from './lists/query.ts';
import type { BrowseParts } from './parts.ts';
import { browseSettings } from './settings.ts';

const SHOWS_ANNOUNCED = 6;
const PRIZE_TITLE = phrase`One of last week’s most liked`;

/** Gives false if another show has any of that time. */
export async function addFeaturedShow(
  tx: Tx,
  show: { model_id: number; title: string; starts_at: Date; ends_at: Date },
): Promise<boolean> {
  const added = await tx
    .insertInto('featured_shows')
    .values(show)
    .onConflict((taken) => taken.doNothing())
    .returning('id')
    .executeTakeFirst();
  return added !== undefined;
}

export function serveFeatured({ platform, account, moderation }: BrowseParts, rooms: Rooms): void {
  const { db, clock, jobs } = platform;
  const { router } = account;
  const prizeMs = platform.settings(browseSettings).likePrizeMinutes * MINUTE;

  const unfinished = (reader: Reader) =>
    reader.selectFrom('featured_shows').where('ends_at', '>', clock.date()).orderBy('starts_at');
  /** A prize lasts for the week after it was won. */
  const winners = (reader: Reader) =>
    reader
      .selectFrom('like_winners')
      .where('week', '=', new Date(Date.parse(weekOf(clock)) - 7 * DAY).toISOString().slice(0, 10));
  const timesOf = (show: { starts_at: Date; ends_at: Date }) => ({
    startsAt: show.starts_at.toISOString(),
    endsAt: show.ends_at.toISOString(),
  });

  router.handle(browseRoutes.featured, async ({ visitor, query }) => {
    const rows = await unfinished(db.root).selectAll().limit(SHOWS_ANNOUNCED).execute();
    const where = [hidesGenders(valuesIn(query['gender-hide']))];
    const scores = inOrderOf(rows.map((row) => row.model_id));
    const listed = await rooms.page(visitor, { where, scores }, rows.length);
    const shows = rows.flatMap((row) => {
      const room = listed.find(({ id }) => id === row.model_id);
      return room ? [{ id: row.id, title: row.title, ...timesOf(row), room }] : [];
    });
    const show = shows.find(({ startsAt }) => Date.parse(startsAt) <= clock.now()) ?? null;
    return { ...OK, show, upcoming: shows.filter((one) => one !== show) };
  });

  router.handle(browseStaffRoutes.featured, async () => {
    const rows = await unfinished(db.root)
      .innerJoin('users', 'users.id', 'model_id')
      .select(['featured_shows.id', 'username', 'title', 'starts_at', 'ends_at'])
      .execute();
    return { ...OK, shows: rows.map((row) => ({ ...row, ...timesOf(row) })) };
  });

  router.handle(
    browseStaffRoutes.feature,
    async ({ visitor, body: { username, title, ...times } }) => {
      const [starts_at, ends_at] = [new Date(times.startsAt), new Date(times.endsAt)];
      if (ends_at <= starts_at || ends_at <= clock.date())
        throw browseRefusals.featured_times({ field: 'endsAt' });
      await db.transaction(async (tx) => {
        await moderation.screenText(tx, { title });
        const model = await findUserByName(tx, username);
        if (model?.type !== 'model')
          throw browseRefusals.unknown_model({ field: 'username', username });
        if (!(await addFeaturedShow(tx, { model_id: model.id, title, starts_at, ends_at })))
          throw browseRefusals.featured_overlap({ field: 'startsAt' });
        const details = { title, ...times };
        await account.audit(tx, {
          actor: visitor.user,
          action: 'featured.add',
          subjectId: model.id,
          details,
        });
      });
      return OK;
    },
  );

  router.handle(browseStaffRoutes.unfeature, async ({ visitor, params }) => {
    await db.transaction(async (tx) => {
      const gone = await tx
        .deleteFrom('featured_shows')
        .where('id', '=', Number(params.id))
        .returning('model_id')
        .executeTakeFirst();
      if (gone)
        await account.audit(tx, {
          actor: visitor.user,
          action: 'featured.remove',
          subjectId: gone.model_id,
        });
    });
    return OK;
  });

  // A winner's featured time starts when they are live and the place is free.
  jobs.every(10 * SECOND, 'feature the most liked models', () =>
    db.transaction(async (tx) => {
      const winner = await winners(tx)
        .selectAll()
        .where('is_prize_used', '=', false)
        .where(sql<boolean>`model_id in (select model_id from listings where is_live)`)
        .orderBy('position')
        .limit(1)
        .forUpdate()
        .skipLocked()
        .executeTakeFirst();
      if (!winner || prizeMs === 0) return;
      const { model_id, week } = winner;
      const show = {
        model_id,
        title: PRIZE_TITLE,
        starts_at: clock.date(),
        ends_at: clock.date(prizeMs),
      };
      if (!(await addFeaturedShow(tx, show))) return;
      await tx
        .updateTable('like_winners')
        .set({ is_prize_used: true })
        .where('week', '=', week)
        .where('model_id', '=', model_id)
        .execute();
    }),
  );

  account.extendIdentity(async (reader, { user }) => {
    if (user?.type !== 'model') return {};
    const win = await winners(reader)
      .select('is_prize_used')
      .where('model_id', '=', user.id)
      .executeTakeFirst();
    const shows = await unfinished(reader).selectAll().where('model_id', '=', user.id).execute();
    const leftMs = shows.reduce(
      (sum, show) => sum + show.ends_at.getTime() - Math.max(show.starts_at.getTime(), clock.now()),
      win && !win.is_prize_used ? prizeMs : 0,
    );
    return {
      isModelLikeWeeklyWinner: win !== undefined,
      promoSpotSecondsLeft: Math.round(leftMs / SECOND),
    };
  });
}
