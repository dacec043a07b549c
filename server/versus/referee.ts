import { sql } from 'kysely';
import { dueAtMs, type Both } from '#machines/versus/battle.machine.ts';
import { SECOND } from '#server/platform/clock.ts';
import { afterCommit, type Reader, type Tx } from '#server/platform/db/database.ts';
import type { Battles } from './battles.ts';
import { inTurn, onStage, type VersusParts } from './parts.ts';
import { modelIdsOf, openBattles, SIDES } from './rows.ts';
import type { BattleRow } from './tables.ts';
import type { Tournaments } from './tournaments.ts';

/** Keeps time, and notices who has left the stage. All it knows is in rows, so it survives a restart. */
export function referee(parts: VersusParts, battles: Battles, tournaments: Tournaments): void {
  const { db, clock, jobs, log } = parts.platform;

  /** Who is away now, if that is news. */
  function presenceNews(row: BattleRow, presentIds: number[]): Both<boolean> | undefined {
    const away: Both<boolean> = [
      !presentIds.includes(row.host_id),
      !presentIds.includes(row.guest_id),
    ];
    const isKnown = SIDES.every((side) => away[side] === (row.context.awaySinceMs[side] !== null));
    return isKnown || row.state === 'invited' ? undefined : away;
  }

  const presentIn = async (reader: Reader, rows: BattleRow[]): Promise<number[]> =>
    rows.length > 0 ? onStage(parts, reader, rows.flatMap(modelIdsOf)) : [];

  async function review(tx: Tx, id: number): Promise<void> {
    const row = await openBattles(tx).where('id', '=', id).executeTakeFirst();
    if (!row) return;
    const away = presenceNews(row, await presentIn(tx, [row]));
    if (away) await battles.send(tx, id, { type: 'presence.changed', away });
    await battles.send(tx, id, { type: 'deadline.passed' });
  }

  /** One that fails does not hold up the others. */
  const attempt = (work: (tx: Tx) => Promise<void>): Promise<void> =>
    inTurn(parts, work).catch((err: unknown) => log.error({ err }, 'a step of versus failed'));

  const dueTournaments = () =>
    db.root
      .selectFrom('tournaments')
      .select('id')
      .where(sql<boolean>`(context->>'deadlineMs')::bigint <= ${clock.now()}`);

  const job = jobs.every(SECOND, 'versus', async () => {
    const rows = await openBattles(db.root).orderBy('id').execute();
    const presentIds = await presentIn(db.root, rows);
    for (const row of rows) {
      if (presenceNews(row, presentIds) || dueAtMs(row.context) <= clock.now())
        await attempt((tx) => review(tx, row.id));
    }
    const due = await dueTournaments().orderBy('id').execute();
    for (const { id } of due) await attempt((tx) => tournaments.passDeadline(tx, id));
  });
  job.onlyWhen(() => openBattles(db.root), dueTournaments);

  const reviewSoon = (tx: Tx): void => afterCommit(tx, () => void job.run());
  parts.stream.onStatusChange(reviewSoon);
  parts.stream.onCut(reviewSoon);
}
