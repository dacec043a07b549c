import type { Insertable } from 'kysely';
import { matchesState, type StateValue } from 'xstate';
import type { Clock } from '#server/platform/clock.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import type { Tables } from '#server/platform/db/tables.ts';
import type { Kind, Seat, Show } from './tables.ts';

/** The states in which each chart has the room. */
const OPEN: Record<Kind, string[]> = {
  private: ['requested', 'funding', 'open'],
  limited: ['selling', 'open'],
  split: ['proposed', 'success', 'canceled'],
};

interface Chart {
  state: StateValue;
  context: { deadlineMs: number | null };
}

export const isIn = (show: Chart | undefined, state: string): boolean =>
  show !== undefined && matchesState(state, show.state);

const columnsOf = (kind: Kind, chart: Chart) => ({
  state: JSON.stringify(chart.state),
  context: JSON.stringify(chart.context),
  is_open: OPEN[kind].some((state) => isIn(chart, state)),
  deadline_at: chart.context.deadlineMs === null ? null : new Date(chart.context.deadlineMs),
});

export const insertShow = <K extends Kind>(
  tx: Tx,
  clock: Clock,
  { kind, modelId }: { kind: K; modelId: number },
  chart: Chart,
): Promise<Show<K>> =>
  tx
    .insertInto('shows')
    .values({ kind, model_id: modelId, created_at: clock.date(), ...columnsOf(kind, chart) })
    .returningAll()
    .executeTakeFirstOrThrow() as Promise<Show<K>>;

/** A step is stored before its effects run, since those may lead to further steps. */
export const storeStep = <Row extends { id: number; kind: Kind }>(
  tx: Tx,
  show: Row,
  chart: Chart,
): Promise<Row> =>
  tx
    .updateTable('shows')
    .set(columnsOf(show.kind, chart))
    .where('id', '=', show.id)
    .returningAll()
    .executeTakeFirstOrThrow() as Promise<unknown> as Promise<Row>;

export async function markStarted(tx: Tx, clock: Clock, showId: number): Promise<void> {
  await tx
    .updateTable('shows')
    .set({ started_at: clock.date() })
    .where('id', '=', showId)
    .execute();
}

export const findShow = <K extends Kind>(db: Reader, kind: K, id: number) =>
  db
    .selectFrom('shows')
    .selectAll()
    .where('id', '=', id)
    .where('kind', '=', kind)
    .executeTakeFirst() as Promise<Show<K> | undefined>;

export type OpenShows = { [K in Kind]?: Show<K> };

export async function openShows(db: Reader, modelId: number): Promise<OpenShows> {
  const rows = await db
    .selectFrom('shows')
    .selectAll()
    .where('model_id', '=', modelId)
    .where('is_open', '=', true)
    .execute();
  return Object.fromEntries(rows.map((row) => [row.kind, row]));
}

export const openSeats = (db: Reader, modelId: number) =>
  db.selectFrom('seats').selectAll().where('model_id', '=', modelId).where('ended_at', 'is', null);

export const openSeatOf = (
  db: Reader,
  modelId: number,
  userId: number,
): Promise<Seat | undefined> =>
  openSeats(db, modelId).where('user_id', '=', userId).executeTakeFirst();

export const insertSeat = (tx: Tx, seat: Insertable<Tables['seats']>): Promise<Seat> =>
  tx.insertInto('seats').values(seat).returningAll().executeTakeFirstOrThrow();
