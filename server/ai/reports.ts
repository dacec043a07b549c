import type { Tx } from '#server/platform/db/database.ts';
import type { Exchanges } from './exchanges.ts';
import type { AiParts } from './parts.ts';
import { pictureOf } from './pictures.ts';

/** Lets a member report what a persona said or made. The case is about whoever wrote the persona. */
export function serveReports(parts: AiParts, exchanges: Exchanges): void {
  const setTakenDown = (is_taken_down: boolean) => async (tx: Tx, id: string) => {
    const changed = tx
      .updateTable('ai_exchanges')
      .set({ is_taken_down })
      .where('id', '=', Number(id));
    for (const row of await changed.returningAll().execute()) exchanges.tell(tx, row);
  };

  parts.moderation.addReportable('ai_message', {
    async capture(db, id, reporter) {
      if (!/^\d{1,15}$/.test(id)) return undefined;
      const row = await db
        .selectFrom('ai_exchanges')
        .innerJoin('ai_personas', 'ai_personas.id', 'persona_id')
        .selectAll('ai_exchanges')
        .select(['username', 'model_id'])
        .where('ai_exchanges.id', '=', Number(id))
        .executeTakeFirst();
      if (!row || (reporter && reporter.user?.id !== row.user_id)) return undefined;
      const bytes = await pictureOf(parts, row);
      return {
        ...{ id: String(row.id), ownerId: row.model_id, path: `/ai/${row.username}` },
        title: `AI answer from ${row.username}`,
        text: `Asked: ${row.message}\nAnswered: ${row.reply ?? ''}`,
        files: bytes && [{ bytes, type: 'image/jpeg' }],
      };
    },
    takeDown: setTakenDown(true),
    restore: setTakenDown(false),
  });
}
