import { AsyncLocalStorage } from 'node:async_hooks';
import { DefaultQueryExecutor, sql } from 'kysely';
import { NEVER_LIVE } from '#machines/stream/transmission.machine.ts';
import type { App } from '../app.ts';
import { DAY, HOUR } from '../platform/clock.ts';

export interface StoredRoom {
  status?: 'online' | 'reconnecting' | 'offline';
  viewers?: number;
  subject?: string;
  /** When it went online or stopped being so. */
  hoursAgo?: number;
}

/** Stores rooms as another server process, which holds their video, would have left them. */
export async function storeRooms(
  { platform: { db, clock } }: App,
  rooms: (StoredRoom & { id: number })[],
): Promise<void> {
  const given = rooms.map(({ id, status = 'online', viewers = 0, subject = '', hoursAgo = 0 }) => ({
    ...{ id, status, viewers, subject },
    at: clock.date(-hoursAgo * HOUR),
  }));
  await sql`
    with given as (
      select * from jsonb_to_recordset(${JSON.stringify(given)}::jsonb)
        as given (id bigint, status text, viewers int, subject text, at timestamptz)
    ), stored as (
      insert into rooms (model_id, viewers, subject) select id, viewers, subject from given
      on conflict (model_id) do update set viewers = excluded.viewers, subject = excluded.subject
    )
    insert into transmissions (model_id, status, context, last_online_at, stream_name, node_id, lease_until)
    select id, status, ${JSON.stringify(NEVER_LIVE)}, at, 'epoch-' || id, 'elsewhere', ${clock.date(400 * DAY)}
    from given on conflict (model_id) do update
      set status = excluded.status, last_online_at = excluded.last_online_at`.execute(db.root);
}

/** Adds many approved models at once, and gives their ids. Nobody can log in as them. */
export async function addModels(
  { platform: { db, clock } }: App,
  models: { username: string; gender?: string; tags?: string[] }[],
): Promise<number[]> {
  const { rows } = await sql<{ id: number }>`
    insert into users (username, display_name, email, type, compliance_status, gender, tags, created_at)
    select username, username, username || '@example.com', 'model', 'approved',
      coalesce(gender, 'f'), coalesce(tags, '{}'), ${clock.date()}
    from jsonb_to_recordset(${JSON.stringify(models)}::jsonb) as given (username text, gender text, tags text[])
    returning id`.execute(db.root);
  return rows.map(({ id }) => id);
}

/** How many queries the work makes. Those of background jobs are not counted. */
export async function countQueries(work: () => Promise<unknown>): Promise<number> {
  const tally = new AsyncLocalStorage<{ count: number }>();
  const { prototype } = DefaultQueryExecutor;
  const executeQuery = Reflect.get(prototype, 'executeQuery');
  prototype.executeQuery = function (
    this: DefaultQueryExecutor,
    ...query: Parameters<typeof executeQuery>
  ) {
    const own = tally.getStore();
    if (own) own.count += 1;
    return executeQuery.apply(this, query);
  } as typeof executeQuery;
  const made = { count: 0 };
  try {
    await tally.run(made, work);
  } finally {
    prototype.executeQuery = executeQuery;
  }
  return made.count;
}
