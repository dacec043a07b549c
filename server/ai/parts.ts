import type { Access } from '#server/access/index.ts';
import type { Account } from '#server/account/index.ts';
import type { Ledger } from '#server/ledger/index.ts';
import type { Media } from '#server/media/index.ts';
import type { Moderation } from '#server/moderation/index.ts';
import type { Platform } from '#server/platform/index.ts';
import type { Room } from '#server/room/index.ts';

export interface AiParts {
  platform: Platform;
  account: Account;
  access: Access;
  ledger: Ledger;
  room: Room;
  moderation: Moderation;
  media: Media;
}
