import { sql, type RawBuilder } from 'kysely';
import { LRUCache } from 'lru-cache';
import type { ListedRoom } from '#protocol/browse/routes.ts';
import { fileUrl, type Visitor } from '#server/account/index.ts';
import { SECOND } from '#server/platform/clock.ts';
import type { BrowseParts } from '../parts.ts';
import * as facts from './facts.ts';

/** Above this, a count is kept for a moment rather than made for every page. */
export const MANY_ROOMS = 500;
const COUNT_KEPT_MS = 10 * SECOND;

/** Which rooms a list has, and in what order. Ties, and lists with no order, go by rank. */
export interface Selection {
  where: facts.Condition[];
  scores?: facts.Scores;
  order?: RawBuilder<unknown>[];
  /** Where a leaderboard ends. */
  most?: number;
}

export interface Rooms {
  /** One query. */
  page: (
    visitor: Visitor,
    selection: Selection,
    limit: number,
    offset?: number,
  ) => Promise<ListedRoom[]>;
  /** At most one query. Lists with the same `key` must hold the same rooms for one place. */
  count: (visitor: Visitor, selection: Selection, key: string) => Promise<number>;
  /** The `from` and `where` of a query on the rooms that this visitor may see. */
  source: (visitor: Visitor, selection: Selection) => RawBuilder<unknown>;
}

interface Row extends Omit<ListedRoom, 'lastOnlineAt' | 'flagList' | 'prices'> {
  last_online_at: Date | null;
  stream_name: string | null;
  avatar_file: string | null;
  offline_picture_file: string | null;
  flags: Record<string, boolean | null>;
  prices: ListedRoom['prices'];
}

/** What decides which rooms a visitor may see, apart from their own room and bans. */
export const audienceOf = ({ user, place, domain }: Visitor): string =>
  JSON.stringify([place, domain, user?.roles ?? [], user?.suspended_until ?? null]);

/** The one query builder behind every list of rooms. */
export function createRooms({ platform, access, stream, room, shows }: BrowseParts): Rooms {
  const { db, clock } = platform;
  const largeCounts = new LRUCache<string, number>({ max: 5000, ttl: COUNT_KEPT_MS });

  const source: Rooms['source'] = (visitor, { where, scores }) => sql`
    from listings join users on users.id = listings.model_id
    ${scores ? sql`join (${scores}) scores on scores.model_id = users.id` : sql``}
    where ${access.listable(visitor)} and ${facts.allOf(where)}`;

  const columns = (): RawBuilder<unknown> => sql`
    users.id, users.username, users.display_name as "displayName", users.gender,
    users.tags as "tagList", users.avatar_file, users.offline_picture_file,
    listings.viewers, transmissions.stream_name, transmissions.last_online_at,
    ${room.sql.status} as status, ${room.sql.subject} as "subjectText", ${shows.sql.rating} as rating,
    json_build_object(
      'private', ${shows.sql.privatePrice}, 'spy', ${shows.sql.spyPrice},
      'ticket', ${shows.sql.ticketPrice}) as prices,
    json_build_object(
      'new', ${facts.isNew(clock)}, 'cam2cam', ${shows.sql.allowsCam2cam},
      'toy', ${facts.has(facts.controlRate)}, 'versus', ${facts.isInVersus},
      'voyeur', ${facts.has(facts.voyeurPlace)}) as flags`;

  return {
    source,
    async page(visitor, selection, limit, offset = 0) {
      const { scores, order = [], most = Infinity } = selection;
      const by = [...(scores ? [sql`scores.score desc`] : []), ...order, sql`listings.rank`];
      const { rows } = await sql<Row>`
        select ${columns()}
        from unnest(array(
          select users.id ${source(visitor, selection)} order by ${sql.join(by)}
          limit ${Math.max(0, Math.min(limit, most - offset))} offset ${offset}
        )) with ordinality page (id, place)
        join users using (id) join listings on listings.model_id = users.id
        left join transmissions on transmissions.model_id = users.id
        order by page.place`.execute(db.root);

      // Fetching a picture asks the access function again, with every rule.
      const { hasPictures, listsLivePictures } = access.scopeOf(visitor);
      const seesPictures = hasPictures && !access.needsAgeCheck(visitor);
      return rows.map((row, index) => {
        const { avatar_file, offline_picture_file, stream_name, last_online_at, flags, ...fields } =
          row;
        const maySee = seesPictures || row.id === visitor.user?.id;
        const isStill = !maySee || !listsLivePictures;
        return {
          ...fields,
          position: offset + index + 1,
          flagList: Object.keys(flags).filter((flag) => flags[flag]),
          lastOnlineAt: last_online_at?.toISOString() ?? null,
          avatarUrl: fileUrl(avatar_file),
          thumbUrl: isStill ? null : stream.thumbnailUrl({ status: row.status, stream_name }),
          isStill: isStill || undefined,
          offlinePictureUrl: maySee ? fileUrl(offline_picture_file) : null,
        };
      });
    },
    async count(visitor, selection, list) {
      const key = audienceOf(visitor) + list;
      const known = largeCounts.get(key);
      if (known !== undefined) return known;
      const { rows } = await sql<{ count: number }>`
        select count(*) ${source(visitor, selection)}`.execute(db.root);
      const count = Math.min(rows[0]?.count ?? 0, selection.most ?? Infinity);
      if (count > MANY_ROOMS) largeCounts.set(key, count);
      return count;
    },
  };
}
