import { sql } from 'kysely';
import type { Message, Payload } from '#protocol/realtime/wire.ts';
import { isSiteModerator, type Visitor } from '#server/account/index.ts';
import type { Reader } from '#server/platform/db/database.ts';
import type { Audience } from '#server/platform/outbox.ts';

const PRUNE_PAGE = 5000;

export interface StoredEvent {
  seq: number;
  audience: Audience | null;
  message: Message;
}

export interface EventQuery {
  channel: string;
  after?: number;
  upTo?: number;
  names?: string[];
  /** The newest, where the default is the oldest. The answer is oldest first either way. */
  latest?: boolean;
  limit: number;
}

/** What clients call a channel. A socket follows at most one of each kind. */
export const feedOf = (channel: string): string => channel.split(':', 1)[0] ?? channel;

export const toStored = (
  channel: string,
  {
    seq,
    name,
    payload,
    audience,
  }: { seq: number; name: string; payload: unknown; audience?: Audience | null },
): StoredEvent => ({
  seq,
  audience: audience ?? null,
  message: [name, { ...(payload as Payload), feed: feedOf(channel), seq }],
});

export async function readEvents(db: Reader, query: EventQuery): Promise<StoredEvent[]> {
  const { channel, after = 0, upTo = Number.MAX_SAFE_INTEGER, names, latest, limit } = query;
  const rows = await db
    .selectFrom('events')
    .select(['seq', 'name', 'payload', 'audience'])
    .where('channel', '=', channel)
    .where('seq', '>', after)
    .where('seq', '<=', upTo)
    .$if(names !== undefined, (some) => some.where('name', 'in', names ?? []))
    .orderBy('seq', latest ? 'desc' : 'asc')
    .limit(limit)
    .execute();
  return (latest ? rows.reverse() : rows).map((row) => toStored(channel, row));
}

/** The number of each channel's last event. A channel that never had one is left out. */
export async function readHeads(db: Reader, channels: string[]): Promise<Map<string, number>> {
  const rows = await db
    .selectFrom('channels')
    .select(['name', 'last_seq'])
    .where(sql<boolean>`name = any(${channels}::text[])`)
    .execute();
  return new Map(rows.map((row) => [row.name, row.last_seq]));
}

/** In pages, so that a tip never waits long for the embedded database's one connection. */
export async function pruneEvents(db: Reader, before: Date): Promise<void> {
  for (;;) {
    const { rows } = await sql`
      delete from events where (channel, seq) in (
        select channel, seq from events where created_at < ${before}
        limit ${PRUNE_PAGE} for update skip locked
      ) returning 1`.execute(db);
    if (rows.length < PRUNE_PAGE) return;
  }
}

/** Whether the audience names this visitor. Its `roomId` is for the access function to judge. */
export function isAddressedTo(audience: Audience | null, { user, loginId }: Visitor): boolean {
  if (!audience) return true;
  const userId = user?.id ?? 0;
  const isModerating = audience.andModerators === true && isSiteModerator(user);
  return (
    (isModerating || (audience.userIds?.includes(userId) ?? true)) &&
    !audience.exceptUserIds?.includes(userId) &&
    (audience.loginId === undefined || audience.loginId === loginId)
  );
}
