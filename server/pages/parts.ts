import type { Access } from '#server/access/index.ts';
import type { Account } from '#server/account/index.ts';
import type { Notifications } from '#server/notifications/index.ts';
import type { Platform } from '#server/platform/index.ts';
import type { Shell } from '#server/shell/index.ts';

export interface PageParts {
  platform: Platform;
  account: Account;
  access: Access;
  notifications: Notifications;
  shell: Shell;
}
