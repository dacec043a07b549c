import type { ShopSettings } from '#protocol/media/manager-routes.ts';
import type { Bundle, MediaItem } from '#protocol/media/records.ts';
import { BUY_ALL_MINIMUM } from '#protocol/media/rules.ts';
import type { Reader } from '#server/platform/db/database.ts';

const NEW_SHOP: ShopSettings = { sells_all: false, sell_all_percent_off: 0, is_watermarked: false };

export async function shopOf(db: Reader, modelId: number): Promise<ShopSettings> {
  const shop = await db
    .selectFrom('media_shops')
    .select(['sells_all', 'sell_all_percent_off', 'is_watermarked'])
    .where('user_id', '=', modelId)
    .executeTakeFirst();
  return shop ?? NEW_SHOP;
}

export const isUnbought = (item: MediaItem): boolean =>
  item.access_type === 'preview' && item.token_price > 0;

/** Null unless the model sells everything at once, and there are enough prices to add up. */
export function bundleOf(shop: ShopSettings, prices: number[]): Bundle | null {
  if (!shop.sells_all || prices.length < BUY_ALL_MINIMUM) return null;
  const separately = prices.reduce((sum, price) => sum + price, 0);
  const price = Math.max(1, Math.floor((separately * (100 - shop.sell_all_percent_off)) / 100));
  return { count: prices.length, price, separately };
}
