import { sql } from 'kysely';
import { matchMachine, type MatchEvent } from '#machines/tikichat/match.machine.ts';
import { TIKICHAT_LINK, tikichatEvents, type Match } from '#protocol/tikichat/routes.ts';
import type { Access } from '#server/access/index.ts';
import { findUser, type Account } from '#server/account/index.ts';
import type { Moderation } from '#server/moderation/index.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import { channels } from '#server/platform/outbox.ts';
import { firstStep, step, type Step } from '#server/platform/step.ts';
import type { Stream } from '#server/stream/index.ts';
import type { MatchRow } from './tables.ts';

export interface TikichatParts {
  platform: Platform;
  account: Account;
  access: Access;
  stream: Stream;
  moderation: Moderation;
}

/** One lock for the queue and every match, so that nobody is ever in two chats. */
export const inTurn = <Result>(
  { db }: Platform,
  work: (tx: Tx) => Promise<Result>,
): Promise<Result> =>
  db.transaction(async (tx) => {
    await sql`select pg_advisory_xact_lock(hashtextextended('tikichat', 0))`.execute(tx);
    return work(tx);
  });

export const openMatches = (db: Reader) =>
  db.selectFrom('matches').selectAll().where('state', '<>', sql.lit('over'));

export const openMatchOf = (db: Reader, userId: number): Promise<MatchRow | undefined> =>
  openMatches(db)
    .where((eb) => eb.or([eb('first_id', '=', userId), eb('second_id', '=', userId)]))
    .executeTakeFirst();

export const otherIn = (row: MatchRow, userId: number): number =>
  row.first_id === userId ? row.second_id : row.first_id;

/** A match has two links: the even one carries its first person's camera. */
const linkOf = (row: MatchRow, senderId: number): number =>
  row.id * 2 + (row.first_id === senderId ? 0 : 1);

export async function describeMatch(db: Reader, row: MatchRow, userId: number): Promise<Match> {
  const otherId = otherIn(row, userId);
  return {
    id: row.id,
    username: (await findUser(db, otherId))?.username ?? '',
    sendLink: String(linkOf(row, userId)),
    receiveLink: row.state === 'talking' ? String(linkOf(row, otherId)) : null,
  };
}

async function apply(
  { platform: { outbox }, stream }: TikichatParts,
  tx: Tx,
  row: MatchRow,
  { effects }: Step<typeof matchMachine>,
): Promise<void> {
  for (const { type } of effects) {
    for (const userId of [row.first_id, row.second_id]) {
      const channel = channels.user(userId);
      if (type === 'separate') {
        stream.links.end(tx, TIKICHAT_LINK, linkOf(row, userId));
        outbox.publish(tx, channel, tikichatEvents.stopped, { id: row.id });
      } else {
        const event = type === 'introduce' ? tikichatEvents.matched : tikichatEvents.arrived;
        outbox.publish(tx, channel, event, { match: await describeMatch(tx, row, userId) });
      }
    }
  }
}

export async function pair(
  parts: TikichatParts,
  tx: Tx,
  first_id: number,
  second_id: number,
): Promise<MatchRow> {
  const { clock } = parts.platform;
  const taken = firstStep(matchMachine, { nowMs: clock.now() });
  await tx.deleteFrom('match_queue').where('user_id', 'in', [first_id, second_id]).execute();
  const row = await tx
    .insertInto('matches')
    .values({
      first_id,
      second_id,
      state: taken.state,
      context: JSON.stringify(taken.context),
      changed_at: clock.date(),
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  await apply(parts, tx, row, taken);
  return row;
}

export async function advance(
  parts: TikichatParts,
  tx: Tx,
  before: MatchRow,
  event: MatchEvent,
): Promise<void> {
  const taken = step(matchMachine, before, event);
  if (!taken.isAccepted) return;
  const row = await tx
    .updateTable('matches')
    .set({
      state: taken.state,
      context: JSON.stringify(taken.context),
      changed_at: parts.platform.clock.date(),
    })
    .where('id', '=', before.id)
    .returningAll()
    .executeTakeFirstOrThrow();
  await apply(parts, tx, row, taken);
}

/** Ends the user's chat, and gives the other person's id if there was one. */
export async function leave(
  parts: TikichatParts,
  tx: Tx,
  userId: number,
): Promise<number | undefined> {
  await tx.deleteFrom('match_queue').where('user_id', '=', userId).execute();
  const row = await openMatchOf(tx, userId);
  if (row) await advance(parts, tx, row, { type: 'match.ended' });
  return row && otherIn(row, userId);
}

/** The same block as the inbox's, where it can be lifted. */
export async function block(tx: Tx, user_id: number, blocked_id: number): Promise<void> {
  await tx
    .insertInto('user_blocks')
    .values({ user_id, blocked_id })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
}
