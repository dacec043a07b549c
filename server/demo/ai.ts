import type { Gender } from '#protocol/account/user.ts';
import { findUserByName } from '#server/account/index.ts';
import { withBadge } from '#server/ai/index.ts';
import type { App } from '#server/app.ts';
import { DAY } from '#server/platform/clock.ts';
import { portraitFor, type Look } from './art/index.ts';
import { PERSONAS } from './personas.ts';

// prettier-ignore
const CHARACTERS: [name: string, Gender, age: number, Look['motif'], Look['palette'], bio: string][] = [
  ['Lyra', 'f', 29, 'orbit', 'twilight', 'A night-shift astronomer who will happily keep you up until dawn.'],
  ['Marlowe', 'm', 38, 'skyline', 'cobalt', 'A retired detective with a dry wit and a weakness for jazz.'],
  ['Saffron', 'f', 33, 'lanterns', 'ember', 'A travelling chef who flirts by describing dinner.'],
  ['Indigo', 't', 27, 'mirrorball', 'orchid', 'A disco DJ with a song for every mood that you are in.'],
  ['Thalia', 'f', 41, 'waves', 'lagoon', 'A sea captain between voyages, and full of tall tales.'],
];

/** A few invented characters, and one model's bot. Their pictures are drawn after the start. */
export async function seedAi({ platform: { db, jobs }, ai }: App): Promise<void> {
  const nameOf = (name: string): string => `${name.toLowerCase()}-ai`;
  const personas = db.root.selectFrom('ai_personas').selectAll();

  jobs.every(DAY, 'demo portraits', async () => {
    for (const { id, username } of await personas.where('portrait_file', 'is', null).execute()) {
      const [, , , motif, palette] = CHARACTERS.find(([name]) => nameOf(name) === username) ?? [];
      if (motif && palette)
        await ai.setPortrait(id, await withBadge(await portraitFor({ username, motif, palette })));
    }
  });

  if (await personas.executeTakeFirst()) return;
  await db.transaction(async (tx) => {
    const common = { nsfw: false, is_active: true };
    for (const [name, gender, age, , , bio] of CHARACTERS) {
      await ai.savePersona(tx, {
        ...{ ...common, username: nameOf(name), display_name: name, gender, age, bio },
        ...{
          instructions: `${bio} Be warm and curious.`,
          appearance: 'Dark hair and a long coat.',
        },
      });
    }
    const model = await findUserByName(tx, PERSONAS.at(-1)?.username ?? '');
    const bio = 'Keeps you company between my shows, and knows when the next one is.';
    if (model) await ai.saveBot(tx, model, { ...common, bio, instructions: 'Be friendly.' });
  });
}
