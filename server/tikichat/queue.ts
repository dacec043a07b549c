import { sql } from 'kysely';
import { HEARTBEAT_MS, SIDES, type Side } from '#protocol/tikichat/routes.ts';
import { isClearedForCamera } from '#server/access/index.ts';
import { findUser, type Place, type User } from '#server/account/index.ts';
import { SECOND } from '#server/platform/clock.ts';
import type { Tx } from '#server/platform/db/database.ts';
import { pair, type TikichatParts } from './matches.ts';
import type { MatchRow, Waiter } from './tables.ts';

export const GONE_AFTER_MS = 3 * HEARTBEAT_MS;
/** Next must not bring the same person straight back. */
const APART_MS = 30 * SECOND;
const CANDIDATES = 5;

/** In one order, so that equal filters are equal in the index. */
export const sortedSides = (sides: readonly Side[]): Side[] =>
  SIDES.filter((side) => sides.includes(side));

/** The longest waiting of each kind that suits both ways. Each kind is one short walk of the index. */
async function candidatesFor(
  { platform: { clock } }: TikichatParts,
  tx: Tx,
  me: Waiter,
): Promise<Waiter[]> {
  const kinds = me.wants.flatMap((side) => [[me.side], SIDES].map((wants) => ({ side, wants })));
  const { rows } = await sql<Waiter>`
    select found.* from jsonb_to_recordset(${JSON.stringify(kinds)}::jsonb) as kind (side text, wants text[]),
    lateral (
      select * from match_queue other
      where other.side = kind.side and other.wants = kind.wants
        and other.user_id <> ${me.user_id} and seen_at > ${clock.date(-GONE_AFTER_MS)}
        and not exists (
          select from (values (other.user_id, ${me.user_id}::bigint), (${me.user_id}::bigint, other.user_id)) two (a, b)
          where exists (select from user_blocks where user_blocks.user_id = a and blocked_id = b)
            or exists (select from matches where first_id = a and second_id = b and changed_at > ${clock.date(-APART_MS)}))
      order by since limit ${CANDIDATES}
    ) found order by since`.execute(tx);
  return rows;
}

/** Pairs a waiting member with whoever suitable has waited longest. */
export async function findMatch(
  parts: TikichatParts,
  tx: Tx,
  user: User,
  me: Waiter,
): Promise<MatchRow | undefined> {
  const { access, platform } = parts;
  /** A model's blocked places and bans hold here too. */
  const isHiddenFrom = async (seen: User, viewer: User, place: Place): Promise<boolean> =>
    seen.type === 'model' &&
    (await access.denial(
      tx,
      { user: viewer, loginId: null, name: viewer.username, ip: '', place },
      seen,
      'page',
    )) !== undefined;

  for (const candidate of await candidatesFor(parts, tx, me)) {
    const other = await findUser(tx, candidate.user_id);
    if (!other || !isClearedForCamera(other, platform.clock.now())) continue;
    if (
      (await isHiddenFrom(other, user, me.place)) ||
      (await isHiddenFrom(user, other, candidate.place))
    )
      continue;
    return pair(parts, tx, other.id, user.id);
  }
  return undefined;
}
