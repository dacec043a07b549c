import { OK } from '#protocol/schemas.ts';
import type { Battle } from '#protocol/versus/records.ts';
import { versusFieldsChanged, type VersusFields } from '#protocol/versus/room.ts';
import { versusRoutes } from '#protocol/versus/routes.ts';
import type { Visitor } from '#server/account/index.ts';
import type { Reader } from '#server/platform/db/database.ts';
import { sharedRead } from '#server/platform/in-turns.ts';
import { describeModel, modelSeenBy, type VersusParts } from './parts.ts';
import { describeBattle, joinedBattleOf, opponentIdOf, sideOf, tournamentOf } from './rows.ts';
import type { BattleRow } from './tables.ts';

/** Tells a room's viewers of its battle, naming the opponent only to those who may know them. */
export function serveRooms(parts: VersusParts): void {
  const { platform, account, access, realtime, room, shows } = parts;
  const { db, clock } = platform;

  async function versusOf(
    reader: Reader,
    visitor: Visitor,
    modelId: number,
    row: BattleRow | undefined,
  ): Promise<VersusFields['versus']> {
    if (!row) return null;
    const opponent = await modelSeenBy(parts, reader, visitor, opponentIdOf(row, modelId));
    return { id: row.id, username: opponent?.username ?? null };
  }

  shows.findTournamentsWith(tournamentOf);

  room.extendRecord(async (reader, visitor, { id }) => ({
    versus: await versusOf(reader, visitor, id, await joinedBattleOf(reader, id)),
    versusTournament: await tournamentOf(reader, id),
  }));

  const readShared = sharedRead(async (modelId: number) => ({
    row: await joinedBattleOf(db.root, modelId),
    versusTournament: await tournamentOf(db.root, modelId),
  }));
  realtime.room.onSnapshot(async ({ visitor, model, send }) => {
    const { row, versusTournament } = await readShared(model.id);
    const versus = await versusOf(db.root, visitor, model.id, row);
    send(versusFieldsChanged, { versus, versusTournament });
  });

  account.router.handle(versusRoutes.battle, async ({ visitor, params }) => {
    const model = await access.requireRoom(db.root, visitor, params.username, 'chat');
    const row = await joinedBattleOf(db.root, model.id);
    if (!row) return { ...OK, battle: null };
    const from = await describeBattle(db.root, row, clock.now());
    const opponent = await modelSeenBy(parts, db.root, visitor, opponentIdOf(row, model.id));
    const modelList: Battle['modelList'] = [describeModel(model), opponent];
    return { ...OK, battle: { ...from(sideOf(row, model.id)), modelList } };
  });
}
