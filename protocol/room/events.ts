import * as z from 'zod/mini';
import { event } from '../event.ts';
import { timestamp } from '../schemas.ts';
import { tipEvents } from '../tips/events.ts';
import { chatLine, chatPermission, chatUser, modelSettings, noticeKind } from './records.ts';
import { roomStatus } from './status.ts';

const place = { seq: z.number() };

/**
 * What the server says on a room socket. After `v3.authorize.success` comes either everything that
 * was missed, or a snapshot: `history`, `update`, `subject` and `modelSettings`. Then, in both
 * cases, `v3.authorize.caught_up`, `permission` and `userCount`.
 */
export const roomEvents = {
  message: event('v3.chat.message', "A chat line, with its sender's record.", chatLine),
  accepted: event(
    'v3.chat.accepted',
    'To the sender of a line that had a `client_id`: it is stored. A refusal comes as `v3.error`.',
    z.object({ client_id: z.string() }),
  ),
  history: event(
    'v3.chat.history',
    'The latest lines and tips, oldest first. Merge them by `seq`; they replace what was shown.',
    z.object({
      messages: z.array(z.extend(chatLine, place)),
      tips: z.array(z.extend(tipEvents.received.payload, place)),
    }),
  ),
  permission: event(
    'v3.chat.permission',
    'Whether this visitor may write, on joining and whenever that changes.',
    chatPermission,
  ),
  subject: event(
    'v3.chat.subject',
    "The room's subject. An empty colour is the theme's own.",
    z.object({ subject: z.string(), subject_color: z.string() }),
  ),
  notice: event(
    'v3.chat.notice',
    'A line from the site or from a room app. It is not part of the history.',
    z.object({ id: z.string(), type: noticeKind, message: z.string(), created_at: timestamp }),
  ),
  update: event(
    'v3.chat.update',
    "The room's status or video changed. `id` is the model's.",
    z.object({
      id: z.number(),
      status: roomStatus,
      origin_server: z.nullable(z.string()),
      module_ids: z.array(z.number()),
      app_ids: z.array(z.number()),
      cam2cam: z.boolean(),
      thumb_small: z.nullable(z.string()),
      /** Null unless the room is online. A new name needs a new play token. */
      stream_name: z.nullable(z.string()),
    }),
  ),
  modelSettings: event('v3.chat.model_settings', "The room's whole `userSetting`.", modelSettings),
  userList: event(
    'v3.chat.user_list',
    'Answers `v3.chat.userlist.start`. `count` includes guests, who are not listed, and neither has the model.',
    z.object({ count: z.number(), users: z.array(chatUser) }),
  ),
  userJoined: event(
    'v3.chat.user_joined',
    'To those who follow the list: a member came in, or their record changed.',
    z.object({ user: chatUser }),
  ),
  userLeft: event(
    'v3.chat.user_left',
    'To those who follow the list: a member has left.',
    z.object({ room: z.string(), user: chatUser }),
  ),
  userCount: event(
    'v3.chat.user_count',
    'How many people are watching. Several tabs of one person count once.',
    z.object({ user_count: z.number() }),
  ),
};

/** What a client may say on a room socket. */
export const roomRequests = {
  message: event(
    'v3.chat.message',
    'Says a line. Sent again with the same `client_id`, it is accepted again and not doubled.',
    z.object({
      message: z.string(),
      /** Random, and new for each line. */
      client_id: z.optional(z.string().check(z.minLength(1), z.maxLength(64))),
    }),
  ),
  startUserList: event('v3.chat.userlist.start', 'Starts following the user list.', z.object({})),
  stopUserList: event('v3.chat.userlist.stop', 'Stops following the user list.', z.object({})),
};
