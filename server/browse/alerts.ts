import { sql } from 'kysely';
import { mayBroadcast } from '#server/access/index.ts';
import { findUser, type User } from '#server/account/index.ts';
import { HOUR, SECOND } from '#server/platform/clock.ts';
import { afterCommit, type Tx } from '#server/platform/db/database.ts';
import { followersOf } from './follows.ts';
import type { BrowseParts } from './parts.ts';

const AT_ONCE = 500;
/** A model who drops out and comes back does not ring everybody again. */
const QUIET_MS = HOUR;

const placeAfter = (told: number[]): number | null =>
  told.length < AT_ONCE ? null : (told.at(-1) ?? null);

/** Where a follower is now is unknown, so this goes by the country on their account. */
async function notBlockedBy(tx: Tx, model: User, ids: number[]): Promise<number[]> {
  const { rows } = await sql<{ id: number }>`
    select id from users where id = any(${ids}::bigint[])
      and coalesce(country_code, '') <> all(${model.blocked_countries}::text[])`.execute(tx);
  return rows.map(({ id }) => id);
}

/** Tells followers of a broadcast, and those who asked of a featured show, a batch at a time. */
export function serveAlerts({ platform, stream, notifications }: BrowseParts): void {
  const { db, clock, jobs } = platform;

  /** Each of these tells one batch, and says whether it found any work. */
  async function tellFollowers(tx: Tx): Promise<boolean> {
    const alert = await tx
      .selectFrom('live_alerts')
      .selectAll()
      .where('told_up_to', 'is not', null)
      .limit(1)
      .forUpdate()
      .skipLocked()
      .executeTakeFirst();
    const model = alert && (await findUser(tx, alert.model_id));
    if (!model) return false;
    const isLive = (await stream.statusOf(tx, model.id)).status !== 'offline';
    const page = { afterId: alert.told_up_to ?? 0, limit: AT_ONCE };
    const ids = isLive ? await followersOf(tx, model.id, page) : [];
    const text = `${model.display_name} is live now`;
    await notifications.send(tx, await notBlockedBy(tx, model, ids), {
      kind: 'live',
      text,
      path: `/${model.username}`,
      modelId: model.id,
    });
    await tx
      .updateTable('live_alerts')
      .set({ told_up_to: placeAfter(ids) })
      .where('model_id', '=', model.id)
      .execute();
    return true;
  }

  async function tellOfFeatured(tx: Tx): Promise<boolean> {
    const show = await tx
      .selectFrom('featured_shows')
      .selectAll()
      .where('told_up_to', 'is not', null)
      .where('starts_at', '<=', clock.date())
      .where('ends_at', '>', clock.date())
      .where(sql<boolean>`model_id in (select model_id from listings where is_live)`)
      .forUpdate()
      .skipLocked()
      .executeTakeFirst();
    const model = show && (await findUser(tx, show.model_id));
    if (!model || !mayBroadcast(model, clock.now())) return false;
    const members = await tx
      .selectFrom('users')
      .select('id')
      .where(sql<boolean>`settings ->> 'featured_show_notification' <> 'none'`)
      .where('id', '>', show.told_up_to ?? 0)
      .orderBy('id')
      .limit(AT_ONCE)
      .execute();
    const ids = members.map(({ id }) => id);
    // It names nobody, since the model may have blocked the place where a reader is.
    await notifications.send(tx, ids, {
      kind: 'featured',
      text: 'A featured show is on now',
      path: '/',
    });
    await tx
      .updateTable('featured_shows')
      .set({ told_up_to: placeAfter(ids) })
      .where('id', '=', show.id)
      .execute();
    return true;
  }

  const job = jobs.every(10 * SECOND, 'tell of live and featured shows', async (stopping) => {
    for (const tell of [tellFollowers, tellOfFeatured]) {
      while (!stopping.aborted && (await db.transaction(tell)));
    }
  });

  stream.onStatusChange(async (tx, model, { status }) => {
    if (status !== 'online') return;
    // The listing changes at commit, so it still says whether the room was live before this.
    await sql`
      insert into live_alerts (model_id, started_at, told_up_to)
      select model_id, ${clock.date()}, 0 from listings where model_id = ${model.id} and not is_live
      on conflict (model_id) do update set started_at = excluded.started_at, told_up_to = 0
      where live_alerts.started_at <= ${clock.date(-QUIET_MS)}`.execute(tx);
    afterCommit(tx, () => void job.run());
  });
}
