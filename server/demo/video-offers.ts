import { findUserByName, hasFlag } from '#server/account/index.ts';
import type { App } from '#server/app.ts';

/** Switches on the video features of the demo's own rooms. Cam2cam needs a person at the console. */
export async function seedVideoOffers({ platform: { db }, account, shows }: App): Promise<void> {
  for (const name of ['demo_live', 'demo_model', 'demo_model2']) {
    const model = await findUserByName(db.root, name);
    if (!model || hasFlag(model, 'dvr')) continue;
    await shows.inRoom(model.id, async (tx) => {
      const isAttended = name !== 'demo_live';
      await shows.setPrices(tx, model, {
        public_recording_enabled: true,
        watch_together_enabled: true,
        sharecam_in_public: isAttended,
        sharecam_in_private: isAttended,
      });
      await account.updateUser(tx, model.id, { flags: [...model.flags, 'dvr'] });
    });
  }
}
