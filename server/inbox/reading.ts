import { sql } from 'kysely';
import { MESSAGES_PER_PAGE, type Inbox } from '#protocol/inbox/records.ts';
import type { Thread } from '#protocol/inbox/routes.ts';
import { OK } from '#protocol/schemas.ts';
import { settingsOf, type Member } from '#server/account/index.ts';
import { inboxSettings, type InboxParts } from './parts.ts';
import {
  between,
  CONTACT_COLUMNS,
  contactOf,
  findOther,
  reachable,
  relationOf,
  whyNotWrite,
} from './people.ts';
import { isOnlineSql } from './presence.ts';

const PREVIEW_LENGTH = 100;
const namesOf = (people: { username: string }[]): string[] => people.map((one) => one.username);

export async function readInbox({ platform, access }: InboxParts, member: Member): Promise<Inbox> {
  const { db, clock } = platform;
  const { friends: friendLimit, conversations } = platform.settings(inboxSettings);
  const { id } = member.user;

  const sides = await db.root
    .selectFrom('conversations')
    .innerJoin('users', 'users.id', 'other_id')
    .select([...CONTACT_COLUMNS, 'unread', 'updated_at'])
    .select(
      sql<string | null>`(
        select left(text, ${PREVIEW_LENGTH}) from private_messages
        where ${between(id, sql.ref('other_id'))} and id > cleared_through and not is_removed
        order by id desc limit 1)`.as('last'),
    )
    .where('user_id', '=', id)
    .where('is_open', '=', true)
    .where(reachable(access, member))
    .orderBy(sql`unread > 0`, 'desc')
    .orderBy('updated_at', 'desc')
    .limit(conversations)
    .execute();
  const chats = sides.map((side) => ({
    ...contactOf(side),
    read: side.unread === 0,
    unreadCount: side.unread,
    lastMessage: side.last ?? '',
    timestamp: side.updated_at.toISOString(),
  }));

  const friends = await db.root
    .selectFrom('friendships')
    .innerJoin('users', 'users.id', 'other_id')
    .select([...CONTACT_COLUMNS, 'status', isOnlineSql(clock.date()).as('isOnline')])
    .where('user_id', '=', id)
    .where(reachable(access, member))
    .orderBy(sql`status = 'TO_CONFIRM'`)
    .orderBy(sql`lower(username)`)
    .limit(2 * friendLimit)
    .execute();
  const friendList = friends.map(({ status, isOnline, ...user }) => ({
    ...contactOf(user),
    status,
    isOnline: isOnline && status === 'CONFIRMED',
  }));

  const blocked = await db.root
    .selectFrom('user_blocks')
    .innerJoin('users', 'users.id', 'blocked_id')
    .select(CONTACT_COLUMNS)
    .where('user_id', '=', id)
    .orderBy(sql`lower(username)`)
    .execute();

  return {
    ...{ chats, friendList },
    openRoomList: namesOf(chats),
    unreadRoomList: namesOf(chats.filter(({ read }) => !read)),
    onlineFriendList: namesOf(friendList.filter(({ isOnline }) => isOnline)),
    friendRequestList: namesOf(friendList.filter(({ status }) => status === 'TO_CONFIRM')),
    blockedList: blocked.map(contactOf),
    limits: { friends: friendLimit, conversations },
  };
}

export async function readThread(
  parts: InboxParts,
  member: Member,
  username: string,
  before?: number,
): Promise<Thread> {
  const db = parts.platform.db.root;
  const { id } = member.user;
  const other = await findOther(parts, db, member, username);
  const rows = await db
    .selectFrom('private_messages')
    .selectAll()
    .where(between(id, other.id))
    .where('is_removed', '=', false)
    .where('id', '<', before ?? Number.MAX_SAFE_INTEGER)
    .where(
      sql<boolean>`id > coalesce((
        select cleared_through from conversations where user_id = ${id} and other_id = ${other.id}), 0)`,
    )
    .orderBy('id', 'desc')
    .limit(MESSAGES_PER_PAGE + 1)
    .execute();
  const relation = await relationOf(db, id, other.id);
  return {
    ...OK,
    contact: contactOf(other),
    messages: rows
      .slice(0, MESSAGES_PER_PAGE)
      .reverse()
      .map((row) => ({
        id: row.id,
        isOwn: row.sender_id === id,
        message: row.text,
        sentTo: row.sent_to,
        created_at: row.created_at.toISOString(),
      })),
    hasOlder: rows.length > MESSAGES_PER_PAGE,
    refusal: (await whyNotWrite(parts, db, { member, other, relation }))?.toJSON() ?? null,
    friendStatus: relation.friendStatus,
    pmAllow: relation.isBlocked ? 'none' : settingsOf(other).pm_allow,
    isBlocked: relation.blocks,
  };
}
