import { sql } from 'kysely';
import type { Exchange } from '#protocol/ai/records.ts';
import { aiRefusals } from '#protocol/ai/refusals.ts';
import { aiRoutes } from '#protocol/ai/routes.ts';
import { spendRefusals } from '#protocol/billing/refusals.ts';
import { pathOf, type ResponseOf } from '#protocol/route.ts';
import { OK } from '#protocol/schemas.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import type { Call } from '#server/account/index.ts';
import { HOUR } from '#server/platform/clock.ts';
import { answerOnce } from '#server/platform/idempotency.ts';
import type { Exchanges } from './exchanges.ts';
import { withMetadata } from './marking.ts';
import type { AiParts } from './parts.ts';
import type { Personas } from './personas.ts';
import { pictureOf } from './pictures.ts';
import { realPersonIn, speaksOfSelfHarm } from './prompts.ts';
import { aiSettings } from './settings.ts';
import type { ExchangeRow } from './tables.ts';

const SHOWN_EXCHANGES = 100;

type Asking = typeof aiRoutes.say | typeof aiRoutes.requestImage;

function describeExchange(row: ExchangeRow): Exchange {
  const isShown = row.state === 'delivered' && !row.is_taken_down;
  return {
    ...row,
    reply: isShown ? row.reply : null,
    imageUrl: isShown && row.upload_id ? pathOf(aiRoutes.image, { params: { id: row.id } }) : null,
    failure: row.context.failure,
    created_at: row.created_at.toISOString(),
  };
}

export function serveConversations(parts: AiParts, personas: Personas, exchanges: Exchanges): void {
  const { platform, moderation, media } = parts;
  const { db, clock, jobs } = platform;
  const { router } = parts.account;
  const { crisisHelp } = platform.settings(aiSettings);

  const exchangesOf = (user_id: number) =>
    db.root
      .selectFrom('ai_exchanges')
      .selectAll()
      .where((row) => row.and({ user_id, is_cleared: false }));

  router.handle(aiRoutes.persona, async ({ visitor, params }) => {
    const persona = await personas.require(db.root, visitor, params.username);
    const latest = await exchangesOf(visitor.user?.id ?? 0)
      .where('persona_id', '=', persona.id)
      .orderBy('id', 'desc')
      .limit(SHOWN_EXCHANGES)
      .execute();
    const model = personas.describe(persona, visitor);
    return { ...OK, model, crisisHelp, exchanges: latest.reverse().map(describeExchange) };
  });

  /** The site's own models are real people too, whether or not their names are capitalised. */
  async function modelNamedIn(message: string): Promise<string | undefined> {
    const words = ` ${message.toLowerCase().replace(/[^\p{L}\d_-]+/gu, ' ')} `;
    const { rows } = await sql<{ name: string }>`
      select name from users, lateral (values (username), (display_name)) names (name)
      where type = 'model' and name ~ '[ _0-9-]' and strpos(${words}, ' ' || lower(name) || ' ') > 0
      limit 1`.execute(db.root);
    return rows[0]?.name;
  }

  async function ask(route: Asking, call: Call<Asking>): Promise<ResponseOf<Asking>> {
    const { visitor, params, body, idempotencyKey } = call;
    const { message, expected_price } = body;
    const kind = route === aiRoutes.say ? 'text' : 'image';
    const persona = await personas.require(db.root, visitor, params.id, true);
    const { messagePrice, imagePrice } = personas.describe(persona, visitor);
    const tokens = kind === 'text' ? messagePrice : imagePrice;
    if (tokens === null) throw aiRefusals.no_pictures();

    // Someone in crisis gets help, whatever else they wrote. Their words reach no provider.
    if (!speaksOfSelfHarm(message)) {
      await moderation.screenText(db.root, { message });
      const term =
        kind === 'image' &&
        (realPersonIn(message, persona.display_name) ?? (await modelNamedIn(message)));
      if (term) throw aiRefusals.real_person({ field: 'message', term });
    }
    const userId = visitor.user.id;
    const attempt = {
      route,
      userId,
      idempotencyKey,
      now: clock.date(),
      parameters: { ...params, ...body },
    };
    return db.transaction((tx) =>
      answerOnce(tx, attempt, async () => {
        if ((expected_price ?? tokens) !== tokens)
          throw spendRefusals.price_changed({ price: tokens });
        const asked = { persona_id: persona.id, user_id: userId, kind, message, tokens } as const;
        return { ...OK, exchange_id: (await exchanges.open(tx, asked)).id };
      }),
    );
  }

  for (const route of [aiRoutes.say, aiRoutes.requestImage])
    router.handle(route, (call) => ask(route, call));

  router.handle(aiRoutes.image, async ({ visitor, params }) => {
    const row = await exchangesOf(visitor.user.id).where('id', '=', params.id).executeTakeFirst();
    if (row) await personas.require(db.root, visitor, row.persona_id, true);
    const jpeg = row && (await pictureOf(parts, row));
    if (!jpeg) throw shellRefusals.not_found();
    return withMetadata(jpeg);
  });

  const erasing = jobs.every(HOUR, 'AI conversations', async (stopping) => {
    const cleared = db.root.selectFrom('ai_exchanges').selectAll().where('is_cleared', '=', true);
    for (const { id, user_id, upload_id } of await cleared.execute()) {
      if (stopping.aborted) return;
      await db.transaction(async (tx) => {
        if (await moderation.isHeld(tx, { kind: 'ai_message', id, ownerId: user_id })) return;
        if (upload_id) await media.uploads.advance(tx, upload_id, { type: 'upload.withdrawn' });
        await tx.deleteFrom('ai_exchanges').where('id', '=', id).execute();
      });
    }
  });

  router.handle(aiRoutes.clear, async ({ visitor, params }) => {
    const pair = { user_id: visitor.user.id, persona_id: params.id };
    await db.transaction(async (tx) => {
      await tx
        .updateTable('ai_exchanges')
        .set({ is_cleared: true })
        .where((row) => row.and(pair))
        .where('deadline_at', 'is', null)
        .execute();
      exchanges.tell(tx, pair);
    });
    void erasing.run();
    return OK;
  });
}
