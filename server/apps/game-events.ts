import type { SettingsOf, StateOf } from '#protocol/apps/app.ts';
import { rocketman } from '#protocol/apps/catalogue/rocketman.ts';
import { scratchoff } from '#protocol/apps/catalogue/scratchoff.ts';
import { appEvents } from '#protocol/apps/events.ts';
import type { PayloadOf } from '#protocol/event.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { Platform } from '#server/platform/index.ts';
import { channels } from '#server/platform/outbox.ts';
import type { Installed } from './installed.ts';

export function scratchBoardOf(
  game: Installed | undefined,
): PayloadOf<typeof appEvents.scratched> | null {
  if (game?.app_id !== scratchoff.id) return null;
  const { prizes } = game.settings as SettingsOf<typeof scratchoff>;
  const { cards, last } = game.state as StateOf<typeof scratchoff>;
  return {
    data: cards.map((found) => (found === null ? null : (prizes[found]?.label ?? ''))),
    prize: (last && prizes[last.prize]?.label) ?? null,
  };
}

/** Two games have events of their own, for clients that do not read an app's state. */
export function tellGameEvents(
  { outbox }: Platform,
  tx: Tx,
  game: Installed,
  outcome: PayloadOf<typeof appEvents.outcome>,
): void {
  const channel = channels.room(game.model_id);
  const board = scratchBoardOf(game);
  if (board) outbox.publish(tx, channel, appEvents.scratched, board);
  if (game.app_id !== rocketman.id) return;
  const { last } = game.state as StateOf<typeof rocketman>;
  outbox.publish(tx, channel, appEvents.flight, { ...outcome, height: last?.height ?? 0 });
}
