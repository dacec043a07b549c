import { sql } from 'kysely';
import { AI_SUFFIX, type BotFields, type PersonaFields } from '#protocol/ai/records.ts';
import { aiRefusals } from '#protocol/ai/refusals.ts';
import { personaRoutes as routes } from '#protocol/ai/routes.ts';
import { OK } from '#protocol/schemas.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { streamRefusals } from '#protocol/stream/refusals.ts';
import { mayBroadcast } from '#server/access/index.ts';
import { settingsOf, type User } from '#server/account/index.ts';
import { violatedConstraint, type Tx } from '#server/platform/db/database.ts';
import type { AiParts } from './parts.ts';
import { pictureOf } from './pictures.ts';
import { aiSettings } from './settings.ts';

export interface Editing {
  /** Adds one of the site's own personas, or changes the one with this id. */
  savePersona: (tx: Tx, fields: PersonaFields, id?: number) => Promise<number>;
  saveBot: (tx: Tx, model: User, fields: BotFields) => Promise<void>;
  setPortrait: (personaId: number, jpeg: Uint8Array) => Promise<void>;
}

const refuseTaken =
  (username: string) =>
  (error: unknown): never => {
    if (violatedConstraint(error) !== 'ai_personas_username') throw error;
    throw aiRefusals.persona_name_taken({ field: 'username', username });
  };

/** The site's personas, which admins write, and each model's own bot. */
export function serveEditing(parts: AiParts, isOn: boolean): Editing {
  const { platform, account, room, moderation } = parts;
  const { db, files, clock, random, lifecycle } = platform;
  const { router } = account;
  const { messagePrice } = platform.settings(aiSettings);

  const savePersona: Editing['savePersona'] = async (tx, fields, id) => {
    const { username, display_name, bio, instructions, appearance } = fields;
    await moderation.screenText(tx, { username, display_name, bio, instructions, appearance });
    const own = tx.updateTable('ai_personas').where('model_id', 'is', null);
    const saving = id
      ? own.set(fields).where('id', '=', id).returning('id')
      : tx.insertInto('ai_personas').values(fields).returning('id');
    const saved = await saving.executeTakeFirst().catch(refuseTaken(username));
    if (!saved) throw aiRefusals.persona_not_found();
    return saved.id;
  };

  const saveBot: Editing['saveBot'] = async (tx, model, fields) => {
    const { bio, instructions, is_active } = fields;
    // Nothing may stand in the way of switching it off.
    if (is_active) await moderation.screenText(tx, { bio, instructions });
    const { display_name, gender } = model;
    const bot = { ...fields, username: model.username + AI_SUFFIX, display_name, gender };
    await room.lock(tx, model.id);
    await tx
      .insertInto('ai_personas')
      .values({ ...bot, model_id: model.id })
      .onConflict((taken) => taken.column('model_id').doUpdateSet(is_active ? bot : fields))
      .execute()
      .catch(refuseTaken(bot.username));
    await room.setState(tx, model, { has_ai_bot: is_active });
    await account.updateSettings(tx, model.id, { ai_bot_upgrade: is_active ? '1' : '0' });
  };

  const setPortrait: Editing['setPortrait'] = async (id, jpeg) => {
    const portrait_file = `ai/${id}/portrait-${random.token(6)}`;
    const persona = db.root.selectFrom('ai_personas').select('portrait_file').where('id', '=', id);
    const before = await persona.executeTakeFirstOrThrow();
    await files.put(portrait_file, jpeg);
    await db.root.updateTable('ai_personas').set({ portrait_file }).where('id', '=', id).execute();
    if (before.portrait_file) await files.delete(before.portrait_file);
  };

  room.extendSettings(
    (_db, model) => ({ aiBot: isOn && settingsOf(model).ai_bot_upgrade === '1' }),
    ['ai_bot_upgrade'],
  );
  // The provider may have been set or removed since the last start.
  lifecycle.onStart(() =>
    sql`
      update rooms set has_ai_bot = ${isOn} from ai_personas bot
      where bot.model_id = rooms.model_id and bot.is_active and has_ai_bot <> ${isOn}`.execute(
      db.root,
    ),
  );

  router.handle(routes.bot, async ({ visitor }) => {
    const own = db.root
      .selectFrom('ai_personas')
      .selectAll()
      .where('model_id', '=', visitor.user.id);
    return { ...OK, messagePrice, bot: (await own.executeTakeFirst()) ?? null };
  });

  router.handle(routes.saveBot, async ({ visitor: { user }, body: { consent, ...fields } }) => {
    if (fields.is_active) {
      if (!isOn) throw aiRefusals.ai_off();
      if (!mayBroadcast(user, clock.now())) throw streamRefusals.may_not_broadcast();
      if (!consent) throw aiRefusals.consent_needed({ field: 'consent' });
    }
    await db.transaction(async (tx) => {
      await saveBot(tx, user, fields);
      const action = fields.is_active ? 'ai.bot.consent' : 'ai.bot.withdraw';
      await account.audit(tx, { actor: user, action, subjectId: user.id });
    });
    return OK;
  });

  router.handle(routes.list, async () => {
    const own = db.root.selectFrom('ai_personas').selectAll().where('model_id', 'is', null);
    const rows = await own
      .orderBy('id')
      .$narrowType<Pick<PersonaFields, 'age' | 'gender'>>()
      .execute();
    return { ...OK, personas: rows };
  });

  const save = (actor: User, fields: PersonaFields, id?: number): Promise<typeof OK> =>
    db.transaction(async (tx) => {
      await savePersona(tx, fields, id);
      await account.audit(tx, {
        actor,
        action: 'ai.persona.save',
        details: { persona: fields.username },
      });
      return OK;
    });
  router.handle(routes.create, ({ visitor, body }) => save(visitor.user, body));
  router.handle(routes.change, ({ visitor, body, params }) => save(visitor.user, body, params.id));

  router.handle(routes.setPortrait, async ({ visitor: { user }, params: { id }, body }) => {
    const row = await db.root
      .selectFrom('ai_exchanges')
      .selectAll()
      .where((one) => one.and({ id: body.exchange_id, persona_id: id, user_id: user.id }))
      .executeTakeFirst();
    const jpeg = row && (await pictureOf(parts, row));
    if (!jpeg) throw shellRefusals.not_found();
    await setPortrait(id, jpeg);
    await db.transaction((tx) =>
      account.audit(tx, { actor: user, action: 'ai.persona.portrait', details: { persona: id } }),
    );
    return OK;
  });

  return { savePersona, saveBot, setPortrait };
}
