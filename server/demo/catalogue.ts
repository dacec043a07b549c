import { sql } from 'kysely';
import type { Profile } from '#protocol/browse/profile-routes.ts';
import type { Language } from '#protocol/browse/vocabulary.ts';
import type { App } from '#server/app.ts';
import { addFeaturedShow, writeCollection, writeProfile } from '#server/browse/index.ts';
import { DAY, HOUR } from '#server/platform/clock.ts';
import type { Tx } from '#server/platform/db/database.ts';
import { REGULARS } from './accounts.ts';
import { PERSONAS, type Persona } from './personas.ts';

/** What each persona speaks besides English. */
// prettier-ignore
const SPOKEN: Record<string, Language[]> = {
  CO: ['spanish'], FI: ['russian'], CA: ['french'], JP: ['japanese', 'korean'], SG: ['chinese'],
  FR: ['french', 'arabic'], MX: ['spanish'], IT: ['italian'], ES: ['spanish'], DE: ['german', 'polish'],
  BR: ['portuguese'], DO: ['spanish'], NL: ['dutch'], RO: ['romanian', 'ukrainian'],
};

const COLLECTIONS = [
  ['jb-cams', 'Staff picks', 'luna_marlowe dante_rios nova_sinclair amara_gold the_harlows'],
  ['julmodels', 'Spotlight', 'coral_quinn akira_neon ivy_delacroix zara_solis'],
  ['independent-romanian', 'Independent Romanian models', 'ana_and_luca'],
  ['reallifecam', 'Everyday life', 'mika_and_jo saffron_lee marco_bellini wren_atelier'],
  ['casa-salsa', 'Lantern House', 'saffron_lee akira_neon ana_and_luca'],
] as const;

/** These stay without a page, so that staff have some to decide on. */
const UNAPPROVED_TAGS = ['new', 'duets', 'synth', 'plants'];

function profileOf({ country }: Persona, index: number): Partial<Profile> {
  const from = 17 + (index % 5);
  return {
    country,
    languageList: ['english', ...(SPOKEN[country] ?? [])],
    schedule: [0, 2, 4].map((day) => ({
      day: (day + index) % 7,
      from: `${from}:00`,
      to: `${from + 2}:30`,
    })),
  };
}

/** The demo's own accounts are left out: they start with no follows, likes or earnings. */
async function addStanding(app: App, tx: Tx, modelIds: number[]): Promise<void> {
  const { ledger, platform } = app;
  const fans = await tx
    .selectFrom('users')
    .select('id')
    .where(
      'username',
      'in',
      REGULARS.map(({ username }) => username),
    )
    .execute();
  const pairs = sql`
    unnest(${fans.map(({ id }) => id)}::bigint[]) with ordinality fan (id, n),
    unnest(${modelIds}::bigint[]) with ordinality model (id, n)`;
  const now = platform.clock.date();
  await sql`
    insert into follows select fan.id, model.id, ${now} from ${pairs}
    where model.n % (fan.n + 1) <> 0 and model.n <= 18 / fan.n on conflict do nothing`.execute(tx);
  await sql`
    insert into model_likes select fan.id, model.id, (${now}::timestamptz at time zone 'UTC')::date - ago
    from ${pairs}, generate_series(0, 13) ago
    where (model.n * 7 + fan.n * 3 + ago) % (model.n % 9 + 2) = 0 on conflict do nothing`.execute(
    tx,
  );

  await sql`
    insert into rating_totals select id, mode, 72 + (n * 11 + length(mode)) % 28, 100
    from unnest(${modelIds.slice(0, 12)}::bigint[]) with ordinality model (id, n),
      unnest(array['user', 'private']) mode on conflict do nothing`.execute(tx);

  const userId = fans[0]?.id ?? 0;
  const tips = modelIds
    .slice(0, 14)
    .map((modelId, index) => ({ modelId, tokens: 10 + ((index * 37) % 90) }));
  await ledger.grant(tx, {
    userId,
    tokens: tips.reduce((sum, tip) => sum + tip.tokens, 0),
    reason: 'Demo balance',
  });
  await ledger.post(
    tx,
    tips.map(({ modelId, tokens }) => ({
      kind: 'spend',
      type: 'tip',
      userId,
      tokens,
      shares: ledger.sharesOf('tip', modelId),
    })),
  );
}

/** Gives every list something to show. It runs once for a data folder, apart from the featuring. */
export async function seedCatalogue(app: App): Promise<void> {
  const { db, clock } = app.platform;
  const rows = await db.root
    .selectFrom('users')
    .select(['id', 'username'])
    .where(
      'username',
      'in',
      PERSONAS.map(({ username }) => username),
    )
    .execute();
  const models = PERSONAS.flatMap((persona) =>
    rows
      .filter(({ username }) => username === persona.username)
      .map(({ id }) => ({ ...persona, id })),
  );
  const invented = models
    .filter(({ username }) => !username.startsWith('demo_'))
    .map(({ id }) => id);

  await db.transaction(async (tx) => {
    const show = {
      title: 'Ghost stories by candlelight',
      starts_at: clock.date(),
      ends_at: clock.date(12 * HOUR),
    };
    if (invented[0]) await addFeaturedShow(tx, { ...show, model_id: invented[0] });
    if (await tx.selectFrom('profiles').select('model_id').executeTakeFirst()) return;

    for (const [index, model] of models.entries()) {
      await writeProfile(tx, app.account, model.id, profileOf(model, index));
      const first_live_at = clock.date(-(index % 5 === 2 ? index : 60 + index) * DAY);
      if (!model.username.startsWith('demo_model'))
        await tx
          .updateTable('listings')
          .set({ first_live_at })
          .where('model_id', '=', model.id)
          .execute();
    }
    const tags = models
      .flatMap((model) => model.tags)
      .filter((tag) => !UNAPPROVED_TAGS.includes(tag));
    await tx
      .insertInto('approved_tags')
      .values(tags.map((slug) => ({ slug })))
      .onConflict((known) => known.doNothing())
      .execute();
    for (const [slug, title, names] of COLLECTIONS) {
      const collection = { slug, title, description: '', footerHtml: '', isPublished: true };
      await writeCollection(tx, { ...collection, usernames: names.split(' ') });
    }
    await addStanding(app, tx, invented);
  });
}
