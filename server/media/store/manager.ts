import { sql } from 'kysely';
import { managerRoutes } from '#protocol/media/manager-routes.ts';
import { mediaRefusals } from '#protocol/media/refusals.ts';
import { OK } from '#protocol/schemas.ts';
import type { User } from '#server/account/index.ts';
import type { Tx } from '#server/platform/db/database.ts';
import type { MediaRow } from '../tables.ts';
import { describeOwn } from '../uploads/addresses.ts';
import { captionOf } from './publishing.ts';
import { shopOf } from './shop.ts';
import type { Store } from './store.ts';

/** The calls with which a model adds, prices and removes their media. */
export function serveManager({
  platform,
  account,
  moderation,
  uploads,
  catalogue,
  publishing,
}: Store): void {
  const { db, clock } = platform;
  const { router } = account;

  async function change(
    tx: Tx,
    model: User,
    id: number,
    fields: Partial<MediaRow>,
  ): Promise<MediaRow> {
    const row = await tx
      .updateTable('media')
      .set(fields)
      .where((media) => media.and({ id, user_id: model.id, is_listed: true }))
      .returningAll()
      .executeTakeFirst();
    if (!row) throw mediaRefusals.media_not_found();
    await publishing.announce(tx, model);
    return row;
  }

  router.handle(managerRoutes.list, async ({ visitor }) => {
    const rows = await db.root
      .selectFrom('media')
      .selectAll()
      .select(
        sql<number>`(
          select count(*) from media_purchases where media_id = media.id and tokens > 0)`.as(
          'sales',
        ),
      )
      .where((media) => media.and({ user_id: visitor.user.id, is_listed: true }))
      .orderBy('id', 'desc')
      .execute();
    const items = await catalogue.describe(db.root, visitor, rows);
    const files = await uploads.filesOf(
      db.root,
      'media',
      rows.map(({ id }) => id),
    );
    return {
      mediaList: items.map((item, index) => ({
        ...item,
        is_cover_clear: rows[index]?.is_cover_clear ?? false,
        is_published: item.item_count > 0,
        sales: rows[index]?.sales ?? 0,
        files: files.filter(({ ref }) => ref === String(item.id)).map(describeOwn),
      })),
      shop: await shopOf(db.root, visitor.user.id),
    };
  });

  account.extendPending(async (reader, user) => {
    const rejected = await reader
      .selectFrom('uploads')
      .innerJoin('media', (join) => join.on(sql<boolean>`media.id::text = uploads.ref`))
      .selectAll('uploads')
      .where((row) =>
        row.and({
          'uploads.user_id': user.id,
          'media.user_id': user.id,
          use: 'media',
          status: 'rejected',
          is_listed: true,
        }),
      )
      .execute();
    return { aj_media_rejected: rejected.map(describeOwn) };
  });

  router.handle(managerRoutes.partners, async ({ visitor: { user } }) => ({
    partners: (await publishing.partnersOf(db.root, user.id)).map(({ username }) => username),
  }));

  router.handle(managerRoutes.add, async ({ visitor: { user }, body }) => {
    const { upload_ids, performers, attested, ...details } = body;
    const id = await db.transaction((tx) =>
      publishing.create(tx, user, { ...details, is_listed: true }, { upload_ids, performers }),
    );
    return { ...OK, id };
  });

  router.handle(managerRoutes.change, async ({ visitor: { user }, params, body }) => {
    const { name, description, tags } = body;
    await moderation.screenText(db.root, { name, description, tags });
    await db.transaction(async (tx) => {
      // Files before their item, as review locks them in that order.
      await tx
        .updateTable('uploads')
        .set({ caption: captionOf(body) })
        .where((file) => file.and({ use: 'media', ref: String(params.id), user_id: user.id }))
        .execute();
      await change(tx, user, params.id, body);
    });
    return OK;
  });

  router.handle(managerRoutes.remove, ({ visitor: { user }, params: { id } }) =>
    db.transaction(async (tx) => {
      await change(tx, user, id, { is_listed: false, withdrawn_at: clock.date() });
      // Those who only opened it while it was free have paid for nothing that they could keep.
      await tx
        .deleteFrom('media_purchases')
        .where((purchase) => purchase.and({ media_id: id, source: 'free', tokens: 0 }))
        .execute();
      const buyer = await tx
        .selectFrom('media_purchases')
        .select('user_id')
        .where('media_id', '=', id)
        .executeTakeFirst();
      if (buyer) return OK;
      for (const file of await uploads.filesOf(tx, 'media', [id]))
        await uploads.advance(tx, file.id, { type: 'upload.withdrawn' });
      return OK;
    }),
  );

  router.handle(managerRoutes.setShop, ({ visitor: { user }, body }) =>
    db.transaction(async (tx) => {
      await tx
        .insertInto('media_shops')
        .values({ user_id: user.id, ...body })
        .onConflict((same) => same.column('user_id').doUpdateSet(body))
        .execute();
      await publishing.announce(tx, user);
      return OK;
    }),
  );
}
