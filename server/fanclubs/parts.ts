import type { Access } from '#server/access/index.ts';
import type { Account } from '#server/account/index.ts';
import type { Ledger } from '#server/ledger/index.ts';
import type { Moderation } from '#server/moderation/index.ts';
import type { Notifications } from '#server/notifications/index.ts';
import type { Platform } from '#server/platform/index.ts';
import type { Room } from '#server/room/index.ts';

export interface FanclubParts {
  platform: Platform;
  account: Account;
  access: Access;
  ledger: Ledger;
  room: Room;
  notifications: Notifications;
  moderation: Moderation;
}
