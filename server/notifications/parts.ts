import type { Access } from '#server/access/index.ts';
import type { Account } from '#server/account/index.ts';
import type { Platform } from '#server/platform/index.ts';
import type { Room } from '#server/room/index.ts';

export interface NotificationParts {
  platform: Platform;
  account: Account;
  access: Access;
  room: Room;
}
