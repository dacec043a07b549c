import * as z from 'zod/mini';
import { event } from '../event.ts';
import { inbox, messageText, privateMessage } from './records.ts';

/** `username` is always the other person. */
const other = z.object({ username: z.string() });
const counted = z.extend(other, { pmUnreadCount: z.number() });
const delivered = z.extend(counted, privateMessage.shape);

/** Each goes to every tab of one user, on the lobby socket. */
export const inboxEvents = {
  message: event('v3.pm.message', 'A private message, to or from the user.', delivered),
  toFans: event('v3.fans.direct_message', 'A model’s message to all their fans.', delivered),
  toFollowers: event(
    'v3.xfollow.direct_message',
    'A model’s message to all their followers.',
    delivered,
  ),
  opened: event('v3.pm.new', 'A conversation was opened.', other),
  read: event('v3.pm.read', 'The user has read a conversation.', counted),
  closed: event('v3.pm.close', 'The user has put a conversation away.', counted),
  deleted: event(
    'v3.pm.delete',
    'Messages are gone from the user’s side of a conversation.',
    counted,
  ),
  list: event('v3.pm.list', 'The whole inbox, when asked for.', inbox),
};

export const friendEvents = {
  request: event('v3.user_friend.request', 'A friend request was sent or received.', other),
  accepted: event('v3.user_friend.accepted', 'Two users are now friends.', other),
  deleted: event('v3.user_friend.deleted', 'A friendship or a request has ended.', other),
  status: event(
    'v3.user_friend.status_update',
    'A friend came online or left.',
    z.extend(other, { isOnline: z.boolean() }),
  ),
};

/** What a client may say on the lobby socket. Each has a twin among the routes. */
export const inboxRequests = {
  message: event(
    'v3.pm.message',
    'Sends a private message.',
    z.extend(other, { message: messageText }),
  ),
  open: event('v3.pm.new', 'Opens a conversation.', other),
  read: event('v3.pm.read', 'Marks a conversation as read.', other),
  close: event('v3.pm.close', 'Puts a conversation away, and keeps its messages.', other),
  delete: event('v3.pm.delete', 'Deletes the caller’s side of a conversation.', other),
  list: event('v3.pm.list', 'Asks for the whole inbox.', z.object({})),
};
