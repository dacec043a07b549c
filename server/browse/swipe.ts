import { applyChange, EMPTY_LIBRARY, swipeRoutes } from '#protocol/browse/swipe.ts';
import { OK } from '#protocol/schemas.ts';
import type { BrowseParts } from './parts.ts';

export function serveSwipe({ platform: { db, clock }, account }: BrowseParts): void {
  account.router.handle(swipeRoutes.library, async ({ visitor: { user } }) => {
    const row = await db.root
      .selectFrom('swipe_libraries')
      .select('library')
      .where('user_id', '=', user.id)
      .executeTakeFirst();
    return { ...OK, library: row?.library ?? EMPTY_LIBRARY };
  });

  account.router.handle(swipeRoutes.change, ({ visitor: { user }, body }) =>
    db.transaction(async (tx) => {
      const locked = await tx
        .insertInto('swipe_libraries')
        .values({ user_id: user.id, library: JSON.stringify(EMPTY_LIBRARY) })
        .onConflict((known) => known.column('user_id').doUpdateSet({ user_id: user.id }))
        .returning('library')
        .executeTakeFirstOrThrow();
      const library = applyChange(locked.library, body, clock.now());
      await tx
        .updateTable('swipe_libraries')
        .set({ library: JSON.stringify(library) })
        .where('user_id', '=', user.id)
        .execute();
      return { ...OK, library };
    }),
  );
}
