import type { Selectable } from 'kysely';
import { sum, type RoomApp } from '#protocol/apps/app.ts';
import { appEvents, type AppPanels, type TipOption } from '#protocol/apps/events.ts';
import { appWithId } from '#protocol/apps/list.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import type { Tables } from '#server/platform/db/tables.ts';
import type { Platform } from '#server/platform/index.ts';
import { channels } from '#server/platform/outbox.ts';

/** An app that a room has set up, whether or not it is running. */
export type Installed = Selectable<Tables['room_apps']> & { app: RoomApp };

export async function installedIn(db: Reader, modelId: number): Promise<Installed[]> {
  const rows = await db
    .selectFrom('room_apps')
    .selectAll()
    .where('model_id', '=', modelId)
    .orderBy('app_id')
    .execute();
  return rows.flatMap((row) => {
    const app = appWithId(row.app_id);
    return app ? [{ ...row, app }] : [];
  });
}

export const runningOf = (installed: Installed[]): Installed[] =>
  installed.filter((one) => one.is_running);
export const mainOf = (installed: Installed[]): Installed | undefined =>
  runningOf(installed).find(({ app }) => app.kind !== 'module');

export const optionsOf = ({ app, run, settings, state }: Installed): TipOption[] =>
  (app.offers?.(settings, state) ?? []).map((offer) => ({
    ...offer,
    appId: app.id,
    value: `${app.id}:${run}:${offer.choice}`,
  }));

/** Stores a change. The caller holds the room's lock. */
export async function store(tx: Tx, changed: Installed): Promise<void> {
  changed.version += 1;
  const { app, settings, state, ...columns } = changed;
  const dueMs = changed.is_running ? app.dueAt?.(settings, state) : undefined;
  const row = {
    ...columns,
    settings: JSON.stringify(settings),
    state: JSON.stringify(state),
    due_at: dueMs === undefined ? null : new Date(dueMs),
  };
  await tx
    .insertInto('room_apps')
    .values(row)
    .onConflict((conflict) => conflict.columns(['model_id', 'app_id']).doUpdateSet(row))
    .execute();
}

export function panelsOf(installed: Installed[], nowMs: number): AppPanels {
  const main = mainOf(installed);
  const running = [...new Set([...(main ? [main] : []), ...runningOf(installed)])];
  const rows = main?.app.rows(main.settings, main.state);
  const cell = (row: number, column: number): string => rows?.[row]?.[column] ?? '';
  const options = running.flatMap(optionsOf);
  return {
    version: sum(installed.map(({ version }) => version)),
    nowMs,
    apps: running.map(({ app_id: id, settings, state }) => ({ id, settings, state })),
    app_panel: rows
      ? {
          ...{ row1_label: cell(0, 0), row1_value: cell(0, 1) },
          ...{ row2_label: cell(1, 0), row2_value: cell(1, 1) },
          ...{ row3_label: cell(2, 0), row3_value: cell(2, 1) },
        }
      : null,
    tip_panel: options.length > 0 ? { label: 'Tip for', radio_options: options } : null,
  };
}

export function tellPanels(
  { outbox, clock }: Platform,
  tx: Tx,
  modelId: number,
  installed: Installed[],
): void {
  outbox.publish(tx, channels.room(modelId), appEvents.panels, panelsOf(installed, clock.now()));
}
