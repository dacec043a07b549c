import { sql } from 'kysely';
import type { ChatUser } from '#protocol/room/records.ts';
import { USER_LIST_LENGTH } from '#protocol/room/rules.ts';
import type { Visitor } from '#server/account/index.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import { channels } from '#server/platform/outbox.ts';
import type { RoomRow } from './tables.ts';

/** One per person, however many tabs they have. A member's is the name of their own channel. */
export const visitorKey = ({ user, name }: Visitor): string =>
  user ? channels.user(user.id) : name;

/** Tells whether the lease still stood. If it did not, the process's rows are gone. */
export async function renewLease(tx: Tx, nodeId: string, until: Date): Promise<boolean> {
  const renewed = await tx
    .updateTable('presence_leases')
    .set({ expires_at: until })
    .where('node_id', '=', nodeId)
    .returning('node_id')
    .executeTakeFirst();
  if (!renewed)
    await tx.insertInto('presence_leases').values({ node_id: nodeId, expires_at: until }).execute();
  return renewed !== undefined;
}

/** Removes other processes that ended before `by`, and gives the rooms that they had people in. */
export async function sweepLeases(
  tx: Tx,
  nodeId: string,
  by: Date | 'infinity',
): Promise<number[]> {
  const { rows } = await sql<{ model_id: number }>`
    with lapsed as (
      delete from presence_leases where node_id in (
        select node_id from presence_leases
        where node_id <> ${nodeId} and expires_at < ${by}::timestamptz for update skip locked
      ) returning node_id
    )
    select distinct model_id from presence join lapsed using (node_id)`.execute(tx);
  return rows.map((row) => row.model_id);
}

export interface PresenceChange {
  present: { visitor_key: string; record: ChatUser | null }[];
  goneKeys: string[];
}

export async function writePresence(
  tx: Tx,
  nodeId: string,
  modelId: number,
  { present, goneKeys }: PresenceChange,
): Promise<void> {
  await sql`
    with gone as (
      delete from presence
      where model_id = ${modelId} and node_id = ${nodeId} and visitor_key = any(${goneKeys}::text[])
    )
    insert into presence (model_id, visitor_key, node_id, record)
    select ${modelId}::bigint, visitor_key, ${nodeId}::text, record
    from jsonb_to_recordset(${JSON.stringify(present)}::jsonb) as (visitor_key text, record jsonb)
    on conflict (model_id, visitor_key, node_id) do update set record = excluded.record
    where presence.record is distinct from excluded.record`.execute(tx);
}

/** Sums a locked room up again. The model is not one of its viewers. */
export function recount(tx: Tx, modelId: number): Promise<RoomRow> {
  const modelKey = channels.user(modelId);
  const inRoom = sql`from presence where presence.model_id = ${modelId}`;
  return tx
    .updateTable('rooms')
    .set({
      viewers: sql`(select count(distinct visitor_key) ${inRoom} and visitor_key <> ${modelKey})`,
      is_model_present: sql`exists (select ${inRoom} and visitor_key = ${modelKey})`,
    })
    .where('model_id', '=', modelId)
    .returningAll()
    .executeTakeFirstOrThrow();
}

/** The members in a room, on any process. Those with the most tokens come first. */
export async function readMembers(db: Reader, modelId: number): Promise<ChatUser[]> {
  const { rows } = await sql<{ record: ChatUser }>`
    select record from (
      select distinct on (visitor_key) record from presence
      where model_id = ${modelId} and record is not null and visitor_key <> ${channels.user(modelId)}
      order by visitor_key, node_id
    ) members
    order by record->'tokens' desc, record->'recentTips' desc, lower(record->>'username')
    limit ${USER_LIST_LENGTH}`.execute(db);
  return rows.map((row) => row.record);
}

export const isListedFor = (seesInvisible: boolean, user: ChatUser): boolean =>
  seesInvisible || user.invisible_mode_level === 0;
