import { sql, type RawBuilder } from 'kysely';
import { findUser, type User } from '#server/account/index.ts';
import type { Moderation } from '#server/moderation/index.ts';
import type { Notifications } from '#server/notifications/index.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import type { Room, RoomParts } from '#server/room/index.ts';
import type { Tips } from '#server/tips/index.ts';

export interface ShowParts extends RoomParts {
  room: Room;
  tips: Tips;
  moderation: Moderation;
  notifications: Notifications;
}

const DEADLOCK = '40P01';
const ATTEMPTS = 3;

/** The billing job skips locked meters, so it never waits for one while it holds a wallet. */
async function lockMeters(tx: Tx, modelId: number): Promise<void> {
  await tx
    .selectFrom('meters')
    .select('id')
    .where('model_id', '=', modelId)
    .where('ended_because', 'is', null)
    .orderBy('id')
    .forUpdate()
    .execute();
}

/**
 * A transaction that has a room to itself. Ending a show posts to the ledger several times, which
 * can deadlock with a spend elsewhere by one of its viewers, so it is then tried again.
 */
export async function inRoom<Result>(
  parts: ShowParts,
  modelId: number,
  work: (tx: Tx, model: User) => Promise<Result>,
  attemptsLeft = ATTEMPTS,
): Promise<Result> {
  try {
    return await parts.platform.db.transaction(async (tx) => {
      await parts.room.lock(tx, modelId);
      await lockMeters(tx, modelId);
      return work(tx, await userOf(tx, modelId));
    });
  } catch (error) {
    if (attemptsLeft === 1 || (error as { code?: string }).code !== DEADLOCK) throw error;
    return inRoom(parts, modelId, work, attemptsLeft - 1);
  }
}

/** One transaction for each row. A room that fails is logged, and does not hold up the others. */
export async function eachRoom<Row extends { model_id: number }>(
  parts: ShowParts,
  rows: Row[],
  work: (tx: Tx, row: Row, model: User) => Promise<unknown>,
): Promise<void> {
  for (const row of rows) {
    await inRoom(parts, row.model_id, (tx, model) => work(tx, row, model)).catch((err: unknown) =>
      parts.platform.log.error({ err, modelId: row.model_id }, 'a step of a show failed'),
    );
  }
}

/** The meters or seats that a change of access can touch. Without a user, that is all of them. */
export const concerns = (userId: number | undefined): RawBuilder<boolean> =>
  userId === undefined ? sql`true` : sql`(user_id = ${userId} or model_id = ${userId})`;

/** For an id that a foreign key vouches for. */
export async function userOf(db: Reader, id: number): Promise<User> {
  const user = await findUser(db, id);
  if (!user) throw new Error(`User ${id} is missing.`);
  return user;
}
