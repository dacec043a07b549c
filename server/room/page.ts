import { sql } from 'kysely';
import { accessRefusals } from '#protocol/access/refusals.ts';
import { roomRoutes, type RoomRecord, type Suggestions } from '#protocol/room/routes.ts';
import { NO_SHOW_FIELDS } from '#protocol/shows/rules.ts';
import { fileUrl, type User, type Visitor } from '#server/account/index.ts';
import type { Chat, History } from './chat.ts';
import type { Extended } from './extensions.ts';
import type { RoomParts } from './parts.ts';
import { isListedFor, readMembers } from './presence-store.ts';
import { permissionIn, runsRoom, type Records } from './records.ts';
import { statusOf } from './status.ts';
import { readRoom } from './tables.ts';

const SUGGESTIONS = 8;

/** What is true of every member until friends, ratings, bans or fan clubs say otherwise. */
const PLAIN_VIEWER: RoomRecord['authUser'] = {
  friendStatus: null,
  rateToday: 'RATE_NO',
  recentSpend: 0,
  notify: { isEmailEnabled: false, isSmsEnabled: false, isWebEnabled: false },
  isBanned: false,
  fanclub: { membershipLevel: null },
};

function describeModel(model: User): Omit<RoomRecord['user'], 'status'> {
  const avatarUrl = fileUrl(model.avatar_file);
  return {
    id: model.id,
    username: model.username,
    displayName: model.display_name,
    gender: model.gender,
    avatarUrl,
    profilePictureUrl: avatarUrl,
    profilePictureThumbUrl: avatarUrl,
    offlinePictureUrl: fileUrl(model.offline_picture_file),
    // An account's staff roles are nobody else's business.
    roleList: [],
    tagListNew: model.tags,
    bio: model.bio,
    isVoyeur: false,
    showPornProfileLink: false,
    canChargeSpyStartupTip: false,
    streaming_partners: [],
    ratings: { avgTokenPerStreamingHour: null, private: null, ticketShow: null, user: null },
    follower: { countRecent: 0, countTotal: 0 },
  };
}

function listLines({ messages, tips }: History): RoomRecord['chatMessageList'] {
  return [...messages, ...tips]
    .sort((a, b) => a.seq - b.seq)
    .map((one) =>
      'message' in one
        ? {
            id: one.id,
            type: 'message',
            username: one.username,
            message: one.message,
            color: one.color ?? '',
            weight: 'normal',
          }
        : {
            id: one.id,
            type: 'tip',
            username: one.sender_name,
            message: one.comment,
            color: '',
            weight: 'bold',
            tokens: one.tokens,
          },
    );
}

/** The call that a room's page starts from. */
export function serveRoomPage(
  { platform, account, access, stream }: RoomParts,
  records: Records,
  chat: Chat,
  extended: Extended,
): void {
  const { db } = platform;

  async function suggestFor(visitor: Visitor, hiddenGenders: string[]): Promise<Suggestions> {
    const rows = await db.root
      .selectFrom('transmissions')
      .innerJoin('users', 'users.id', 'transmissions.model_id')
      .leftJoin('rooms', 'rooms.model_id', 'users.id')
      .select([
        'username',
        'display_name',
        'avatar_file',
        'status',
        'stream_name',
        'subject',
        'viewers',
      ])
      .where('status', '=', 'online')
      .where(access.listable(visitor))
      .where(sql<boolean>`coalesce(gender, '') <> all(${hiddenGenders}::text[])`)
      .orderBy(sql`coalesce(viewers, 0)`, 'desc')
      .orderBy('users.id')
      .limit(SUGGESTIONS)
      .execute();
    return rows.map((row) => ({
      username: row.username,
      displayName: row.display_name,
      avatarUrl: fileUrl(row.avatar_file),
      thumbUrl: access.scopeOf(visitor).listsLivePictures ? stream.thumbnailUrl(row) : null,
      subjectText: row.subject ?? '',
      viewers: row.viewers ?? 0,
    }));
  }

  async function describeChat(
    visitor: Visitor,
    model: User,
  ): Promise<Pick<RoomRecord, 'chatPermission' | 'chatUserList' | 'chatMessageList'>> {
    const denial = await access.denial(db.root, visitor, model, 'chat');
    if (denial)
      return { chatPermission: permissionIn(model, denial), chatUserList: {}, chatMessageList: [] };
    const { permissionOf } = await records.standings(db.root, model, [visitor]);
    const members = await readMembers(db.root, model.id);
    const listed = members.filter((user) => isListedFor(runsRoom(visitor, model), user));
    return {
      chatPermission: permissionOf(visitor),
      chatUserList: Object.fromEntries(listed.map((user) => [user.username, user])),
      chatMessageList: listLines(await chat.history(visitor, model.id)),
    };
  }

  account.router.handle(roomRoutes.load, async ({ visitor, params, query, request }) => {
    const model = await access
      .requireRoom(db.root, visitor, params.username, 'page')
      .catch(async (error: unknown) => {
        if (!accessRefusals.room_not_found.is(error)) throw error;
        const suggestions = await suggestFor(visitor, query['gender-hide']?.match(/\w+/g) ?? []);
        throw accessRefusals.room_not_found({ suggestions });
      });
    await access.arrive(visitor, model, { at: 'room', vidstop: query.vidstop });
    const room = await readRoom(db.root, model.id);
    const status = statusOf(await stream.statusOf(db.root, model.id), room);
    const transmission = await db.root
      .selectFrom('transmissions')
      .select('last_online_at')
      .where('model_id', '=', model.id)
      .executeTakeFirst();
    const denial = (await access.denial(db.root, visitor, model, 'video')) ?? null;
    return extended.fillRecord(db.root, visitor, model, {
      user: {
        ...describeModel(model),
        status,
        ...(!access.scopeOf(visitor).hasPictures && { offlinePictureUrl: null }),
      },
      chat: {
        status,
        subjectText: room.subject,
        subjectColor: room.subject_color,
        lastOnlineAt: transmission?.last_online_at?.toISOString() ?? null,
        moderatorUsernameList: [],
        silencedUsernameList: [],
        emoticonList: [],
        installedAppId: room.app_id ?? room.own_app_id,
        installedModuleIdList: room.module_ids,
        noticeText: '',
      },
      stream: await stream.recordFor(
        db.root,
        visitor,
        model,
        platform.originFor(request.headers.host),
      ),
      denial,
      koth: null,
      versus: null,
      versusTournament: null,
      scratchoff: null,
      ccVerification: { isRequired: false, billingProduct: null },
      ...NO_SHOW_FIELDS,
      userSetting: await extended.settingsOf(db.root, model),
      chatUserCount: room.viewers,
      authUser: visitor.user && PLAIN_VIEWER,
      ...(await describeChat(visitor, model)),
    });
  });
}
