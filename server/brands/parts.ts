import type { Access } from '#server/access/index.ts';
import type { Account } from '#server/account/index.ts';
import type { Platform } from '#server/platform/index.ts';
import type { Shell } from '#server/shell/index.ts';

export interface BrandParts {
  platform: Platform;
  account: Account;
  access: Access;
  shell: Shell;
}
