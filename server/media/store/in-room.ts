import { MEDIA_TYPES } from '#protocol/media/rules.ts';
import type { Reader } from '#server/platform/db/database.ts';
import { bundleOf, shopOf } from './shop.ts';
import type { Store } from './store.ts';

/** Fills in the parts of a room's record that tell of the model's media. */
export function showInRoom({ room }: Store): void {
  const listed = (db: Reader, modelId: number) =>
    db
      .selectFrom('media')
      .select(['id', 'type_id', 'token_price', 'published_at', 'fanclub_access_level'])
      .where((row) => row.and({ user_id: modelId, is_listed: true }))
      .where('item_count', '>', 0)
      .orderBy('published_at', 'desc')
      .$narrowType<{ published_at: Date }>()
      .execute();

  room.extendRecord(async (db, _visitor, model) => {
    const items = await listed(db, model.id);
    const hasFreeVideo = items.some(
      (item) => item.type_id === MEDIA_TYPES.videos && item.token_price === 0,
    );
    return {
      user: { showPornProfileLink: hasFreeVideo },
      userMediaList: items.map(({ id, published_at }) => ({
        id,
        created_at: published_at.toISOString(),
      })),
    };
  });

  room.extendSettings(async (db, model) => {
    const items = await listed(db, model.id);
    const shop = await shopOf(db, model.id);
    const prices = items.map(({ token_price }) => token_price).filter(Boolean);
    return {
      sellAllMedia: { isEnabled: shop.sells_all, priceInToken: bundleOf(shop, prices)?.price ?? 0 },
      fanclub: { mediaList: items.filter((item) => item.fanclub_access_level).map(({ id }) => id) },
    };
  });
}
