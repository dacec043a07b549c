import type { Bout, Contender, Standing } from '#protocol/versus/records.ts';
import type { Leaderboard } from '#protocol/versus/routes.ts';
import type { Visitor } from '#server/account/index.ts';
import { describeModel, type VersusParts } from './parts.ts';
import { modelIdsOf, SIDES, sideOf } from './rows.ts';
import type { BattleRow, TournamentRow } from './tables.ts';
import { entrantIdsOf } from './tournaments.ts';

const winnerOf = ({ context }: BattleRow): number | null => context.result?.winner ?? null;

function recordOf(modelId: number, rows: BattleRow[]) {
  const own = rows.filter((row) => modelIdsOf(row).includes(modelId));
  const isWon = (row: BattleRow): boolean => winnerOf(row) === sideOf(row, modelId);
  const defeat = own.find((row) => winnerOf(row) !== null && !isWon(row));
  return {
    modelId,
    hasPlayed: own.length > 0,
    wins: own.filter(isWon).length,
    tokens: own.reduce((sum, row) => sum + row.context.scores[sideOf(row, modelId)], 0),
    outInRound: defeat?.tournament_round ?? null,
  };
}

/** A tournament's standings and bracket. A model whom the visitor may not see keeps a nameless row. */
export async function readBoard(
  { platform: { db }, access }: VersusParts,
  visitor: Visitor,
  { id, state, context }: TournamentRow,
): Promise<Pick<Leaderboard, 'standings' | 'bouts'>> {
  const entrantIds = await entrantIdsOf(db.root, id);
  const seen = await db.root
    .selectFrom('users')
    .select(['id', 'username', 'display_name', 'avatar_file'])
    .where('id', 'in', [0, ...entrantIds])
    .where(access.listable(visitor))
    .execute();
  const models = new Map(seen.map((model) => [model.id, describeModel(model)]));
  const modelOf = (modelId: number): Contender | null => models.get(modelId) ?? null;
  const rows = await db.root
    .selectFrom('battles')
    .selectAll()
    .where('tournament_id', '=', id)
    .orderBy('id')
    .execute();

  const records = entrantIds.map((modelId) => recordOf(modelId, rows));
  const isAbsent = ({ modelId, hasPlayed }: (typeof records)[number]): boolean =>
    context.round > 0 && !hasPlayed && !context.aliveIds.includes(modelId);
  const rounds = Math.ceil(Math.log2(records.filter((one) => !isAbsent(one)).length));
  const standings = records.map((record): Standing => {
    const { modelId, wins, tokens, outInRound } = record;
    const isChampion = state === 'finished' && context.aliveIds.includes(modelId);
    // Those who go on from a round fill the places above those who do not.
    const place = outInRound === null ? null : 2 ** (rounds - outInRound) + 1;
    return {
      ...{ model: modelOf(modelId), wins, tokens, isAbsent: isAbsent(record) },
      place: isChampion ? 1 : place,
    };
  });
  const order = ({ place, isAbsent }: Standing): number => (isAbsent ? 1000 : (place ?? 0));

  return {
    standings: standings.sort((a, b) => order(a) - order(b) || b.tokens - a.tokens),
    bouts: rows.map((row): Bout => ({
      id: row.id,
      round: row.tournament_round ?? 1,
      reason: row.context.result?.reason ?? null,
      sides: SIDES.map((side) => ({
        model: modelOf(modelIdsOf(row)[side]),
        score: row.context.scores[side],
        isWinner: winnerOf(row) === side,
      })),
    })),
  };
}
