import { sql, type RawBuilder } from 'kysely';
import { FAN_LEVELS } from '#protocol/fanclubs/rules.ts';
import type { MediaItem, Playlist } from '#protocol/media/records.ts';
import { mediaRefusals } from '#protocol/media/refusals.ts';
import { libraryRoutes } from '#protocol/media/routes.ts';
import { MEDIA_PAGE_SIZE, MEDIA_TYPES, type LibraryTab } from '#protocol/media/rules.ts';
import type { Member, Visitor } from '#server/account/index.ts';
import type { Reader } from '#server/platform/db/database.ts';
import { refusePlainly } from '../plain-refusal.ts';
import { countOf, matching, sorted, withSellers, type MediaQuery } from './catalogue.ts';
import type { Store } from './store.ts';

const MAX_PLAYLISTS = 100;

export interface Library {
  /** Published items that the visitor has bought, made, or can open as a fan or for nothing. */
  openable: (
    db: Reader,
    visitor: Visitor,
    query: (all: MediaQuery) => MediaQuery,
  ) => Promise<MediaItem[]>;
}

export function serveLibrary({
  platform: { db, clock },
  account,
  access,
  catalogue,
}: Store): Library {
  const { router } = account;

  const boughtAt = (userId: number): RawBuilder<Date | null> => sql<Date | null>`(
    select created_at from media_purchases where media_id = media.id and user_id = ${userId})`;

  const isOpenToFan = (
    userId: number,
  ): RawBuilder<boolean> => sql<boolean>`media.is_listed and exists (
    select from fan_memberships fan where fan.member_id = ${userId} and fan.model_id = media.user_id
      and array_position(${FAN_LEVELS}::text[], fan.level)
        >= array_position(${FAN_LEVELS}::text[], media.fanclub_access_level))`;

  /** A seller's leaving hides nothing from their buyers, but their blocks of places still do. */
  const published = (reader: Reader, visitor: Visitor): MediaQuery =>
    withSellers(reader)
      .where('media.item_count', '>', 0)
      .where(sql.lit(access.scopeOf(visitor).hasMedia))
      .where(
        sql<boolean>`(${access.listable(visitor)} or ${boughtAt(visitor.user?.id ?? 0)} is not null
          and (users.compliance_status <> 'approved' or users.suspended_until > ${clock.date()}))`,
      );

  function tabOf(visitor: Member, tab: LibraryTab): MediaQuery {
    const userId = visitor.user.id;
    const all = published(db.root, visitor);
    if (tab === 'fanclub') return sorted(all.where(isOpenToFan(userId)), 'newest');
    if (tab === 'playlists') {
      const listed = sql`select unnest(media_ids) from media_playlists where user_id = ${userId}`;
      return sorted(all.where(sql<boolean>`media.id in (${listed})`), 'newest');
    }
    return all
      .where(
        sql<boolean>`media.id in (select media_id from media_purchases
          where user_id = ${userId} and is_hidden = ${tab === 'hidden'})`,
      )
      .$if(tab !== 'hidden', (some) =>
        some.where('media.type_id', '=', MEDIA_TYPES[tab === 'videos' ? tab : 'pictures']),
      )
      .orderBy(boughtAt(userId), 'desc')
      .orderBy('media.id', 'desc');
  }

  const openable: Library['openable'] = (reader, visitor, query) => {
    const userId = visitor.user?.id ?? 0;
    const theirs = published(reader, visitor).where(
      sql<boolean>`(media.user_id = ${userId} or ${boughtAt(userId)} is not null
        or media.is_listed and media.token_price = 0 or ${isOpenToFan(userId)})`,
    );
    return catalogue.list(reader, visitor, query(theirs));
  };

  const playlistsOf = (userId: number): Promise<Playlist[]> =>
    db.root
      .selectFrom('media_playlists')
      .select(['id', 'name', 'media_ids'])
      .where('user_id', '=', userId)
      .orderBy('id')
      .execute();

  /** In the order given, without repeats and without what the member cannot open. */
  async function playable(visitor: Member, ids: number[]): Promise<number[]> {
    const items = await openable(db.root, visitor, (all) =>
      all.where('media.id', 'in', [0, ...ids]),
    );
    return [...new Set(ids)].filter((id) => items.some((item) => item.id === id));
  }

  router.handle(libraryRoutes.index, async ({ visitor, params: { tab, page }, query }) => {
    const chosen = matching(tabOf(visitor, tab), { term: query.filters });
    const onPage = chosen.limit(MEDIA_PAGE_SIZE).offset((page - 1) * MEDIA_PAGE_SIZE);
    return {
      items: await catalogue.list(db.root, visitor, onPage),
      total: await countOf(chosen),
      per_page: MEDIA_PAGE_SIZE,
    };
  });

  router.handle(libraryRoutes.playlists, async ({ visitor }) => {
    const items = await playlistsOf(visitor.user.id);
    const size = (tab: LibraryTab): Promise<number> => countOf(tabOf(visitor, tab));
    return {
      items,
      media: await catalogue.list(db.root, visitor, tabOf(visitor, 'playlists')),
      counts: {
        videos: await size('videos'),
        pictures: await size('pictures'),
        fanclub: await size('fanclub'),
        hidden: await size('hidden'),
        playlists: items.length,
      },
    };
  });

  for (const [route, is_hidden] of [
    [libraryRoutes.hide, true],
    [libraryRoutes.restore, false],
  ] as const) {
    router.handle(route, async ({ visitor, params }) => {
      const purchase = await db.root
        .updateTable('media_purchases')
        .set({ is_hidden })
        .where((row) => row.and({ user_id: visitor.user.id, media_id: params.id }))
        .returning('media_id')
        .executeTakeFirst();
      return purchase ? { status: true } : refusePlainly(mediaRefusals.media_not_found());
    });
  }

  router.handle(libraryRoutes.addPlaylist, async ({ visitor, body: { name, media_ids } }) => {
    if ((await playlistsOf(visitor.user.id)).length >= MAX_PLAYLISTS)
      throw mediaRefusals.too_many_playlists({ limit: MAX_PLAYLISTS });
    return db.root
      .insertInto('media_playlists')
      .values({ user_id: visitor.user.id, name, media_ids: await playable(visitor, media_ids) })
      .returningAll()
      .executeTakeFirstOrThrow();
  });

  router.handle(libraryRoutes.changePlaylist, async ({ visitor, params: { id }, body }) =>
    db.root
      .updateTable('media_playlists')
      .set({ name: body.name, media_ids: await playable(visitor, body.media_ids) })
      .where((row) => row.and({ id, user_id: visitor.user.id }))
      .returningAll()
      .executeTakeFirstOrThrow(() => mediaRefusals.playlist_not_found()),
  );

  router.handle(libraryRoutes.deletePlaylist, async ({ visitor, params: { id } }) => {
    await db.root
      .deleteFrom('media_playlists')
      .where((row) => row.and({ id, user_id: visitor.user.id }))
      .execute();
    return { status: true };
  });

  return { openable };
}
