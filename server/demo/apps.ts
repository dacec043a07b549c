import { APPS } from '#protocol/apps/list.ts';
import { findUserByName } from '#server/account/index.ts';
import type { App } from '#server/app.ts';
import { PERSONAS } from './personas.ts';

/** Each invented persona runs another goal or game, beside a tip menu. */
export async function seedApps({ platform: { db }, apps }: App): Promise<void> {
  if (await db.root.selectFrom('room_apps').select('model_id').executeTakeFirst()) return;
  const ofKind = (kind: string): typeof APPS => APPS.filter((app) => app.kind === kind);
  const mains = ofKind('game').flatMap((game, index) => [game, ofKind('goal')[index]]);
  const personas = PERSONAS.filter(({ username }) => !username.startsWith('demo_'));
  await db.transaction(async (tx) => {
    for (const [index, main] of mains.entries()) {
      const model = await findUserByName(tx, personas[index]?.username ?? '');
      for (const app of [main, ofKind('module')[0]])
        if (model && app) await apps.start(tx, model, app.id, app.example);
    }
  });
}
