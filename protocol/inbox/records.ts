import * as z from 'zod/mini';
import { timestamp } from '../schemas.ts';

export const MESSAGE_LENGTH = 2000;
export const MESSAGES_PER_PAGE = 50;
export const PM_ALLOW = ['all', 'fanclub', 'models', 'none'] as const;
export const INBOX_SORTS = ['timestamp', 'unread', 'username'] as const;
export type InboxSort = (typeof INBOX_SORTS)[number];

export const friendStatus = z.enum(['CONFIRMED', 'REQUESTED', 'TO_CONFIRM']);
export type FriendStatus = z.output<typeof friendStatus>;

export const contact = z.object({
  username: z.string(),
  displayName: z.string(),
  avatarUrl: z.nullable(z.string()),
  isModel: z.boolean(),
});
export type Contact = z.output<typeof contact>;

export const privateMessage = z.object({
  id: z.number(),
  isOwn: z.boolean(),
  message: z.string(),
  /** Set when a model wrote to many at once. */
  sentTo: z.nullable(z.enum(['fans', 'followers'])),
  created_at: timestamp,
});
export type PrivateMessage = z.output<typeof privateMessage>;

export const chat = z.extend(contact, {
  read: z.boolean(),
  unreadCount: z.number(),
  lastMessage: z.string(),
  timestamp,
});
export type Chat = z.output<typeof chat>;

export const friend = z.extend(contact, { status: friendStatus, isOnline: z.boolean() });
export type Friend = z.output<typeof friend>;

export const inbox = z.object({
  chats: z.array(chat),
  friendList: z.array(friend),
  /** These four are usernames. */
  openRoomList: z.array(z.string()),
  unreadRoomList: z.array(z.string()),
  onlineFriendList: z.array(z.string()),
  friendRequestList: z.array(z.string()),
  blockedList: z.array(contact),
  limits: z.object({ friends: z.number(), conversations: z.number() }),
});
export type Inbox = z.output<typeof inbox>;

export const messageText = z
  .string()
  .check(
    z.trim(),
    z.minLength(1, 'Write something first.'),
    z.maxLength(MESSAGE_LENGTH, `A message has at most ${MESSAGE_LENGTH} characters.`),
  );

export function sortChats(chats: Chat[], sort: InboxSort): Chat[] {
  const newestFirst = (a: Chat, b: Chat): number => b.timestamp.localeCompare(a.timestamp);
  const orders: Record<InboxSort, (a: Chat, b: Chat) => number> = {
    timestamp: newestFirst,
    unread: (a, b) => b.unreadCount - a.unreadCount || newestFirst(a, b),
    username: (a, b) => a.username.toLowerCase().localeCompare(b.username.toLowerCase()),
  };
  return [...chats].sort(orders[sort]);
}

export const canAddFriend = (pmAllow: string, status: FriendStatus | null): boolean =>
  pmAllow !== 'none' && status === null;
