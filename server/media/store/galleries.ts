import { sql } from 'kysely';
import type { MediaItem } from '#protocol/media/records.ts';
import { mediaRefusals } from '#protocol/media/refusals.ts';
import { freeVideoRoutes, mediaRoutes } from '#protocol/media/routes.ts';
import { MEDIA_PAGE_SIZE, MEDIA_TYPES, type MediaSort } from '#protocol/media/rules.ts';
import type { ResponseOf } from '#protocol/route.ts';
import { shellRefusals } from '#protocol/shell/refusals.ts';
import { findUser, type Visitor } from '#server/account/index.ts';
import { DAY } from '#server/platform/clock.ts';
import type { Reader } from '#server/platform/db/database.ts';
import {
  countOf,
  describeSeller,
  matching,
  sorted,
  usersById,
  type MediaQuery,
} from './catalogue.ts';
import { bundleOf, isUnbought, shopOf } from './shop.ts';
import type { Store } from './store.ts';

const SHOWN_TAGS = 12;
const SELLERS_PER_PAGE = 12;
const ITEMS_PER_SELLER = 4;

/** Each model's most popular items among those of the query, by the model's id. */
export async function topItems(
  { catalogue }: Pick<Store, 'catalogue'>,
  db: Reader,
  visitor: Visitor,
  among: { query: MediaQuery; modelIds: number[]; each: number },
): Promise<Map<number, MediaItem[]>> {
  const ranked = among.query
    .where('media.user_id', 'in', [0, ...among.modelIds])
    .selectAll('media')
    .select(
      sql<number>`row_number() over (
        partition by media.user_id order by media.takers desc, media.id desc)`.as('place'),
    );
  const rows = await db
    .selectFrom(ranked.as('ranked'))
    .selectAll()
    .where('place', '<=', among.each)
    .orderBy('place')
    .execute();
  const items = await catalogue.describe(db, visitor, rows);
  return new Map(among.modelIds.map((id) => [id, items.filter(({ user_id }) => user_id === id)]));
}

/** The public lists: galleries, a model's page, top models, and free and exclusive videos. */
export function serveGalleries(store: Store): void {
  const { platform, account, access, moderation, catalogue, viewing } = store;
  const { router } = account;
  const db = platform.db.root;

  const ofType = (visitor: Visitor, type: keyof typeof MEDIA_TYPES): MediaQuery =>
    catalogue.onSale(db, visitor).where('media.type_id', '=', MEDIA_TYPES[type]);
  const freeVideos = (visitor: Visitor): MediaQuery =>
    ofType(visitor, 'videos').where('media.token_price', '=', 0);

  async function pageOf(
    visitor: Visitor,
    all: MediaQuery,
    { page, sort, term, tag }: { page: number; sort: MediaSort; term?: string; tag?: string },
  ): Promise<ResponseOf<typeof freeVideoRoutes.list>> {
    if (term || tag) await moderation.screenText(db, { q: term, tag });
    const chosen = sorted(matching(all, { term, tag }), sort);
    const onPage = chosen.limit(MEDIA_PAGE_SIZE).offset((page - 1) * MEDIA_PAGE_SIZE);
    const mediaList = await catalogue.list(db, visitor, onPage);
    if (page > 1 && mediaList.length === 0) throw shellRefusals.not_found();
    const tags = await db
      .selectFrom(all.select(sql<string>`unnest(media.tags)`.as('tag')).as('used'))
      .select('tag')
      .groupBy('tag')
      .orderBy(sql`count(*) desc, tag`)
      .limit(SHOWN_TAGS)
      .execute();
    return {
      ...{ mediaList, page, per_page: MEDIA_PAGE_SIZE },
      count_total: await countOf(chosen),
      tags: tags.map((row) => row.tag),
    };
  }

  /** Places are shown, and never how much anybody sold. */
  async function sellersOf(
    visitor: Visitor,
    query: MediaQuery,
    page: number,
    since?: Date,
  ): Promise<ResponseOf<typeof mediaRoutes.top>> {
    const score = since
      ? sql`sum((select count(*) from media_purchases
          where media_id = media.id and tokens > 0 and created_at >= ${since}))`
      : sql`sum(media.takers)`;
    const ranked = await query
      .select([
        'media.user_id',
        sql<number>`count(*)`.as('media_count'),
        sql<number>`count(*) over ()`.as('total'),
      ])
      .groupBy('media.user_id')
      .orderBy(sql`${score} desc, count(*) desc, media.user_id`)
      .limit(SELLERS_PER_PAGE)
      .offset((page - 1) * SELLERS_PER_PAGE)
      .execute();
    const modelIds = ranked.map(({ user_id }) => user_id);
    const users = await usersById(db, modelIds);
    const top = await topItems(store, db, visitor, { query, modelIds, each: ITEMS_PER_SELLER });
    const models = ranked.flatMap(({ user_id, media_count }) => {
      const model = users.get(user_id);
      return model
        ? { ...describeSeller(model), media_count, mediaList: top.get(user_id) ?? [] }
        : [];
    });
    return { models, page, per_page: SELLERS_PER_PAGE, count_total: ranked[0]?.total ?? 0 };
  }

  async function freeVideo(
    visitor: Visitor,
    id: number,
    perPage: number,
  ): Promise<ResponseOf<typeof freeVideoRoutes.byId>> {
    const isFree = (await countOf(freeVideos(visitor).where('media.id', '=', id))) > 0;
    const video = isFree ? await viewing.open(visitor, id) : undefined;
    const model = video && (await findUser(db, video.user_id));
    if (!video || !model) throw mediaRefusals.media_not_found();
    const others = freeVideos(visitor)
      .where('media.id', '<>', id)
      .orderBy(sql`media.user_id = ${model.id} desc, media.tags && ${video.tags}::text[] desc`);
    const related = await catalogue.list(db, visitor, sorted(others, 'popular').limit(perPage));
    return { video, model: describeSeller(model), related };
  }

  router.handle(mediaRoutes.get, async ({ visitor, params }) => {
    const media = (await viewing.open(visitor, params.id)) ?? null;
    return { result: media !== null, access_type: media?.access_type ?? null, media };
  });

  router.handle(mediaRoutes.ofModel, async ({ visitor, params }) => {
    const model = await access.requireRoom(db, visitor, params.username, 'page');
    const theirs = catalogue.onSale(db, visitor).where('media.user_id', '=', model.id);
    const mediaList = await catalogue.list(db, visitor, sorted(theirs, 'newest'));
    const prices = mediaList.filter(isUnbought).map((item) => item.your_price);
    const buyAll = bundleOf(await shopOf(db, model.id), prices);
    return { model: describeSeller(model), mediaList, buyAll };
  });

  router.handle(mediaRoutes.list, async ({ visitor, params, query: { page, sort_by, tag } }) => {
    const all = ofType(visitor, params.type.startsWith('video') ? 'videos' : 'pictures');
    const found = await pageOf(visitor, all, { page, sort: sort_by, tag });
    return { ...found, media: found.mediaList };
  });

  router.handle(mediaRoutes.topOfMonth, ({ visitor }) =>
    sellersOf(visitor, catalogue.onSale(db, visitor), 1, platform.clock.date(-30 * DAY)),
  );
  router.handle(mediaRoutes.top, ({ visitor, query }) =>
    sellersOf(visitor, catalogue.onSale(db, visitor), query.page, new Date(0)),
  );

  router.handle(freeVideoRoutes.list, ({ visitor, query: { o, p, tag, q } }) =>
    pageOf(visitor, freeVideos(visitor), { page: p, sort: o, tag, term: q }),
  );
  router.handle(freeVideoRoutes.models, ({ visitor, query }) =>
    sellersOf(visitor, freeVideos(visitor), query.p),
  );
  router.handle(freeVideoRoutes.ofModel, async ({ visitor, params, query }) => {
    const model = await access.requireRoom(db, visitor, params.username, 'page');
    const theirs = freeVideos(visitor).where('media.user_id', '=', model.id);
    const found = await pageOf(visitor, theirs, { page: query.p, sort: 'newest' });
    return { ...found, model: describeSeller(model) };
  });
  router.handle(freeVideoRoutes.bySlug, ({ visitor, params, query }) =>
    freeVideo(visitor, Number(/-(\d{1,15})$/.exec(params.slug)?.[1] ?? 0), query.perPage),
  );
  router.handle(freeVideoRoutes.byId, ({ visitor, params, query }) =>
    freeVideo(visitor, params.id, query.perPage),
  );
  router.handle(freeVideoRoutes.exclusive, ({ visitor, query: { page, sort_by, tag } }) => {
    const all = ofType(visitor, 'videos').where('media.is_exclusive', '=', true);
    return pageOf(visitor, all, { page, sort: sort_by, tag });
  });
}
