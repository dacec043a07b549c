import { Refusal } from '#protocol/refusal.ts';
import { createExchanges, type Exchanges } from './exchanges.ts';
import { withBadge } from './marking.ts';
import type { AiParts } from './parts.ts';
import { honest, picturePromptFor, turnsFor } from './prompts.ts';
import { Filtered, type Provider } from './provider.ts';
import type { ExchangeRow, PersonaRow } from './tables.ts';

export const PICTURE_USE = 'ai_picture';
const REMEMBERED_EXCHANGES = 20;
const REPLY_LENGTH = 4000;

/** Exchanges whose answers come from the provider, and whose pictures go through review. */
export function startGenerating(parts: AiParts, provider?: Provider): Exchanges {
  const { db, clock, log, lifecycle } = parts.platform;
  const { uploads } = parts.media;
  const running = new Set<Promise<unknown>>();

  async function write(api: Provider, row: ExchangeRow, persona: PersonaRow): Promise<void> {
    const earlier = await db.root
      .selectFrom('ai_exchanges')
      .selectAll()
      .where((one) => one.and({ user_id: row.user_id, persona_id: row.persona_id }))
      .where((one) =>
        one.and({ kind: 'text', state: 'delivered', is_cleared: false, is_taken_down: false }),
      )
      .orderBy('id', 'desc')
      .limit(REMEMBERED_EXCHANGES)
      .execute();
    const written = await api.reply(turnsFor(persona, earlier.reverse(), row.message));
    const reply = honest(written.slice(0, REPLY_LENGTH).replace(/\0|\p{Surrogate}/gu, ''));
    if (await parts.moderation.forbiddenTermIn(db.root, reply)) throw new Filtered();
    await api.screen(reply);
    await db.transaction((tx) => exchanges.send(tx, row.id, { type: 'reply.arrived' }, { reply }));
  }

  async function draw(api: Provider, row: ExchangeRow, persona: PersonaRow): Promise<void> {
    const bytes = await withBadge(await api.picture(picturePromptFor(persona, row.message)));
    const whose = { userId: row.user_id, use: PICTURE_USE };
    const { id } = await uploads.add({ ...whose, filename: `${persona.username}.jpg` }, { bytes });
    await db.transaction(async (tx) => {
      const arrival = { type: 'picture.arrived', nowMs: clock.now() } as const;
      if (!(await exchanges.send(tx, row.id, arrival, { upload_id: id }))) return;
      const caption = `Made by AI as ${persona.display_name}. Reject it if it resembles a real person or a minor. Prompt: ${row.message}`;
      await uploads.submit(tx, { ...whose, ref: row.id, ids: [id], caption });
    });
  }

  async function generate(api: Provider, row: ExchangeRow): Promise<void> {
    try {
      const found = db.root.selectFrom('ai_personas').selectAll().where('id', '=', row.persona_id);
      await api.screen(row.message);
      await (row.kind === 'text' ? write : draw)(api, row, await found.executeTakeFirstOrThrow());
    } catch (error) {
      const failure =
        error instanceof Filtered || error instanceof Refusal ? 'filtered' : 'unavailable';
      if (failure === 'unavailable') log.warn({ reason: String(error) }, 'the AI provider failed');
      await db.transaction((tx) =>
        exchanges.send(tx, row.id, { type: 'provider.failed', failure }),
      );
    }
  }

  const exchanges = createExchanges(parts, (row) => {
    if (!provider) return;
    const work = generate(provider, row)
      // Its deadline refunds it.
      .catch((error: unknown) => log.error({ err: error }, 'an AI exchange was left open'))
      .finally(() => running.delete(work));
    running.add(work);
  });

  lifecycle.onStop(() => {
    provider?.abort();
    return Promise.all(running);
  });

  uploads.define(PICTURE_USE, {
    async onChange(tx, { ref, status }) {
      // A quarantined picture waits out its deadline, so that its maker learns nothing from it.
      if (status === 'approved') await exchanges.send(tx, Number(ref), { type: 'review.approved' });
      if (status === 'rejected' || status === 'removed')
        await exchanges.send(tx, Number(ref), { type: 'review.rejected' });
    },
  });

  return exchanges;
}
