import {
  battleMachine,
  otherSide,
  type BattleEvent,
  type Both,
} from '#machines/versus/battle.machine.ts';
import { inviteEvents, versusEvents } from '#protocol/versus/events.ts';
import { versusFieldsChanged } from '#protocol/versus/room.ts';
import { findUser } from '#server/account/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import { channels, type Audience } from '#server/platform/outbox.ts';
import { firstStep, step, type EffectOf, type Step } from '#server/platform/step.ts';
import type { VersusParts } from './parts.ts';
import { describeBattle, modelIdsOf, opponentIdOf, SIDES } from './rows.ts';
import type { BattleRow } from './tables.ts';

type Untimed<Event> = Event extends unknown ? Omit<Event, 'nowMs'> : never;
type Bracket = Pick<BattleRow, 'tournament_id' | 'tournament_round'>;
type DefeatListener = (tx: Tx, tournamentId: number, loserId: number) => Promise<void>;

/** The only code that moves the chart. */
export interface Battles {
  /** The caller has its turn, and knows that neither model has an open battle. */
  open: (tx: Tx, modelIds: Both<number>, bracket?: Bracket) => Promise<number>;
  /** Locks the row, and says whether the event meant anything. */
  send: (tx: Tx, id: number, event: Untimed<BattleEvent>) => Promise<boolean>;
  onDefeat: (listener: DefeatListener) => void;
}

const stateOf = ({ state }: Step<typeof battleMachine>): BattleRow['state'] =>
  typeof state === 'string' ? (state as BattleRow['state']) : (state.joined as BattleRow['state']);

const valueOf = ({ state }: BattleRow): Step<typeof battleMachine>['state'] =>
  state === 'invited' || state === 'rejected' || state === 'closed' ? state : { joined: state };

const whoSee = (modelId: number): Audience => ({ room: { modelId, part: 'page' } });

export function createBattles({ platform, browse }: VersusParts): Battles {
  const { outbox, clock } = platform;
  let onDefeat: DefeatListener | undefined;

  async function joinRoom(tx: Tx, row: BattleRow, modelId: number): Promise<void> {
    const { id } = row;
    const opponentId = opponentIdOf(row, modelId);
    const username = (await findUser(tx, opponentId))?.username ?? null;
    const room = channels.room(modelId);
    outbox.publish(tx, room, versusFieldsChanged, { versus: { id, username: null } });
    outbox.publish(tx, room, versusFieldsChanged, { versus: { id, username } }, whoSee(opponentId));
    outbox.publish(tx, channels.user(modelId), inviteEvents.accepted, { id });
    await browse.setRoomFeatures(tx, modelId, { is_in_versus: true });
  }

  async function recordResult(tx: Tx, row: BattleRow): Promise<void> {
    const winner = row.context.result?.winner ?? null;
    if (winner === null) return;
    const ids = modelIdsOf(row);
    // Otherwise two friends could climb the leaderboard by giving up in turn.
    if (row.context.scores[winner] > 0) await browse.recordVersusWin(tx, ids[winner]);
    if (row.tournament_id !== null) await onDefeat?.(tx, row.tournament_id, ids[otherSide(winner)]);
  }

  async function apply(tx: Tx, row: BattleRow, effect: EffectOf<typeof battleMachine>) {
    const { id, host_id, guest_id } = row;
    const ids = modelIdsOf(row);
    if (effect.type === 'invite' && row.tournament_id === null) {
      const news = { id, username: (await findUser(tx, host_id))?.username ?? '' };
      outbox.publish(tx, channels.user(guest_id), inviteEvents.received, news, whoSee(host_id));
    }
    if (effect.type === 'recordResult') await recordResult(tx, row);
    if (effect.type === 'tellRooms') {
      const from = await describeBattle(tx, row, clock.now());
      for (const side of SIDES)
        outbox.publish(tx, channels.room(ids[side]), versusEvents[effect.params], from(side));
    }
    for (const modelId of ids) {
      if (effect.type === 'joinRooms') await joinRoom(tx, row, modelId);
      if (effect.type === 'reject') {
        const news = { id, reason: effect.params };
        outbox.publish(tx, channels.user(modelId), inviteEvents.rejected, news);
      }
      if (effect.type === 'partRooms') {
        outbox.publish(tx, channels.room(modelId), versusFieldsChanged, { versus: null });
        await browse.setRoomFeatures(tx, modelId, { is_in_versus: false });
      }
    }
  }

  const columnsOf = (taken: Step<typeof battleMachine>) => ({
    state: stateOf(taken),
    context: JSON.stringify(taken.context),
    changed_at: clock.date(),
  });

  return {
    onDefeat: (listener) => void (onDefeat = listener),
    async open(tx, [host_id, guest_id], bracket) {
      const taken = firstStep(battleMachine, { isTournament: !!bracket, nowMs: clock.now() });
      const row = await tx
        .insertInto('battles')
        .values({ host_id, guest_id, ...bracket, ...columnsOf(taken) })
        .returningAll()
        .executeTakeFirstOrThrow();
      for (const effect of taken.effects) await apply(tx, row, effect);
      return row.id;
    },
    async send(tx, id, event) {
      const before = await tx
        .selectFrom('battles')
        .selectAll()
        .where('id', '=', id)
        .forUpdate()
        .executeTakeFirstOrThrow();
      const stored = { state: valueOf(before), context: before.context };
      const taken = step(battleMachine, stored, { ...event, nowMs: clock.now() });
      if (!taken.isAccepted) return false;
      const row = await tx
        .updateTable('battles')
        .set({ ...columnsOf(taken), version: before.version + 1 })
        .where('id', '=', id)
        .returningAll()
        .executeTakeFirstOrThrow();
      for (const effect of taken.effects) await apply(tx, row, effect);
      return true;
    },
  };
}
