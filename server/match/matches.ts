import { sql } from 'kysely';
import { matchMachine, type MatchEvent } from '#machines/match/match.machine.ts';
import type { Match, MatchKind } from '#protocol/match/common.ts';
import { speedDateEvents, type DateOffer } from '#protocol/match/speed-date.ts';
import { tikichatEvents } from '#protocol/match/tikichat.ts';
import { findUser } from '#server/account/index.ts';
import { HOUR, type Clock } from '#server/platform/clock.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import { channels } from '#server/platform/outbox.ts';
import { firstStep, step, type Step } from '#server/platform/step.ts';
import type { MatchParts } from './parts.ts';
import type { MatchRow } from './tables.ts';

export const openMatches = (db: Reader) =>
  db.selectFrom('matches').selectAll().where('state', '<>', sql.lit('over'));

const involves = (userId: number) => sql<boolean>`${userId} in (first_id, second_id)`;

export const openMatchOf = (
  db: Reader,
  kind: MatchKind,
  userId: number,
): Promise<MatchRow | undefined> =>
  openMatches(db).where('kind', '=', kind).where(involves(userId)).executeTakeFirst();

/** The matches that a user may still report, or block someone from. */
export const recentMatchesOf = (db: Reader, clock: Clock, kind: MatchKind, userId: number) =>
  db
    .selectFrom('matches')
    .selectAll()
    .where('kind', '=', kind)
    .where(involves(userId))
    .where((eb) => eb.or([eb('state', '<>', 'over'), eb('changed_at', '>', clock.date(-HOUR))]))
    .orderBy('id', 'desc');

export const otherIn = (row: MatchRow, userId: number): number =>
  row.first_id === userId ? row.second_id : row.first_id;

/** A match has two links: the even one carries its first person's camera. */
export const linkOf = (row: MatchRow, senderId: number): number =>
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

export function cutCameras({ stream }: MatchParts, tx: Tx, row: MatchRow): void {
  for (const id of [row.first_id, row.second_id]) stream.links.end(tx, row.kind, linkOf(row, id));
}

async function apply(
  parts: MatchParts,
  tx: Tx,
  row: MatchRow,
  { effects }: Step<typeof matchMachine>,
): Promise<void> {
  const { outbox } = parts.platform;
  const { id } = row;
  for (const { type } of effects) {
    if (type === 'separate' || type === 'hidePictures') cutCameras(parts, tx, row);
    for (const userId of [row.first_id, row.second_id]) {
      const channel = channels.user(userId);
      if (row.kind === 'speed-date') outbox.publish(tx, channel, speedDateEvents.changed, { id });
      else if (type === 'separate') outbox.publish(tx, channel, tikichatEvents.stopped, { id });
      else {
        const event = type === 'introduce' ? tikichatEvents.matched : tikichatEvents.arrived;
        outbox.publish(tx, channel, event, { match: await describeMatch(tx, row, userId) });
      }
    }
  }
}

/** Two people who suit each other. With an offer, the first is the model and the chat is timed. */
export interface Couple {
  first_id: number;
  second_id: number;
  offer?: DateOffer;
}

export async function pair(
  parts: MatchParts,
  tx: Tx,
  kind: MatchKind,
  { offer, ...ids }: Couple,
): Promise<void> {
  const { clock } = parts.platform;
  const taken = firstStep(matchMachine, { nowMs: clock.now(), isTimed: offer !== undefined });
  await tx.deleteFrom('match_queue').where('user_id', 'in', Object.values(ids)).execute();
  const row = await tx
    .insertInto('matches')
    .values({
      ...ids,
      kind,
      offer: offer && JSON.stringify(offer),
      state: taken.state,
      context: JSON.stringify(taken.context),
      changed_at: clock.date(),
    })
    .returningAll()
    .executeTakeFirstOrThrow();
  await apply(parts, tx, row, taken);
}

/** Gives false if the event means nothing to the match as it is. */
export async function advance(
  parts: MatchParts,
  tx: Tx,
  before: MatchRow,
  event: MatchEvent,
): Promise<boolean> {
  const taken = step(matchMachine, before, event);
  if (!taken.isAccepted) return false;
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
  return true;
}

/** Leaves the queue and ends the user's chat. Gives the other person's id if there was one. */
export async function leave(
  parts: MatchParts,
  tx: Tx,
  kind: MatchKind,
  userId: number,
): Promise<number | undefined> {
  await tx
    .deleteFrom('match_queue')
    .where('user_id', '=', userId)
    .where('kind', '=', kind)
    .execute();
  const row = await openMatchOf(tx, kind, userId);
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
