import { findUserByName } from '#server/account/index.ts';
import type { App } from '#server/app.ts';

/** One of the models whom a visitor can play has speed dates in the console. */
export async function seedSpeedDates({ platform: { db }, account }: App): Promise<void> {
  const model = await findUserByName(db.root, 'demo_model2');
  if (!model || model.settings.speeddate_is_enabled !== undefined) return;
  await db.transaction((tx) => account.updateSettings(tx, model.id, { speeddate_is_enabled: '1' }));
}
