import { sql, type RawBuilder } from 'kysely';
import { friendEvents } from '#protocol/inbox/events.ts';
import { MINUTE } from '#server/platform/clock.ts';
import type { Tx } from '#server/platform/db/database.ts';
import { channels } from '#server/platform/outbox.ts';
import type { LobbyPeer } from '#server/realtime/index.ts';
import type { InboxParts } from './parts.ts';

const BEAT_MS = MINUTE / 2;
const LEASE_MS = 3 * BEAT_MS;

const isVisibleSql = sql<boolean>`coalesce(users.settings->>'invisible_mode_level', '0') = '0'`;

/** For a query on the table `users`. */
export const isOnlineSql = (now: Date): RawBuilder<boolean> =>
  sql`(${isVisibleSql} and exists (select from online_friends where user_id = users.id and until > ${now}))`;

/**
 * Tells friends who is on the site. Each process renews a lease for the members on its sockets,
 * so a closed tab and a dead process both read as offline within two minutes.
 */
export function watchPresence({ platform, realtime }: InboxParts): { refresh: () => void } {
  const { db, jobs, clock, outbox } = platform;
  const peers = new Set<LobbyPeer>();
  let arrivals = new Set<number>();

  async function announce(
    tx: Tx,
    changed: { user_id: number }[],
    isOnline: boolean,
  ): Promise<void> {
    if (changed.length === 0) return;
    const friends = await tx
      .selectFrom('friendships')
      .innerJoin('users', 'users.id', 'user_id')
      .select(['username', 'other_id'])
      .where(sql<boolean>`user_id = any(${changed.map((row) => row.user_id)}::bigint[])`)
      .where('status', '=', 'CONFIRMED')
      .where(isVisibleSql)
      .execute();
    for (const { username, other_id } of friends)
      outbox.publish(tx, channels.user(other_id), friendEvents.status, { username, isOnline });
  }

  async function renew(userIds: number[]): Promise<void> {
    if (userIds.length === 0) return;
    await db.transaction(async (tx) => {
      const { rows } = await sql<{ user_id: number }>`
        with renewed as (
          insert into online_friends (user_id, until)
          select distinct user_id, ${clock.date(LEASE_MS)}::timestamptz from friendships
          where user_id = any(${userIds}::bigint[]) order by user_id
          on conflict (user_id) do update set until = excluded.until
          returning user_id
        )
        select user_id from renewed except select user_id from online_friends`.execute(tx);
      await announce(tx, rows, true);
    });
  }

  const beat = jobs.every(BEAT_MS, 'online friends', async () => {
    await renew([...peers].flatMap(({ visitor }) => visitor.user?.id ?? []));
    await db.transaction(async (tx) => {
      const gone = await tx
        .deleteFrom('online_friends')
        .where('until', '<=', clock.date())
        .returning('user_id')
        .execute();
      await announce(tx, gone, false);
    });
  });

  // A job, so that a crowd reconnecting at once costs a few statements and not one each.
  const welcome = jobs.every(BEAT_MS, 'arriving friends', () => {
    const userIds = [...arrivals];
    arrivals = new Set();
    return renew(userIds);
  });

  realtime.lobby.onJoin((peer) => {
    if (!peer.visitor.user) return;
    peers.add(peer);
    arrivals.add(peer.visitor.user.id);
    void welcome.run();
  });
  realtime.lobby.onLeave((peer) => peers.delete(peer));

  return { refresh: () => void beat.run() };
}
