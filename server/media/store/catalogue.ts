import { sql, type RawBuilder, type SelectQueryBuilder } from 'kysely';
import { discounted, reaches } from '#protocol/fanclubs/rules.ts';
import type { AccessType, MediaItem, Seller } from '#protocol/media/records.ts';
import { MEDIA_TYPES, SELLER_CLOSED, type MediaSort } from '#protocol/media/rules.ts';
import { mayBroadcast } from '#server/access/index.ts';
import { fileUrl, type User, type Visitor } from '#server/account/index.ts';
import { levelsOf } from '#server/fanclubs/index.ts';
import type { Reader } from '#server/platform/db/database.ts';
import type { Tables } from '#server/platform/db/tables.ts';
import type { MediaParts } from '../parts.ts';
import type { MediaRow } from '../tables.ts';
import { openAddress } from '../uploads/addresses.ts';

/** Items, joined with their sellers. */
export type MediaQuery = SelectQueryBuilder<Tables, 'media' | 'users', object>;

export interface Catalogue {
  /** What is on sale to this visitor. */
  onSale: (db: Reader, visitor: Visitor) => MediaQuery;
  /** The one place that decides who can open an item and what they would pay for it. */
  describe: (db: Reader, visitor: Visitor, rows: MediaRow[]) => Promise<MediaItem[]>;
  list: (db: Reader, visitor: Visitor, query: MediaQuery) => Promise<MediaItem[]>;
}

export const withSellers = (db: Reader): MediaQuery =>
  db.selectFrom('media').innerJoin('users', 'users.id', 'media.user_id');

export const findMedia = (db: Reader, id: number): Promise<MediaRow | undefined> =>
  db.selectFrom('media').selectAll().where('id', '=', id).executeTakeFirst();

export async function countOf(query: MediaQuery): Promise<number> {
  const counted = query.clearOrderBy().select(sql<number>`count(*)`.as('count'));
  return (await counted.executeTakeFirstOrThrow()).count;
}

const ORDERS: Record<MediaSort, RawBuilder<unknown>> = {
  newest: sql`media.published_at desc`,
  popular: sql`media.takers desc`,
  cheapest: sql`media.token_price`,
  longest: sql`media.duration desc, media.item_count desc`,
};

export const sorted = (query: MediaQuery, by: MediaSort): MediaQuery =>
  query.orderBy(ORDERS[by]).orderBy('media.id', 'desc');

/** Every word of the term must be in the item's words or its seller's name. */
export function matching(query: MediaQuery, by: { term?: string; tag?: string }): MediaQuery {
  const words = by.term?.toLowerCase().match(/\S+/g) ?? [];
  const text = sql`lower(concat_ws(' ', media.name, media.description, users.username,
    users.display_name, array_to_string(media.tags, ' ')))`;
  return words
    .reduce((some, word) => some.where(sql<boolean>`strpos(${text}, ${word}) > 0`), query)
    .$if(!!by.tag, (some) => some.where(sql<boolean>`${by.tag?.toLowerCase()} = any(media.tags)`));
}

/** It ends in the id, so that it is unique and a link survives a new name. */
export function slugOf({ name, id }: MediaRow): string {
  const plain = name.normalize('NFKD').replace(/\p{Mark}/gu, '');
  return [...(plain.toLowerCase().match(/[a-z\d]+/g) ?? ['media']).slice(0, 10), id].join('-');
}

export const describeSeller = (model: User): Seller => ({
  id: model.id,
  username: model.username,
  usernameSeo: model.username.toLowerCase(),
  slug: model.username.toLowerCase(),
  displayName: model.display_name,
  avatarUrl: fileUrl(model.avatar_file),
});

/** A paid set shows a blurred cover, since the thumbnail of a picture is the picture. */
export const isCoverClear = (row: MediaRow, access: AccessType): boolean =>
  access !== 'preview' ||
  row.type_id === MEDIA_TYPES.videos ||
  row.is_cover_clear ||
  (row.token_price === 0 && row.is_listed);

export const usersById = async (db: Reader, ids: number[]): Promise<Map<number, User>> => {
  const users = await db
    .selectFrom('users')
    .selectAll()
    .where('id', 'in', [0, ...ids])
    .execute();
  return new Map(users.map((user) => [user.id, user]));
};

export function createCatalogue({ platform: { clock }, access }: MediaParts): Catalogue {
  const describe: Catalogue['describe'] = async (db, visitor, rows) => {
    if (rows.length === 0) return [];
    const userId = visitor.user?.id;
    const sellers = await usersById(
      db,
      rows.map((row) => row.user_id),
    );
    const fandoms = userId ? await levelsOf(db, userId) : [];
    const purchases = userId
      ? await db
          .selectFrom('media_purchases')
          .select('media_id')
          .where('user_id', '=', userId)
          .where('is_withheld', '=', false)
          .where(
            'media_id',
            'in',
            rows.map(({ id }) => id),
          )
          .execute()
      : [];
    const bought = new Set(purchases.map(({ media_id }) => media_id));
    const seesPictures = !access.needsAgeCheck(visitor);

    return rows.flatMap((row) => {
      const seller = sellers.get(row.user_id);
      if (!seller) return [];
      const level = fandoms.find(({ modelId }) => modelId === seller.id)?.level;
      const needed = row.fanclub_access_level;
      const isFree = row.is_listed && row.token_price === 0 && (!!userId || row.is_free_no_auth);
      const isTheirs =
        seller.id === userId ||
        bought.has(row.id) ||
        (row.is_listed && needed !== null && reaches(level, needed));
      const access_type = isFree ? 'free' : isTheirs ? 'complete' : 'preview';
      const isVideo = row.type_id === MEDIA_TYPES.videos;
      const cover = seesPictures ? row.cover_id : null;
      const { id, user_id, name, description, tags, token_price, item_count, type_id } = row;
      const { duration, muted, fanclub_access_level, is_free_no_auth, is_exclusive } = row;
      return {
        ...{ id, user_id, name, description, tags, token_price, item_count, type_id },
        ...{ duration, muted, fanclub_access_level, is_free_no_auth, is_exclusive, access_type },
        username: seller.username,
        usernameSeo: seller.username.toLowerCase(),
        user_display_name: seller.display_name,
        user_status: mayBroadcast(seller, clock.now()) ? 1 : SELLER_CLOSED,
        slug: slugOf(row),
        thumbnail_url:
          cover && openAddress(cover, isCoverClear(row, access_type) ? 'thumb' : 'preview'),
        preview_url: cover && isVideo ? openAddress(cover, 'preview') : null,
        your_price: discounted(token_price, level),
        type_name: isVideo ? 'videos' : 'pictures',
        created_at: (row.published_at ?? row.created_at).toISOString(),
      };
    });
  };

  return {
    describe,
    onSale: (db, visitor) =>
      withSellers(db)
        .where('media.is_listed', '=', true)
        .where('media.item_count', '>', 0)
        .where(sql.lit(access.scopeOf(visitor).hasMedia))
        .where(access.listable(visitor)),
    list: async (db, visitor, query) =>
      describe(db, visitor, await query.selectAll('media').execute()),
  };
}
