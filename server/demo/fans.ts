import { findUserByName } from '#server/account/index.ts';
import type { App } from '#server/app.ts';
import { PERSONAS } from './personas.ts';

const POSTS = [
  { level: 'supporter', text: 'Thank you for being here! Next week’s schedule goes up on Sunday.' },
  { level: 'insider', text: 'Insiders choose the music on Friday. Message me your three songs.' },
  { level: 'legend', text: 'A first look at the new set: velvet curtains and far too many lamps.' },
] as const;

/** Fan clubs for the first models, and a greeting in one member's inbox. */
export async function seedFanClubs({ platform: { db }, fanclubs, inbox }: App): Promise<void> {
  if (await db.root.selectFrom('fan_clubs').select('model_id').executeTakeFirst()) return;
  const names = new Set([
    'demo_live',
    ...PERSONAS.map(({ username }) => username)
      .filter((name) => !name.startsWith('demo_'))
      .slice(0, 5),
  ]);
  await db.transaction(async (tx) => {
    for (const [index, name] of [...names].entries()) {
      const model = await findUserByName(tx, name);
      if (!model) continue;
      const step = 10 * index;
      await fanclubs.save(tx, model, {
        enabled: true,
        description:
          'My corner of the site: news before anyone else, and a say in what happens next.',
        prices: { supporter: 50 + step, insider: 120 + 2 * step, legend: 300 + 5 * step },
        showsFans: true,
      });
      for (const post of POSTS) await fanclubs.publish(tx, model, post);
    }
    const [model, member] = [
      await findUserByName(tx, 'demo_live'),
      await findUserByName(tx, 'demo_member2'),
    ];
    if (model && member)
      await inbox.deliver(tx, model, member.id, 'Welcome! Come and say hello in my room.');
  });
}
