import { Refusal } from '#protocol/refusal.ts';
import { findUser, type Member, type User } from '#server/account/index.ts';
import type { App } from '#server/app.ts';
import { DAY, SECOND } from '#server/platform/clock.ts';
import { openBattleOf } from '#server/versus/index.ts';

/** The rooms before these show off privates and ticket shows. */
const FIRST_RIVAL = 4;

const atConsole = (user: User): Member => ({
  ...{ user, loginId: '', name: user.username, ip: '127.0.0.1' },
  place: { country: null, state: null },
});

async function seed({ platform: { db, clock }, account, versus }: App, models: User[]) {
  await db.transaction(async (tx) => {
    for (const { id, settings } of models) {
      if (settings.versus_enabled === undefined)
        await account.updateSettings(tx, id, { versus_enabled: '1' });
    }
    if (await tx.selectFrom('tournaments').select('id').executeTakeFirst()) return;
    const tournament_id = await versus.schedule(tx, 'The Limelight Cup', clock.date(DAY));
    for (const { id } of models.slice(FIRST_RIVAL))
      await tx.insertInto('tournament_entrants').values({ tournament_id, model_id: id }).execute();
  });
}

/** The live personas accept every invitation and rematch, and two of them battle each other. */
export async function prepareVersus(app: App, liveModels: User[]): Promise<void> {
  const { platform, versus } = app;
  const { db, jobs } = platform;
  const [challenger, rival] = liveModels.slice(FIRST_RIVAL);
  await seed(app, liveModels);

  async function play(id: number): Promise<void> {
    const battle = await openBattleOf(db.root, id).executeTakeFirst();
    const isInvited = battle?.state === 'invited' && battle.guest_id === id;
    if (battle && !isInvited) {
      const isWanted = battle.context.wantsRematch[battle.host_id === id ? 0 : 1];
      if (!isWanted && battle.tournament_id === null) await versus.chooseRematch(id, true);
      return;
    }
    const model = (battle || id === challenger?.id) && (await findUser(db.root, id));
    if (model && battle) await versus.answer(atConsole(model), battle.id, true);
    else if (model && rival) await versus.invite(atConsole(model), rival.username);
  }

  jobs.every(2 * SECOND, 'demo versus', async () => {
    for (const { id } of liveModels) {
      // One of the two may not be live just now.
      await play(id).catch((error: unknown) => {
        if (!(error instanceof Refusal)) throw error;
      });
    }
  });
}
