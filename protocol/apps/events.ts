import * as z from 'zod/mini';
import { event } from '../event.ts';

export const runningApp = z.object({ id: z.number(), settings: z.unknown(), state: z.unknown() });
export type RunningApp = z.output<typeof runningApp>;

/** `value` is what a tip sends as `app_data`. Without a price, any amount will do. */
export const tipOption = z.object({
  appId: z.number(),
  choice: z.string(),
  value: z.string(),
  label: z.string(),
  price: z.nullable(z.number()),
});
export type TipOption = z.output<typeof tipOption>;

const text = z.string();

export const appPanels = z.object({
  /** Grows with every change, so that an older report never replaces a newer one. */
  version: z.number(),
  nowMs: z.number(),
  apps: z.array(runningApp),
  app_panel: z.nullable(
    z.object({
      row1_label: text,
      row1_value: text,
      row2_label: text,
      row2_value: text,
      row3_label: text,
      row3_value: text,
    }),
  ),
  tip_panel: z.nullable(z.object({ label: text, radio_options: z.array(tipOption) })),
});
export type AppPanels = z.output<typeof appPanels>;

export const king = z.object({ username: z.string(), tip: z.number() });
export type King = z.output<typeof king>;

/** Each card is null while covered, and then its prize, which is empty for a blank. */
export const scratchBoard = z.object({ data: z.array(z.nullable(text)), prize: z.nullable(text) });

const outcome = z.object({ app_id: z.number(), username: text, prize: z.nullable(text) });

export const appEvents = {
  panels: event(
    'v3.chat.app_panels',
    'The state of the room’s apps, and what can be tipped for.',
    appPanels,
  ),
  changed: event(
    'v3.chat.app_changed_relayed',
    'The model started or stopped an app.',
    z.object({ app_id: z.nullable(z.number()), module_ids: z.array(z.number()) }),
  ),
  outcome: event(
    'v3.app.outcome',
    'A game was played. `prize` is null if it won nothing.',
    outcome,
  ),
  goldenTicket: event(
    'v3.app.golden_ticket',
    'Someone won a place at the next ticket show.',
    outcome,
  ),
  king: event(
    'v3.app.koth',
    'The largest single tip of this broadcast. It is 0 once the broadcast ends.',
    king,
  ),
  scratched: event(
    'v3.app.scratchoff.update',
    'The scratchoff board, after a card was scratched.',
    scratchBoard,
  ),
  flight: event(
    'v3.rocketman.flight',
    'A rocket was launched, and reached `height` stages.',
    z.extend(outcome, { height: z.number() }),
  ),
};
