import { sql } from 'kysely';
import type { Audience } from '#protocol/overview/routes.ts';
import { HOUR, MINUTE } from '#server/platform/clock.ts';
import type { Reader } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';

const HOURS = 24;

const crowdNow = (db: Reader): Promise<Omit<Audience, 'hours'>> =>
  db
    .selectFrom('transmissions')
    .leftJoin('rooms', 'rooms.model_id', 'transmissions.model_id')
    .select([
      sql<number>`coalesce(sum(viewers), 0)`.as('viewers'),
      sql<number>`count(*)`.as('rooms'),
    ])
    .where('status', 'in', ['online', 'reconnecting'])
    .executeTakeFirstOrThrow();

/** Notes each hour's largest audience, and gives the way to read the last day of them. */
export function watchAudience({ db, clock, jobs }: Platform): () => Promise<Audience> {
  const hoursAgo = (count: number): Date =>
    new Date((Math.floor(clock.now() / HOUR) - count) * HOUR);

  jobs.every(MINUTE, 'audience peaks', async () => {
    await db.root
      .insertInto('audience_peaks')
      .values({ hour: hoursAgo(0), ...(await crowdNow(db.root)) })
      .onConflict((conflict) =>
        conflict.column('hour').doUpdateSet({
          viewers: sql`greatest(audience_peaks.viewers, excluded.viewers)`,
          rooms: sql`greatest(audience_peaks.rooms, excluded.rooms)`,
        }),
      )
      .execute();
    await db.root.deleteFrom('audience_peaks').where('hour', '<', hoursAgo(HOURS)).execute();
  });

  return async () => {
    const now = await crowdNow(db.root);
    const peaks = await db.root.selectFrom('audience_peaks').selectAll().execute();
    const hours = Array.from({ length: HOURS }, (_, back) => {
      const at = hoursAgo(back);
      const noted = peaks.filter(({ hour }) => hour.getTime() === at.getTime());
      const samples = back === 0 ? [...noted, now] : noted;
      return {
        at: at.toISOString(),
        viewers: Math.max(0, ...samples.map(({ viewers }) => viewers)),
        rooms: Math.max(0, ...samples.map(({ rooms }) => rooms)),
      };
    });
    return { ...now, hours: hours.reverse() };
  };
}
