import type { Access } from '#server/access/index.ts';
import type { Account } from '#server/account/index.ts';
import type { Moderation } from '#server/moderation/index.ts';
import type { Notifications } from '#server/notifications/index.ts';
import type { Platform } from '#server/platform/index.ts';
import { rateSetting } from '#server/platform/limiter.ts';
import { defineSettings, kinds } from '#server/platform/settings.ts';
import type { Realtime } from '#server/realtime/index.ts';
import type { Room } from '#server/room/index.ts';

export const inboxSettings = defineSettings({
  friends: {
    env: 'FOOTLIGHT_FRIEND_LIMIT',
    about: 'How many friends and sent requests one account may have.',
    schema: kinds.integer(1, 5000),
    default: '250',
  },
  conversations: {
    env: 'FOOTLIGHT_CONVERSATION_LIMIT',
    about: 'How many open conversations an account may have and still start another.',
    schema: kinds.integer(1, 5000),
    default: '250',
  },
  messageRate: rateSetting('PM', 'Private messages per account.', '60/60', '600/60'),
  strangerRate: rateSetting(
    'PM_FIRST',
    'First messages and friend requests per account.',
    '30/3600',
    '600/3600',
  ),
  toManyRate: rateSetting(
    'PM_MANY',
    'Messages to all fans or followers, per model.',
    '3/86400',
    '30/86400',
  ),
});

export interface InboxParts {
  platform: Platform;
  account: Account;
  access: Access;
  realtime: Realtime;
  room: Room;
  notifications: Notifications;
  moderation: Moderation;
}
