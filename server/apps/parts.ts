import { ANONYMOUS_LEVEL } from '#protocol/tips/rules.ts';
import type { Access } from '#server/access/index.ts';
import { settingsOf, type Account, type User } from '#server/account/index.ts';
import type { Moderation } from '#server/moderation/index.ts';
import type { Notifications } from '#server/notifications/index.ts';
import type { Platform } from '#server/platform/index.ts';
import type { Realtime } from '#server/realtime/index.ts';
import type { Room } from '#server/room/index.ts';
import type { Shows } from '#server/shows/index.ts';
import type { Stream } from '#server/stream/index.ts';
import type { Tips } from '#server/tips/index.ts';

export interface AppParts {
  platform: Platform;
  account: Account;
  access: Access;
  realtime: Realtime;
  stream: Stream;
  room: Room;
  tips: Tips;
  notifications: Notifications;
  moderation: Moderation;
  shows: Shows;
}

export const tipsUnseen = (sender: User): boolean =>
  Number(settingsOf(sender).invisible_mode_level) >= ANONYMOUS_LEVEL;

export const shownName = (sender: User): string =>
  tipsUnseen(sender) ? 'Someone' : sender.username;
