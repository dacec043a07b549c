import { moderationRefusals } from '#protocol/moderation/refusals.ts';
import { roomModerationRoutes as routes } from '#protocol/moderation/room-routes.ts';
import { NOTES_PER_USER } from '#protocol/moderation/room.ts';
import type { ResponseOf } from '#protocol/route.ts';
import { OK } from '#protocol/schemas.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import type { User } from '#server/account/index.ts';
import type { ModerationParts } from '../parts.ts';
import { requireUser } from '../people.ts';

interface Pair {
  author_id: number;
  subject_id: number;
}

export function serveNotes({
  platform: { db, clock },
  account: { router },
}: ModerationParts): void {
  const pairOf = async (author: User, username: string): Promise<Pair> => ({
    author_id: author.id,
    subject_id: (await requireUser(db.root, username)).id,
  });

  async function list(pair: Pair): Promise<ResponseOf<typeof routes.notes>> {
    const rows = await db.root
      .selectFrom('user_notes')
      .select(['id', 'text', 'created_at'])
      .where((row) => row.and(pair))
      .orderBy('id', 'desc')
      .execute();
    const notes = rows.map((row) => ({ ...row, created_at: row.created_at.toISOString() }));
    return { ...OK, notes };
  }

  router.handle(routes.notes, async ({ visitor, params }) =>
    list(await pairOf(visitor.user, params.username)),
  );

  router.handle(routes.addNote, async ({ visitor, params, body: { text } }) => {
    const pair = await pairOf(visitor.user, params.username);
    if ((await list(pair)).notes.length >= NOTES_PER_USER)
      throw moderationRefusals.too_many_notes({ field: 'text' });
    const note = { ...pair, text, created_at: clock.date() };
    await db.root.insertInto('user_notes').values(note).execute();
    return list(pair);
  });

  router.handle(routes.deleteNote, async ({ visitor, params: { username, id } }) => {
    const pair = await pairOf(visitor.user, username);
    const { numDeletedRows } = await db.root
      .deleteFrom('user_notes')
      .where((row) => row.and({ ...pair, id }))
      .executeTakeFirst();
    if (numDeletedRows === 0n) throw shellRefusals.not_found();
    return list(pair);
  });
}
