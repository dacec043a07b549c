import { sql } from 'kysely';
import type { ListingPage } from '#protocol/browse/routes.ts';
import type { RoomStatus } from '#protocol/room/status.ts';
import type { VideoStatus } from '#protocol/stream/video.ts';
import type { Access } from '#server/access/index.ts';
import { fileUrl, type Visitor } from '#server/account/index.ts';
import type { Platform } from '#server/platform/index.ts';
import type { Room } from '#server/room/index.ts';
import type { Stream } from '#server/stream/index.ts';
import type { Tips } from '#server/tips/index.ts';

export interface ListingParts {
  platform: Platform;
  access: Access;
  stream: Stream;
  room: Room;
  tips: Tips;
}

export type ListRooms = (
  visitor: Visitor,
  request: { page: number; perPage: number; hiddenGenders: string[] },
) => Promise<ListingPage>;

const isLive = sql<boolean>`coalesce(transmissions.status in ('online', 'reconnecting'), false)`;

function roomStatusOf(row: { status: VideoStatus | null; is_model_present: boolean }): RoomStatus {
  if (row.status === 'online' || row.status === 'reconnecting') return row.status;
  return row.status === 'starting' || row.is_model_present ? 'connected' : 'offline';
}

/** Two queries, whatever the page's size. */
export function createListing({
  platform: { db },
  access,
  stream,
  room,
  tips,
}: ListingParts): ListRooms {
  return async (visitor, { page, perPage, hiddenGenders }) => {
    const listed = db.root
      .selectFrom('users')
      .leftJoin('transmissions', 'transmissions.model_id', 'users.id')
      .where(access.listable(visitor))
      .where(sql<boolean>`(users.gender is null or users.gender <> all(${hiddenGenders}::text[]))`);

    const [rows, counts] = await Promise.all([
      listed
        .select(['users.id', 'users.username', 'users.display_name', 'users.gender', 'users.tags'])
        .select(['users.avatar_file', 'users.offline_picture_file'])
        .select([
          'transmissions.status',
          'transmissions.stream_name',
          'transmissions.last_online_at',
        ])
        .select([
          room.sql.viewers.as('viewers'),
          room.sql.subject.as('subject'),
          isLive.as('is_live'),
          room.sql.isModelPresent.as('is_model_present'),
        ])
        .orderBy('is_live', 'desc')
        .orderBy(sql`case when ${isLive} then ${room.sql.viewers} end`, 'desc')
        .orderBy(sql`case when ${isLive} then ${tips.sql.tippedLastHour()} end`, 'desc')
        .orderBy(sql`case when not ${isLive} then transmissions.last_online_at end desc nulls last`)
        // Equal rooms keep one order, so that paging neither repeats nor skips them.
        .orderBy('users.id')
        .limit(perPage)
        .offset((page - 1) * perPage)
        .execute(),
      listed.select(sql<number>`count(*)::int`.as('totalCount')).executeTakeFirstOrThrow(),
    ]);

    // Fetching a picture asks the access function again, with every rule.
    const seesPictures = !access.needsAgeCheck(visitor);
    const userList = rows.map((row) => {
      const maySee = seesPictures || row.id === visitor.user?.id;
      return {
        id: row.id,
        username: row.username,
        displayName: row.display_name,
        gender: row.gender,
        status: roomStatusOf(row),
        subjectText: row.subject,
        viewers: row.viewers,
        tagList: row.tags,
        lastOnlineAt: row.last_online_at?.toISOString() ?? null,
        avatarUrl: fileUrl(row.avatar_file),
        thumbUrl: maySee ? stream.thumbnailUrl(row) : null,
        offlinePictureUrl: maySee ? fileUrl(row.offline_picture_file) : null,
      };
    });
    return { userList, ...counts, perPageCount: perPage };
  };
}
