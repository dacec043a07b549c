import type { Access } from '#server/access/index.ts';
import type { Account } from '#server/account/index.ts';
import type { Notifications } from '#server/notifications/index.ts';
import type { Platform } from '#server/platform/index.ts';
import type { Realtime } from '#server/realtime/index.ts';
import type { Room } from '#server/room/index.ts';
import type { Stream } from '#server/stream/index.ts';

export interface ModerationParts {
  platform: Platform;
  account: Account;
  access: Access;
  realtime: Realtime;
  stream: Stream;
  room: Room;
  notifications: Notifications;
}
