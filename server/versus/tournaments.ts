import { sql } from 'kysely';
import { tournamentMachine, type TournamentEvent } from '#machines/versus/tournament.machine.ts';
import { tournamentEvents } from '#protocol/versus/events.ts';
import { versusFieldsChanged } from '#protocol/versus/room.ts';
import type { Visitor } from '#server/account/index.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import { channels } from '#server/platform/outbox.ts';
import { firstStep, step, type EffectOf, type Step } from '#server/platform/step.ts';
import type { Battles } from './battles.ts';
import { onStage, type VersusParts } from './parts.ts';
import { openBattleOf, openBattles, tournamentOf } from './rows.ts';
import type { TournamentRow } from './tables.ts';

type Taken = Step<typeof tournamentMachine>;

/** An unknown place counts as blocked by every model who blocks any. */
const FROM_NOWHERE: Visitor = {
  ...{ user: null, loginId: null, name: '', ip: '' },
  place: { country: null, state: null },
};

/** The only code that moves the chart. Whoever passes a `tx` has its turn. */
export interface Tournaments {
  schedule: (tx: Tx, name: string, startsAt: Date) => Promise<number>;
  /** Says whether the event meant anything. */
  send: (tx: Tx, id: number, event: TournamentEvent) => Promise<boolean>;
  passDeadline: (tx: Tx, id: number) => Promise<void>;
  tellRoom: (tx: Tx, modelId: number) => Promise<void>;
}

/** The best seed first. */
export async function entrantIdsOf(db: Reader, tournamentId: number): Promise<number[]> {
  const rows = await db
    .selectFrom('tournament_entrants')
    .select('model_id')
    .where('tournament_id', '=', tournamentId)
    .orderBy('id')
    .execute();
  return rows.map(({ model_id }) => model_id);
}

export const findTournament = (db: Reader, id: number): Promise<TournamentRow | undefined> =>
  db.selectFrom('tournaments').selectAll().where('id', '=', id).executeTakeFirst();

const columnsOf = ({ state, context }: Taken) => ({
  state: (typeof state === 'string' ? state : state.running) as TournamentRow['state'],
  context: JSON.stringify(context),
});

const valueOf = ({ state }: TournamentRow): Taken['state'] =>
  state === 'battling' || state === 'resting' ? { running: state } : state;

export function createTournaments(parts: VersusParts, battles: Battles): Tournaments {
  const { outbox, clock } = parts.platform;

  async function tellRoom(tx: Tx, modelId: number): Promise<void> {
    const versusTournament = await tournamentOf(tx, modelId);
    outbox.publish(tx, channels.room(modelId), versusFieldsChanged, { versusTournament });
  }

  async function announce(tx: Tx, row: TournamentRow, what: 'starting' | 'running') {
    const ids = what === 'running' ? row.context.aliveIds : await entrantIdsOf(tx, row.id);
    if (ids.length < 2) return;
    const models = await tx
      .selectFrom('users')
      .select(['id', 'username'])
      .select(sql<boolean>`${parts.access.listable(FROM_NOWHERE)}`.as('isSeenEverywhere'))
      .where('id', 'in', ids)
      .orderBy('username')
      .execute();
    const tell = (usernameList: string[], modelId?: number): void =>
      outbox.publish(
        tx,
        channels.site(),
        tournamentEvents[what],
        { id: row.id, name: row.name, usernameList },
        modelId === undefined ? undefined : { room: { modelId, part: 'page' } },
      );
    tell(models.filter((model) => model.isSeenEverywhere).map(({ username }) => username));
    for (const { id, username, isSeenEverywhere } of models)
      if (!isSeenEverywhere) tell([username], id);
  }

  async function startBattles(tx: Tx, row: TournamentRow, pairs: [number, number][]) {
    // Those with a bye too, or a run of rematches could be under way when their turn comes.
    for (const modelId of row.context.aliveIds) {
      const other = await openBattleOf(tx, modelId).executeTakeFirst();
      if (other) await battles.send(tx, other.id, { type: 'battle.stop' });
    }
    const bracket = { tournament_id: row.id, tournament_round: row.context.round };
    for (const pair of pairs)
      await battles.send(tx, await battles.open(tx, pair, bracket), { type: 'invite.accept' });
  }

  async function apply(tx: Tx, row: TournamentRow, effect: EffectOf<typeof tournamentMachine>) {
    if (effect.type === 'announce') await announce(tx, row, effect.params);
    if (effect.type === 'startBattles') await startBattles(tx, row, effect.params.pairs);
    if (effect.type === 'tellRooms')
      for (const modelId of await entrantIdsOf(tx, row.id)) await tellRoom(tx, modelId);
    if (effect.type === 'stopBattles')
      for (const { id } of await openBattles(tx).where('tournament_id', '=', row.id).execute())
        await battles.send(tx, id, { type: 'battle.stop' });
  }

  const send: Tournaments['send'] = async (tx, id, event) => {
    const before = await findTournament(tx, id);
    if (!before) return false;
    const stored = { state: valueOf(before), context: before.context };
    const taken = step(tournamentMachine, stored, event);
    if (!taken.isAccepted) return false;
    const row = await tx
      .updateTable('tournaments')
      .set(columnsOf(taken))
      .where('id', '=', id)
      .returningAll()
      .executeTakeFirstOrThrow();
    for (const effect of taken.effects) await apply(tx, row, effect);
    return true;
  };

  battles.onDefeat(async (tx, id, loserId) => {
    await send(tx, id, { type: 'battle.decided', loserId, nowMs: clock.now() });
  });

  return {
    send,
    tellRoom,
    async schedule(tx, name, starts_at) {
      const taken = firstStep(tournamentMachine, { startsAtMs: starts_at.getTime() });
      const { id } = await tx
        .insertInto('tournaments')
        .values({ name, starts_at, ...columnsOf(taken) })
        .returning('id')
        .executeTakeFirstOrThrow();
      return id;
    },
    async passDeadline(tx, id) {
      const readyIds: number[] = [];
      // Someone who is still in an earlier tournament misses this one.
      for (const modelId of await onStage(parts, tx, await entrantIdsOf(tx, id)))
        if ((await tournamentOf(tx, modelId))?.status !== 'running') readyIds.push(modelId);
      await send(tx, id, { type: 'deadline.passed', readyIds, nowMs: clock.now() });
    },
  };
}
