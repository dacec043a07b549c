import { sql } from 'kysely';
import type { Access } from '#server/access/index.ts';
import type { Account } from '#server/account/index.ts';
import type { Moderation } from '#server/moderation/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import type { Shows } from '#server/shows/index.ts';
import type { Stream } from '#server/stream/index.ts';

export interface MatchParts {
  platform: Platform;
  account: Account;
  access: Access;
  stream: Stream;
  moderation: Moderation;
  shows: Shows;
}

/**
 * One lock for both queues and every match, so that nobody is ever in two chats. Whoever also
 * needs a room's lock takes that one first.
 */
export const takeTurn = (tx: Tx): Promise<unknown> =>
  sql`select pg_advisory_xact_lock(hashtextextended('tikichat', 0))`.execute(tx);

export const inTurn = <Result>(
  { db }: Platform,
  work: (tx: Tx) => Promise<Result>,
): Promise<Result> =>
  db.transaction(async (tx) => {
    await takeTurn(tx);
    return work(tx);
  });
