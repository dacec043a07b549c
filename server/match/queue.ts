import { sql } from 'kysely';
import { accessRefusals } from '#protocol/access/refusals.ts';
import {
  HEARTBEAT_MS,
  MATCH_KINDS,
  matchRefusals,
  type MatchKind,
} from '#protocol/match/common.ts';
import { streamRefusals } from '#protocol/stream/refusals.ts';
import { isClearedForCamera } from '#server/access/index.ts';
import { findUser, type Member, type User } from '#server/account/index.ts';
import { SECOND } from '#server/platform/clock.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import { openMatchOf, pair, type Couple } from './matches.ts';
import { inTurn, type MatchParts } from './parts.ts';
import type { MatchRow, Waiter } from './tables.ts';

export const GONE_AFTER_MS = 3 * HEARTBEAT_MS;
/** Next must not bring the same person straight back. */
const APART_MS = 30 * SECOND;
const CANDIDATES = 5;

/** Someone in the queue, as the access rules see them. */
export type Person = Omit<Member, 'loginId'> & { loginId: null };

/** What Tikichat or speed date decides about its queue. */
export interface Matching {
  kind: MatchKind;
  /** The sides that someone of this side can ask for. */
  choicesOf: (side: string) => readonly string[];
  /** Whatever the queue cannot tell from filters and blocks. The first has waited longer. */
  agree: (db: Reader, first: Person, second: Person) => Promise<Couple | undefined>;
}

export interface Place {
  row: MatchRow | undefined;
  isWaiting: boolean;
}

export interface Queue {
  /** Throws unless the visitor may meet strangers on camera. */
  admit: (visitor: Member) => Promise<void>;
  /** For someone who has just left the queue, in the same turn. */
  join: (tx: Tx, visitor: Member, wish: { side: string; wants: string[] }) => Promise<Place>;
  /** Keeps the visitor's place, and looks again. */
  look: (visitor: Member) => Promise<Place>;
}

/** Sorted, so that equal filters are equal in the index. */
const filterOf = (sides: readonly string[]): string[] =>
  [...new Set(sides)].sort((a, b) => b.localeCompare(a));

const subsetsOf = (sides: readonly string[]): string[][] =>
  sides.reduce<string[][]>((sets, side) => sets.flatMap((set) => [set, [...set, side]]), [[]]);

export function createQueue(parts: MatchParts, { kind, choicesOf, agree }: Matching): Queue {
  const { platform, access } = parts;
  const { db, clock } = platform;

  /** The longest waiting of each sort that suits both ways. Each is one short walk of the index. */
  async function candidatesFor(reader: Reader, me: Waiter): Promise<Waiter[]> {
    const sorts = me.wants.flatMap((side) =>
      subsetsOf(choicesOf(side))
        .filter((wants) => wants.includes(me.side))
        .map((wants) => ({ side, wants: filterOf(wants) })),
    );
    const { rows } = await sql<Waiter>`
      select found.* from jsonb_to_recordset(${JSON.stringify(sorts)}::jsonb) as sort (side text, wants text[]),
      lateral (
        select * from match_queue other
        where other.kind = ${kind} and other.side = sort.side and other.wants = sort.wants
          and other.user_id <> ${me.user_id} and seen_at > ${clock.date(-GONE_AFTER_MS)}
          and not exists (
            select from (values (other.user_id, ${me.user_id}::bigint), (${me.user_id}::bigint, other.user_id)) two (a, b)
            where exists (select from user_blocks where user_blocks.user_id = a and blocked_id = b)
              or exists (select from match_bans where match_bans.user_id = a)
              or exists (select from matches where first_id = a and second_id = b and changed_at > ${clock.date(-APART_MS)}))
        order by since limit ${CANDIDATES}
      ) found order by since`.execute(reader);
    return rows;
  }

  const personOf = (user: User, { place }: Waiter): Person => ({
    ...{ user, place, name: user.username },
    ...{ loginId: null, ip: '' },
  });

  async function coupleFor(reader: Reader, user: User, me: Waiter): Promise<Couple | undefined> {
    for (const candidate of await candidatesFor(reader, me)) {
      const other = await findUser(reader, candidate.user_id);
      if (!other || !isClearedForCamera(other, clock.now())) continue;
      const couple = await agree(reader, personOf(other, candidate), personOf(user, me));
      if (couple) return couple;
    }
    return undefined;
  }

  async function tryToPair(tx: Tx, user: User, me: Waiter | undefined): Promise<void> {
    const couple = me && (await coupleFor(tx, user, me));
    if (couple) await pair(parts, tx, kind, couple);
  }

  const touch = (tx: Tx, user: User): Promise<Waiter | undefined> =>
    tx
      .updateTable('match_queue')
      .set({ seen_at: clock.date() })
      .where('user_id', '=', user.id)
      .where('kind', '=', kind)
      .returningAll()
      .executeTakeFirst();

  async function refuseIfElsewhere(tx: Tx, { id }: User): Promise<void> {
    const waiter = await tx
      .deleteFrom('match_queue')
      .where('user_id', '=', id)
      .returning('seen_at')
      .executeTakeFirst();
    let isBusy = waiter !== undefined && waiter.seen_at > clock.date(-GONE_AFTER_MS);
    for (const other of MATCH_KINDS.filter((one) => one !== kind))
      isBusy ||= (await openMatchOf(tx, other, id)) !== undefined;
    if (isBusy) throw matchRefusals.matching_elsewhere();
  }

  return {
    async admit(visitor) {
      if (access.needsAgeCheck(visitor)) throw accessRefusals.age_verification_required();
      if (!isClearedForCamera(visitor.user, clock.now())) throw streamRefusals.not_cleared();
      const ban = await db.root
        .selectFrom('match_bans')
        .select('user_id')
        .where('user_id', '=', visitor.user.id)
        .executeTakeFirst();
      if (ban) throw matchRefusals.BANNED();
    },

    async join(tx, { user, place }, { side, wants }) {
      await refuseIfElsewhere(tx, user);
      const me = await tx
        .insertInto('match_queue')
        .values({
          ...{ user_id: user.id, kind, side, wants: filterOf(wants) },
          ...{ place: JSON.stringify(place), since: clock.date(), seen_at: clock.date() },
        })
        .returningAll()
        .executeTakeFirst();
      await tryToPair(tx, user, me);
      const row = await openMatchOf(tx, kind, user.id);
      return { row, isWaiting: !row };
    },

    async look({ user }) {
      const me = await db.transaction((tx) => touch(tx, user));
      // Most heartbeats find nobody, and those do not hold up the others.
      if (me && (await coupleFor(db.root, user, me)))
        await inTurn(platform, async (tx) => tryToPair(tx, user, await touch(tx, user)));
      const row = await openMatchOf(db.root, kind, user.id);
      return { row, isWaiting: !row && me !== undefined };
    },
  };
}
