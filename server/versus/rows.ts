import { sql, type RawBuilder } from 'kysely';
import { otherSide, type Both, type Side } from '#machines/versus/battle.machine.ts';
import type { BattleResult, BattleState } from '#protocol/versus/records.ts';
import type { VersusFields } from '#protocol/versus/room.ts';
import { SECOND } from '#server/platform/clock.ts';
import type { Reader } from '#server/platform/db/database.ts';
import type { BattleRow } from './tables.ts';

export const SIDES = [0, 1] as const;

export const modelIdsOf = (row: BattleRow): Both<number> => [row.host_id, row.guest_id];
export const sideOf = (row: BattleRow, modelId: number): Side => (row.host_id === modelId ? 0 : 1);
export const opponentIdOf = (row: BattleRow, modelId: number): number =>
  row.host_id === modelId ? row.guest_id : row.host_id;

/** Invitations too. */
export const openBattles = (db: Reader) =>
  db
    .selectFrom('battles')
    .selectAll()
    .where(sql<boolean>`state not in ('rejected', 'closed')`);

export const openBattleOf = (db: Reader, modelId: number) =>
  openBattles(db).where((row) => row('host_id', '=', modelId).or('guest_id', '=', modelId));

/** The battle that a room shows. */
export const joinedBattleOf = (db: Reader, modelId: number): Promise<BattleRow | undefined> =>
  openBattleOf(db, modelId).where('state', '<>', 'invited').executeTakeFirst();

/** A query for the tournaments that hold this model: at check-in, or while they are still in. */
export const tournamentsHolding = (
  modelId: number | RawBuilder<number>,
): RawBuilder<unknown> => sql`
  from tournament_entrants join tournaments on tournaments.id = tournament_id
  where model_id = ${modelId} and (state = 'starting'
    or state in ('battling', 'resting') and context->'aliveIds' @> to_jsonb(model_id))`;

export async function tournamentOf(
  db: Reader,
  modelId: number,
): Promise<NonNullable<VersusFields['versusTournament']> | null> {
  const { rows } = await sql<NonNullable<VersusFields['versusTournament']>>`
    select tournaments.id, name, case state when 'starting' then state else 'running' end as status
    ${tournamentsHolding(modelId)} order by status, tournaments.id limit 1`.execute(db);
  return rows[0] ?? null;
}

export const fromSide = <Value>(
  both: Both<Value>,
  side: Side,
): Record<'own' | 'opponent', Value> => ({
  own: both[side],
  opponent: both[otherSide(side)],
});

export function resultFrom({ context: { result } }: BattleRow, side: Side): BattleResult | null {
  if (!result) return null;
  const { winner, reason } = result;
  return { reason, winner: winner === null ? null : winner === side ? 'own' : 'opponent' };
}

export const secondsLeft = ({ context }: BattleRow, nowMs: number): number =>
  Math.max(0, Math.ceil((context.deadlineMs - nowMs) / SECOND));

/** Gives the battle as each of its rooms is told of it. */
export async function describeBattle(
  db: Reader,
  row: BattleRow,
  nowMs: number,
): Promise<(side: Side) => BattleState> {
  const { id, version, state, context, tournament_id } = row;
  const tournaments = db.selectFrom('tournaments').select(['id', 'name']);
  const tournament =
    tournament_id === null
      ? null
      : await tournaments.where('id', '=', tournament_id).executeTakeFirstOrThrow();
  const [hostSince, guestSince] = context.awaySinceMs;
  return (side) => ({
    ...{ id, version, tournament, round: context.round },
    phase: state === 'invited' || state === 'rejected' ? 'closed' : state,
    secondsRemaining: secondsLeft(row, nowMs),
    scores: fromSide(context.scores, side),
    wins: fromSide(context.wins, side),
    away: fromSide([hostSince !== null, guestSince !== null], side),
    autoRestart: fromSide(context.wantsRematch, side),
    result: resultFrom(row, side),
  });
}
