import { orderRefusals } from '#protocol/orders/refusals.ts';
import { orderRoutes, type Offers } from '#protocol/orders/routes.ts';
import { SNAPCHAT_HANDLE, type SnapchatDuration } from '#protocol/orders/rules.ts';
import { phrase } from '#protocol/phrase.ts';
import { OK } from '#protocol/schemas.ts';
import { hasFlag, settingsOf, type User } from '#server/account/index.ts';
import type { Reader } from '#server/platform/db/database.ts';
import { orderSettings, type OrderParts } from './parts.ts';

export type OffersOf = (db: Reader, model: User) => Promise<Offers>;

const NOTHING_SET = {
  sells_custom: false,
  custom_price: 500,
  custom_minutes: 5,
  rating_price: 100,
};

/** What a model sells to order. */
export function serveOffers({ platform, account, access, room }: OrderParts): OffersOf {
  const { db } = platform;
  const { router } = account;
  const { holdDays, hasRatings } = platform.settings(orderSettings);
  /** With the section off, an admin can still let one model take requests in their own room. */
  const mayOfferRatings = (model: User): boolean => hasRatings || hasFlag(model, 'dickrating');

  const offersOf: OffersOf = async (reader, model) => {
    const settings = settingsOf(model);
    const stored = await reader
      .selectFrom('order_offers')
      .selectAll()
      .where('model_id', '=', model.id)
      .executeTakeFirst();
    const { sells_custom, custom_price, custom_minutes, rating_price } = stored ?? NOTHING_SET;
    return {
      sellCustomMedia: {
        isEnabled: sells_custom,
        priceInToken: custom_price,
        durationInMinute: custom_minutes,
      },
      snapchat: {
        isEnabled: settings.sell_snapchat === 'YES' && settings.sell_snapchat_username !== '',
        priceInToken: Number(settings.sell_snapchat_price),
        duration: settings.sell_snapchat_duration as SnapchatDuration,
      },
      dickratingMedia: {
        isEnabled: mayOfferRatings(model) && settings.is_dickrating_media_enabled === '1',
        priceInToken: rating_price,
      },
    };
  };

  room.extendSettings(offersOf, [
    'sell_snapchat',
    'sell_snapchat_username',
    'is_dickrating_media_enabled',
  ]);

  router.handle(orderRoutes.offers, async ({ visitor, params }) => ({
    ...(await offersOf(
      db.root,
      await access.requireRoom(db.root, visitor, params.username, 'page'),
    )),
    holdDays,
  }));

  router.handle(orderRoutes.ownOffers, async ({ visitor: { user } }) => ({
    ...(await offersOf(db.root, user)),
    snapchatUsername: settingsOf(user).sell_snapchat_username,
    mayOfferRatings: mayOfferRatings(user),
  }));

  router.handle(orderRoutes.setOffers, async ({ visitor: { user }, body }) => {
    const { sellCustomMedia: custom, snapchat, dickratingMedia: rating, snapchatUsername } = body;
    if ((snapchat.isEnabled || snapchatUsername) && !SNAPCHAT_HANDLE.test(snapchatUsername)) {
      const reason = phrase`Give the Snapchat username that buyers should add.`;
      throw orderRefusals.order_incomplete({ field: 'snapchatUsername', reason });
    }
    const stored = {
      sells_custom: custom.isEnabled,
      custom_price: custom.priceInToken,
      custom_minutes: custom.durationInMinute,
      rating_price: rating.priceInToken,
    };
    await db.transaction(async (tx) => {
      await tx
        .insertInto('order_offers')
        .values({ model_id: user.id, ...stored })
        .onConflict((same) => same.column('model_id').doUpdateSet(stored))
        .execute();
      await account.updateSettings(tx, user.id, {
        sell_snapchat: snapchat.isEnabled ? 'YES' : 'NO',
        sell_snapchat_price: String(snapchat.priceInToken),
        sell_snapchat_duration: snapchat.duration,
        sell_snapchat_username: snapchatUsername,
        is_dickrating_media_enabled: rating.isEnabled ? '1' : '0',
      });
    });
    return OK;
  });

  return offersOf;
}
