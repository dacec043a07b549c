import { sql, type RawBuilder } from 'kysely';
import { DEFAULT_SETTINGS, type SettingName } from '#protocol/account/settings.ts';
import { OK } from '#protocol/schemas.ts';
import { DEFAULT_PRICES, type ShowPrices } from '#protocol/shows/prices.ts';
import { showRoutes } from '#protocol/shows/routes.ts';
import type { ShowFacts } from '#protocol/shows/rules.ts';
import { settingsOf, type User } from '#server/account/index.ts';
import type { Reader, Tx } from '#server/platform/db/database.ts';
import { inRoom, type ShowParts } from './parts.ts';
import { showsSettings } from './settings.ts';

export async function pricesOf(db: Reader, model: User): Promise<ShowPrices> {
  const row = await db
    .selectFrom('show_prices')
    .select('prices')
    .where('model_id', '=', model.id)
    .executeTakeFirst();
  const { private_cost, spy_cost, cam2cam } = settingsOf(model);
  return {
    ...{ ...DEFAULT_PRICES, ...row?.prices, sharecam_in_private: cam2cam === '1' },
    ...{ private_cost: Number(private_cost), spy_cost: Number(spy_cost) },
  };
}

/** One of {@link pricesOf} as text, for a query on the table `users`. */
export const priceSql = (name: keyof typeof DEFAULT_PRICES): RawBuilder<string> =>
  sql`coalesce((select prices->>${sql.lit(name)} from show_prices where model_id = users.id),
    ${sql.lit(String(DEFAULT_PRICES[name]))})`;

export const settingSql = (name: SettingName): RawBuilder<string> =>
  sql`coalesce(users.settings->>${sql.lit(name)}, ${sql.lit(DEFAULT_SETTINGS[name])})`;

export interface Prices {
  /** What the room offers, as its viewers see it. */
  offerOf: (prices: ShowPrices) => ShowFacts['userSetting'];
  setPrices: (tx: Tx, model: User, change: Partial<ShowPrices>) => Promise<ShowPrices>;
}

export function createPrices(parts: ShowParts): Prices {
  const { platform, account, room } = parts;
  const { keepsMinimum } = platform.settings(showsSettings);

  const offerOf: Prices['offerOf'] = (prices) => ({
    private: {
      isEnabled: prices.private_enabled,
      pricePerMinuteInToken: prices.private_cost,
      exclusivePricePerMinuteInToken: prices.exclusive_cost,
      isRecordingEnabled: prices.private_recording_enabled,
      isPreTipEnabled: prices.pre_tip_enabled,
      preTipCost: prices.pre_tip_enabled ? prices.pre_tip : 0,
      isExclusiveEnabled: prices.exclusive_enabled,
      isWatchPornTogetherEnabled: prices.watch_together_enabled,
      privateMinimumDuration: prices.minimum_minutes,
      minimumTokenToStart: prices.minimum_tokens,
      discountPercent: prices.discount_percent,
      discountMinutes: prices.discount_minutes,
      keepsMinimum,
    },
    spy: {
      isEnabled: prices.spy_enabled,
      pricePerMinuteInToken: prices.spy_cost,
      startupTipInToken: prices.spy_startup_tip_enabled ? prices.spy_startup_tip : 0,
    },
    tipSplit: { isEnabled: prices.split_enabled },
  });

  room.extendSettings(
    async (db, model) => {
      const prices = await pricesOf(db, model);
      return {
        ...offerOf(prices),
        sharecam: {
          isAllowedInPrivate: prices.sharecam_in_private,
          isAllowedInPublic: prices.sharecam_in_public,
          pricePerMinuteInPublicInToken: prices.sharecam_cost,
        },
        public_recording: {
          isEnabled: prices.public_recording_enabled,
          pricePerMinuteInToken: prices.public_recording_cost,
        },
      };
    },
    ['private_cost', 'spy_cost', 'cam2cam'],
  );

  const setPrices: Prices['setPrices'] = async (tx, model, change) => {
    const { private_cost, spy_cost, sharecam_in_private, ...prices } = {
      ...(await pricesOf(tx, model)),
      ...change,
    };
    const row = { model_id: model.id, prices: JSON.stringify(prices) };
    await tx
      .insertInto('show_prices')
      .values(row)
      .onConflict((conflict) => conflict.column('model_id').doUpdateSet(row))
      .execute();
    // This also tells the room.
    const changed = await account.updateSettings(tx, model.id, {
      ...{ private_cost: String(private_cost), spy_cost: String(spy_cost) },
      cam2cam: sharecam_in_private ? '1' : '0',
    });
    return pricesOf(tx, changed);
  };

  account.router.handle(showRoutes.setPrices, async ({ visitor, body }) => ({
    ...OK,
    prices: await inRoom(parts, visitor.user.id, (tx, model) => setPrices(tx, model, body)),
  }));

  return { offerOf, setPrices };
}
