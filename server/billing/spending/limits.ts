import { DAY } from '#server/platform/clock.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { Parts } from '../parts.ts';
import type { TermsRow } from '../tables.ts';
import { lockTerms, saveTerms } from './terms.ts';

const RAISE_WAIT_MS = DAY;

const settingOf = (dollars: number | null): { daily_limit: string } => ({
  daily_limit: String(dollars ?? ''),
});

/**
 * The member's own daily limit follows the setting of that name: down at once, up after a day.
 * Gives the function that applies a raise whose day has passed.
 */
export function watchDailyLimit({
  platform: { clock },
  account,
}: Parts): (tx: Tx, row: TermsRow) => Promise<void> {
  account.onSettingsChange(async (tx, { id }, change) => {
    if (change.daily_limit === undefined) return;
    const wanted = Number(change.daily_limit) || null;
    const { daily_limit: current } = await lockTerms(tx, id);
    if ((wanted ?? Infinity) <= (current ?? Infinity)) {
      await saveTerms(tx, id, { daily_limit: wanted, raise_to: null, raise_at: null });
      return;
    }
    // In this order, since putting the setting back comes through here and drops any raise.
    await account.updateSettings(tx, id, settingOf(current));
    await saveTerms(tx, id, { raise_to: wanted, raise_at: clock.date(RAISE_WAIT_MS) });
  });

  return async (tx, { user_id, raise_to }) => {
    await saveTerms(tx, user_id, { daily_limit: raise_to });
    await account.updateSettings(tx, user_id, settingOf(raise_to));
  };
}
