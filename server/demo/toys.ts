import type { RoomApp } from '#protocol/apps/app.ts';
import { controlApp } from '#protocol/apps/catalogue/control-app.ts';
import { disturbSleep } from '#protocol/apps/catalogue/disturb-sleep.ts';
import { lovense } from '#protocol/apps/catalogue/lovense.ts';
import { motorbunny } from '#protocol/apps/catalogue/motorbunny.ts';
import { ohMiBod } from '#protocol/apps/catalogue/oh-mi-bod.ts';
import { ptzVoyeur } from '#protocol/apps/catalogue/ptz-voyeur.ts';
import type { Place } from '#protocol/houses/records.ts';
import { SIMULATED_DEVICE } from '#protocol/toys/records.ts';
import { HEARTBEAT_MS } from '#protocol/toys/rules.ts';
import { findUserByName, type User } from '#server/account/index.ts';
import type { App } from '#server/app.ts';
import { houseSettings } from '#server/houses/index.ts';
import type { Reader } from '#server/platform/db/database.ts';

const TOY_APPS: Record<string, RoomApp[]> = {
  luna_marlowe: [lovense, controlApp],
  nova_sinclair: [ohMiBod, controlApp],
  coral_quinn: [motorbunny],
};

const CAMERAS: Record<string, Place> = {
  saffron_lee: 'kitchen',
  akira_neon: 'living',
  ana_and_luca: 'bedroom',
};
const RESIDENTS = ['saffron_lee', 'akira_neon', 'demo_member2'];

async function userOf(db: Reader, username: string): Promise<User> {
  const user = await findUserByName(db, username);
  if (!user) throw new Error(`The demo has no account named ${username}.`);
  return user;
}

/** Toy apps in three rooms, and a house whose residents have agreed to everything. */
export async function seedToysAndHouse({ platform, apps, houses }: App): Promise<void> {
  const { isOn, hasWaking } = platform.settings(houseSettings);
  if (!isOn || (await platform.db.root.selectFrom('houses').select('id').executeTakeFirst()))
    return;
  await platform.db.transaction(async (tx) => {
    const start = async (username: string, list: RoomApp[]): Promise<void> => {
      for (const app of list) await apps.start(tx, await userOf(tx, username), app.id, app.example);
    };
    for (const [username, list] of Object.entries(TOY_APPS)) await start(username, list);

    const admin = await userOf(tx, 'demo_admin');
    const id = await houses.register(tx, admin, 'Lantern House', await userOf(tx, 'demo_studio'));
    await houses.change(tx, id, async (house) => {
      const residents = await Promise.all(RESIDENTS.map((name) => userOf(tx, name)));
      for (const resident of residents) await houses.addResident(tx, admin, house, resident);
      for (const [username, place] of Object.entries(CAMERAS)) {
        const model = await userOf(tx, username);
        await houses.addCamera(tx, admin, house, model, place);
        const optIns = { allowsMovement: true, allowsWaking: true };
        for (const resident of residents)
          await houses.consent(tx, resident, { model_id: model.id, house_id: id }, optIns);
      }
    });
    await start('saffron_lee', [ptzVoyeur]);
    await start('akira_neon', hasWaking ? [ptzVoyeur, disturbSleep] : [ptzVoyeur]);
  });
}

/** Nobody sits at these rooms' consoles, so the demo says what one with the simulator would. */
export function simulateDevices({ platform: { jobs }, toys }: App, liveModels: User[]): void {
  const models = liveModels.filter(({ username }) => username in TOY_APPS || username in CAMERAS);
  jobs.every(HEARTBEAT_MS, 'demo devices', async () => {
    for (const { id } of models)
      await toys.hear(id, 'demo', { device: SIMULATED_DEVICE, isStopped: false });
  });
}
